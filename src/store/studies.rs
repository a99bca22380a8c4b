//! One SGF file a study.

use super::history::modified;
use super::{Entry, GameFile, STUDIES, Saved, Store, Trouble};
use crate::record::Record;

impl Store {
    /// The one last changed first.
    pub fn studies(&self) -> Result<Vec<Entry>, Trouble> {
        self.entries(STUDIES, modified)
    }

    /// As [`Store::save`].
    pub fn save_study(&self, file: &mut Option<GameFile>, record: Record) -> Result<(), Trouble> {
        self.save_in(STUDIES, file, Some(Saved::foreign(record).to_sgf()))
    }
}
