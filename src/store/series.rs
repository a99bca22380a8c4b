//! `series.toml`: the running score of the full screen.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::document::Document;
use super::{Store, Trouble, fields};
use crate::contest::{Seat, Series};
use crate::engine::Rules;
use crate::player::Player;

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
    fn path(store: &Store) -> Result<PathBuf, Trouble> {
        store.data("series.toml")
    }
}

impl Store {
    pub fn series(&self) -> (Option<Series>, Option<Trouble>) {
        let (file, trouble) = self.load::<SeriesFile>();
        let series = file.series.map(|stored| Series {
            rules: stored.board,
            players: stored.players,
            opener: Seat::BOTH[usize::from(stored.second_is_x)],
            has_swapped: stored.second_was_x,
            score: stored.score,
        });
        (series, trouble)
    }

    pub fn set_series(&self, series: Option<Series>) -> Result<(), Trouble> {
        let series = series.map(|series| StoredSeries {
            players: series.players,
            score: series.score,
            second_is_x: series.opener == Seat::Second,
            second_was_x: series.has_swapped,
            board: series.rules,
        });
        match self.update(|file: &mut SeriesFile| file.series = series) {
            // That was said when it was loaded.
            Err(Trouble::Newer(_)) => Ok(()),
            updated => updated,
        }
    }
}
