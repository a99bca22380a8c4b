//! `puzzles.toml`: the person's rating, the puzzles tried, and the wins that they missed.

use std::path::PathBuf;

use super::document::Document;
use super::{Store, Trouble};
use crate::coach::Progress;

impl Document for Progress {
    fn path(store: &Store) -> Result<PathBuf, Trouble> {
        store.data("puzzles.toml")
    }
}
