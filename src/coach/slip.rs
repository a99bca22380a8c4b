//! The input and the output of diagnosing a slip: an inaccuracy, a mistake or a blunder.

use super::lines::Outlook;
use super::{Cause, Why};
use crate::ai::Score;
use crate::engine::{Game, Move, Point, Side};

/// An obvious threat that a move allowed, although another move would have stopped the threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neglect {
    /// The point where the opponent now wins or forks.
    pub danger: Point,
    /// A move that would have stopped the threat.
    pub block: Point,
}

/// A bad move of any grade and a better move, with what the search found out about both.
#[derive(Clone, Copy)]
pub struct Slip<'a> {
    /// The position before the slip.
    pub game: &'a Game,
    /// The position after the slip.
    pub later: &'a Game,
    /// The move that was played.
    pub turn: Move,
    /// The played move's score for the mover.
    pub score: Score,
    /// The best play after the slip, starting with the opponent's reply.
    pub punishment: &'a [Point],
    /// The better move's score and line. The line starts with the better move, so it is not empty.
    pub better: &'a Outlook,
    /// The number of the winner's moves in `punishment`, if that is a forced win of known length.
    pub punishment_length: Option<u32>,
    /// The number of the winner's moves in the better line, if that is a forced win of known
    /// length.
    pub better_length: Option<u32>,
    /// The obvious threat that the slip allowed, if any.
    pub neglect: Option<Neglect>,
    /// The node limit for each search for a threatened win.
    pub nodes: u64,
}

/// What is wrong with a slip.
pub struct Diagnosis {
    pub cause: Cause,
    pub why: Why,
    /// The stones to highlight, because they show the cause.
    pub stones: Vec<Point>,
}

impl Slip<'_> {
    /// Returns the side that made the slip.
    pub fn side(&self) -> Side {
        self.game.turn()
    }

    /// Returns the opponent of the side that made the slip.
    pub fn opponent(&self) -> Side {
        self.side().opponent()
    }

    /// Returns the move that would have been better.
    pub fn better_point(&self) -> Point {
        self.better.moves[0]
    }
}
