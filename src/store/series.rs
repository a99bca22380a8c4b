//! `series.toml`: the running score between two players that the full-screen interface shows.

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
    /// Whether the second player opened the latest game.
    second_is_x: bool,
    /// Whether the second player has opened any game of the series.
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

/// The outcome of storing a change to the series.
pub struct SeriesChange {
    /// The series that this process should continue with.
    pub series: Series,
    /// The warning to show if another process had changed the series too.
    pub conflict: Option<StoreError>,
}

impl Store {
    /// Returns the stored series, if there is one, and any error in loading it.
    pub fn series(&self) -> (Option<Series>, Option<StoreError>) {
        let (file, error) = self.load::<SeriesFile>();
        (file.series.map(Series::from), error)
    }

    /// Changes the stored series from `seen` to `new`, and merges in the results that another
    /// process has added since. `seen` is the stored series as this process last saw it. A series
    /// with no results and no exchange of colours is not stored.
    pub fn change_series(
        &self,
        seen: Option<&Series>,
        new: Series,
    ) -> Result<SeriesChange, StoreError> {
        let mut change = SeriesChange { series: new, conflict: None };
        let updated = self.update(|file: &mut SeriesFile| {
            let (stored, new) = (file.series.take().map(Series::from), &mut change.series);
            match stored.as_ref().and_then(|stored| stored.score_in(new)) {
                _ if stored.as_ref() == seen => {}
                Some(theirs) => {
                    let known = seen.and_then(|seen| seen.score_in(new)).unwrap_or_default();
                    new.add_difference(known, theirs);
                    change.conflict = (known != theirs).then_some(StoreError::SeriesShared);
                }
                // A series with no score must not erase the score of other players.
                None if new.is_fresh() => return file.series = stored.map(Into::into),
                None => change.conflict = Some(StoreError::SeriesReplaced),
            }
            file.series = (!new.is_fresh()).then(|| new.clone().into());
        });
        match updated {
            // A file in a newer format was already reported when it was loaded.
            Ok(()) | Err(StoreError::Newer(_)) => Ok(change),
            Err(error) => Err(error),
        }
    }
}
