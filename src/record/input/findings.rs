//! Collects the errors and remarks from reading all the games of a collection.

use crate::record::model::{ReadError, Remark};

/// The maximum number of remarks, and of errors, that are stored.
const MAX_REPORTED: usize = 10;

/// The errors and remarks from a collection. A game is identified by its number in the file, from
/// 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    /// How many games could not be read.
    pub broken: usize,
    /// The first few games that could not be read, each with its error.
    pub errors: Vec<(usize, ReadError)>,
    /// The first few distinct remarks, each with the first game that caused it.
    pub remarks: Vec<(usize, Remark)>,
}

impl Findings {
    pub fn add_error(&mut self, game: usize, why: ReadError) {
        self.broken += 1;
        self.errors.extend((self.broken <= MAX_REPORTED).then_some((game, why)));
    }

    pub fn add_remarks(&mut self, game: usize, remarks: Vec<Remark>) {
        for remark in remarks {
            if self.remarks.len() < MAX_REPORTED && self.remarks.iter().all(|it| it.1 != remark) {
                self.remarks.push((game, remark));
            }
        }
    }

    /// Returns how many unreadable games have no stored error, or `None` if all have one.
    pub fn unlisted(&self) -> Option<usize> {
        Some(self.broken - self.errors.len()).filter(|&count| count > 0)
    }
}
