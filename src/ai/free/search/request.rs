//! What the caller asks of one search.

use std::time::Duration;

use crate::ai::free::position::SquareSet;

/// The root moves of a search, and how to search them.
pub struct Request {
    /// The legal moves to choose among.
    pub allowed: SquareSet,
    /// The number of best lines to report (multi-PV).
    pub lines: usize,
    /// Whether every allowed move is searched, however far off or unlikely it seems.
    pub is_wide: bool,
    /// The depth of the last iteration, in plies; `None` for no limit.
    pub depth: Option<u32>,
    /// The seed for the choice among equal moves.
    pub seed: u64,
    /// On a clock, the time for a move of usual difficulty (the soft limit). The search's `Limits`
    /// then hold the hard limit.
    pub usual_time: Option<Duration>,
}
