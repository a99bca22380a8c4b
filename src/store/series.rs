//! `series.toml`: the running score of the full screen.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::document::Document;
use super::{Store, StoreError, fields};
use crate::engine::Rules;
use crate::referee::player::Player;
use crate::referee::{Seat, Series};

#[derive(Default, Serialize, Deserialize)]
struct SeriesFile {
    series: Option<StoredSeries>,
}

#[derive(Serialize, Deserialize)]
struct StoredSeries {
    #[serde(with = "fields::players")]
    players: [Player; 2],
    score: [u32; 3],
    /// In the latest game, and in any.
    second_is_x: bool,
    second_was_x: bool,
    #[serde(with = "fields::board")]
    board: Rules,
}

impl Document for SeriesFile {
    fn path(store: &Store) -> Result<PathBuf, StoreError> {
        store.data("series.toml")
    }
}

impl From<StoredSeries> for Series {
    fn from(stored: StoredSeries) -> Series {
        Series {
            rules: stored.board,
            players: stored.players,
            opener: Seat::BOTH[usize::from(stored.second_is_x)],
            has_swapped: stored.second_was_x,
            score: stored.score,
        }
    }
}

impl From<Series> for StoredSeries {
    fn from(series: Series) -> StoredSeries {
        StoredSeries {
            players: series.players,
            score: series.score,
            second_is_x: series.opener == Seat::Second,
            second_was_x: series.has_swapped,
            board: series.rules,
        }
    }
}

/// What became of a change to the series.
pub struct SeriesChange {
    /// The series as this copy of the program is to go on with it.
    pub series: Series,
    /// What to say if another copy had changed it too.
    pub clash: Option<StoreError>,
}

impl Store {
    pub fn series(&self) -> (Option<Series>, Option<StoreError>) {
        let (file, trouble) = self.load::<SeriesFile>();
        (file.series.map(Series::from), trouble)
    }

    /// Changes the series from `seen` to `new`, keeping the results that another copy has added since.
    /// A fresh series is stored as none.
    pub fn change_series(
        &self,
        seen: Option<&Series>,
        new: Series,
    ) -> Result<SeriesChange, StoreError> {
        let mut change = SeriesChange { series: new, clash: None };
        let updated = self.update(|file: &mut SeriesFile| {
            let (stored, new) = (file.series.take().map(Series::from), &mut change.series);
            match stored.as_ref().and_then(|stored| stored.score_in(new)) {
                _ if stored.as_ref() == seen => {}
                Some(theirs) => {
                    let known = seen.and_then(|seen| seen.score_in(new)).unwrap_or_default();
                    new.add_difference(known, theirs);
                    change.clash = (known != theirs).then_some(StoreError::SeriesShared);
                }
                // Having no score is no reason to wipe out that of other players.
                None if new.is_fresh() => return file.series = stored.map(Into::into),
                None => change.clash = Some(StoreError::SeriesReplaced),
            }
            file.series = (!new.is_fresh()).then(|| new.clone().into());
        });
        match updated {
            // That it is newer was said when it was loaded.
            Ok(()) | Err(StoreError::Newer(_)) => Ok(change),
            Err(trouble) => Err(trouble),
        }
    }
}
