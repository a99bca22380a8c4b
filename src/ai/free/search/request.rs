//! What the caller asks of one search.

use std::time::Duration;

use fnv::FnvHashMap;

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
    /// The number of further iterations after a proof, which look for a quicker win or a longer
    /// defence.
    pub iterations_after_proof: u32,
    /// The scores of positions that are already proven, by their keys.
    pub known: FnvHashMap<u64, i32>,
}

impl Request {
    /// Asks for the one best line among the `allowed` moves.
    pub fn best_of(allowed: SquareSet) -> Request {
        Request {
            allowed,
            lines: 1,
            is_wide: false,
            depth: None,
            seed: 0,
            usual_time: None,
            iterations_after_proof: 6,
            known: FnvHashMap::default(),
        }
    }
}
