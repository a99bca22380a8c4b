//! The state of a network game and its rematches, calculated from a log of actions.
//!
//! The host and the guest each have the whole log, and check every entry with their own referee.
//! The host has the first seat, and decides the order of the entries. This module does no I/O.

mod action_log;
mod allowance;
mod entry;
mod state;
mod terms;
#[cfg(test)]
mod tests;

pub use action_log::{ActionLog, LogError};
pub use allowance::Allowance;
pub use entry::{Action, LogEntry};
pub use state::{ActionError, GUEST, HOST, MAX_LOG_ENTRIES, Proposal, SharedGame};
pub use terms::Terms;
