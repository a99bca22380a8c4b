//! A whole log, while it comes in on a new connection.

use crate::net::shared_game::{LONGEST_LOG, LogEntry, LogError};

/// Room for the game that was on the board when the log filled up.
const LONGEST: usize = LONGEST_LOG + 2000;

#[derive(Default)]
pub(super) struct Transcript(Vec<LogEntry>);

impl Transcript {
    /// The first of the lines has the index `from`. At 0 the log starts again.
    pub fn extend(&mut self, from: usize, lines: Vec<LogEntry>) -> Result<(), LogError> {
        if from == 0 {
            self.0.clear();
        }
        (from == self.0.len() && from < LONGEST).then(|| self.0.extend(lines)).ok_or(LogError)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn take(&mut self) -> Vec<LogEntry> {
        std::mem::take(&mut self.0)
    }
}
