//! Collects a whole log, which arrives in several messages on a new connection.

use crate::net::shared_game::{LogEntry, LogError, MAX_LOG_ENTRIES};

/// The most entries accepted. The margin lets a game finish after the log has reached its limit.
const MAX_ENTRIES: usize = MAX_LOG_ENTRIES + 2000;

#[derive(Default)]
pub(super) struct IncomingLog(Vec<LogEntry>);

impl IncomingLog {
    /// Appends entries, the first of which has the index `from`. An index of 0 restarts the log.
    pub fn extend(&mut self, from: usize, lines: Vec<LogEntry>) -> Result<(), LogError> {
        if from == 0 {
            self.0.clear();
        }
        if from != self.0.len() || from >= MAX_ENTRIES {
            return Err(LogError);
        }
        self.0.extend(lines);
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn take(&mut self) -> Vec<LogEntry> {
        std::mem::take(&mut self.0)
    }
}
