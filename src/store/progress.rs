//! `puzzles.toml`: the user's puzzle rating, the puzzles tried, and the wins that they missed.

use std::path::PathBuf;

use super::document::Document;
use super::{Store, StoreError};
use crate::coach::Progress;

impl Document for Progress {
    fn path(store: &Store) -> Result<PathBuf, StoreError> {
        store.data("puzzles.toml")
    }
}

impl Store {
    /// Returns whether a game or any progress was ever saved here. It opens no file or folder.
    pub fn has_been_used(&self) -> bool {
        [self.games(), Progress::path(self)].iter().flatten().any(|path| path.exists())
    }
}
