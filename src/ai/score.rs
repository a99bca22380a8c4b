//! The results of a search: values, proofs, scores and lines.

use serde::{Deserialize, Serialize};

use crate::engine::{Point, Side};

/// The result of a game under perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Value {
    /// This side can force a win.
    Win(Side),
    /// Neither side can force a win.
    Draw,
}

/// A result that is certain, for the side to move. A proof never rests on pruning or an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// The side to move wins.
    Win {
        /// The winning stone is placed within this many plies (moves of either side).
        plies: u32,
    },
    /// Neither side can force a win.
    Draw,
    /// The side to move loses.
    Loss {
        /// The opponent's winning stone is placed within this many plies (moves of either side).
        plies: u32,
    },
}

/// The value that a search gives a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// A heuristic score: 0 is even, and each 200 points multiply the odds of winning by e.
    Estimate(i32),
    /// A result that is certain.
    Proven(Proof),
}

impl Score {
    /// The number for a win at distance zero; see [`Score::number`].
    pub(crate) const WIN: i32 = 30_000;
    /// The points of an estimate that multiply the odds of winning by e.
    pub(crate) const ODDS_SCALE: f32 = 200.0;

    /// The same for a game between people, who throw away more leads than the search does.
    pub(crate) const HUMAN_ODDS_SCALE: f32 = 400.0;

    /// Returns the expected result, from 0 for a certain loss to 1 for a certain win. A draw is
    /// 0.5.
    pub fn chance(self) -> f32 {
        match self {
            Score::Estimate(score) => logistic(score as f32 / Self::ODDS_SCALE),
            Score::Proven(Proof::Win { .. }) => 1.0,
            Score::Proven(Proof::Draw) => 0.5,
            Score::Proven(Proof::Loss { .. }) => 0.0,
        }
    }

    /// Returns the expected result in a game between people. Every percentage that inarow shows is
    /// this one.
    pub(crate) fn human_chance(self) -> f32 {
        match self {
            Score::Estimate(score) => logistic(score as f32 / Self::HUMAN_ODDS_SCALE),
            Score::Proven(_) => self.chance(),
        }
    }

    /// Returns the proven value of the game, or `None` for an estimate. `to_move` is the side whose
    /// score this is.
    pub fn proven(self, to_move: Side) -> Option<Value> {
        match self {
            Score::Estimate(_) => None,
            Score::Proven(Proof::Win { .. }) => Some(Value::Win(to_move)),
            Score::Proven(Proof::Draw) => Some(Value::Draw),
            Score::Proven(Proof::Loss { .. }) => Some(Value::Win(to_move.opponent())),
        }
    }

    pub(crate) fn is_proven(self) -> bool {
        matches!(self, Score::Proven(_))
    }

    /// Returns one number that orders all scores. A proven win is 30,000 minus its plies, and a
    /// proven loss is the negative of that.
    pub(crate) fn number(self) -> i32 {
        match self {
            Score::Estimate(score) => score,
            Score::Proven(Proof::Win { plies }) => Self::WIN - plies as i32,
            Score::Proven(Proof::Draw) => 0,
            Score::Proven(Proof::Loss { plies }) => plies as i32 - Self::WIN,
        }
    }
}

/// Converts the natural logarithm of the odds to a probability.
pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// A move, its score, and the principal variation that starts with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The move.
    pub point: Point,
    /// The score of the move, for the side that plays it.
    pub score: Score,
    /// The principal variation: the expected play, starting with `point`.
    pub moves: Vec<Point>,
    /// The depth of the search that gave the score, or 0 if the move was not searched.
    pub depth: u32,
    /// The number of positions that the whole search had visited when it reported this line.
    pub nodes: u64,
}

impl Line {
    /// Creates the line of a move that was chosen without a search.
    pub(super) fn unsearched(point: Point) -> Line {
        Line { point, score: Score::Estimate(0), moves: vec![point], depth: 0, nodes: 0 }
    }

    /// Creates the line of a move that wins at once.
    pub(super) fn winning(point: Point) -> Line {
        Line { score: Score::Proven(Proof::Win { plies: 1 }), ..Line::unsearched(point) }
    }
}
