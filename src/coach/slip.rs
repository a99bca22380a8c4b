//! The input and the output of diagnosing a slip: an inaccuracy, a mistake or a blunder.

use super::lines::Outlook;
use super::{Cause, Why};
use crate::ai::Score;
use crate::engine::{Game, Move, Point, Side};

/// A threat on the board that a move left standing, though it could have been blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neglect {
    /// Where the opponent now wins, or forks.
    pub danger: Point,
    pub block: Point,
}

/// A move that is worse than another.
pub struct Slip<'a> {
    pub game: &'a Game,
    pub later: &'a Game,
    pub turn: Move,
    pub score: Score,
    /// The best play after it.
    pub punishment: &'a [Point],
    /// Its line starts with the better move, and is not empty.
    pub better: &'a Outlook,
    /// If the punishment or the better line is a forced win, its length where that is known.
    pub punishment_length: Option<u32>,
    pub better_length: Option<u32>,
    pub neglect: Option<Neglect>,
    /// What a search for a threatened win may spend.
    pub nodes: u64,
}

pub struct Diagnosis {
    pub cause: Cause,
    pub why: Why,
    /// The stones to look at.
    pub stones: Vec<Point>,
}

impl Slip<'_> {
    pub fn side(&self) -> Side {
        self.game.turn()
    }

    pub fn foe(&self) -> Side {
        self.side().opponent()
    }

    pub fn better_point(&self) -> Point {
        self.better.moves[0]
    }
}
