//! What there is to say about the games of a collection, once they have all been read.

use super::{ReadError, Remark};

/// How many remarks are kept, and how many faults.
const MOST_TOLD: usize = 10;

/// Games go by their numbers in the file, from 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    /// How many games could not be read.
    pub broken: usize,
    /// The first few of those games, each with the cause.
    pub faults: Vec<(usize, ReadError)>,
    /// The first few different remarks, each with the first game that it is about.
    pub remarks: Vec<(usize, Remark)>,
}

impl Findings {
    pub fn add_fault(&mut self, game: usize, why: ReadError) {
        self.broken += 1;
        self.faults.extend((self.broken <= MOST_TOLD).then_some((game, why)));
    }

    pub fn add_remarks(&mut self, game: usize, remarks: Vec<Remark>) {
        for remark in remarks {
            if self.remarks.len() < MOST_TOLD && self.remarks.iter().all(|it| it.1 != remark) {
                self.remarks.push((game, remark));
            }
        }
    }

    /// How many broken games are not among the faults, if any.
    pub fn untold(&self) -> Option<usize> {
        Some(self.broken - self.faults.len()).filter(|&count| count > 0)
    }
}
