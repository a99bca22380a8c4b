//! What solving is asked for, and what it gives.

use super::Value;
use crate::engine::{Point, Side};

/// What [`solve`](super::solve()) established.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The result of perfect play, if it was proven.
    pub value: Option<Value>,
    /// A move that keeps the value; none if the game is over or the value unknown.
    pub point: Option<Point>,
    /// When the value is unknown, a side that was shown unable to force a win.
    pub cannot_win: Option<Side>,
    /// The positions visited.
    pub nodes: u64,
    /// Whether it gave up for want of memory.
    pub out_of_memory: bool,
}

/// Only gravity heeds these.
#[derive(Clone, Copy)]
pub struct SolveOptions {
    /// Whether the length of the perfect game is wanted too.
    pub is_shortest: bool,
    pub may_use_book: bool,
}

#[derive(Default)]
pub struct Finding {
    pub solution: Solution,
    /// To the winning stone with both sides at their best, if that was wanted and found.
    pub plies: Option<u32>,
    /// That play, or for a draw a perfect game. It ends early if the limits did.
    pub line: Vec<Point>,
    pub used_book: bool,
}
