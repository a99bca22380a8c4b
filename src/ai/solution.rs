//! The result of solving a position.

use std::fmt;

use super::Value;
use crate::engine::{Point, Rules, Side};

/// What [`solve`](super::solve()) established.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The result of perfect play, if it was proven.
    pub value: Option<Value>,
    /// A move that keeps the value; `None` if the game is over or the value is unknown.
    pub point: Option<Point>,
    /// When the value is unknown, a side that was shown unable to force a win.
    pub cannot_win: Option<Side>,
    /// The number of positions visited.
    pub nodes: u64,
    /// Whether the solver gave up because it ran out of memory.
    pub out_of_memory: bool,
    /// The number of plies up to and including the winning stone, with both sides playing
    /// perfectly. It is `None` for a draw, and unless
    /// [`Limits::find_shortest`](super::Limits::find_shortest) asked for it and it was found.
    pub plies: Option<u32>,
    /// Whether the position was in the opening book.
    pub used_book: bool,
    pub(super) line: MoveList,
}

impl Solution {
    /// Returns the moves of a perfect game from the position, if
    /// [`Limits::find_shortest`](super::Limits::find_shortest) asked for them and they were found.
    /// The line ends early if the limits ran out.
    pub fn line(&self) -> &[Point] {
        self.line.as_slice()
    }
}

/// The moves of up to a whole game, stored inline so that [`Solution`] is `Copy`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct MoveList {
    points: [Point; MoveList::CAPACITY],
    len: usize,
}

impl MoveList {
    const CAPACITY: usize = Rules::MAX_SIDE * Rules::MAX_SIDE;

    fn as_slice(&self) -> &[Point] {
        &self.points[..self.len]
    }
}

impl Default for MoveList {
    fn default() -> MoveList {
        MoveList { points: [Point::clamped(0, 0); MoveList::CAPACITY], len: 0 }
    }
}

impl FromIterator<Point> for MoveList {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> MoveList {
        let mut list = MoveList::default();
        for (slot, point) in list.points.iter_mut().zip(points) {
            *slot = point;
            list.len += 1;
        }
        list
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(f)
    }
}
