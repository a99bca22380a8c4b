use crate::engine::{Point, Side};

/// The result of a game under perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// This side can force a win.
    Win(Side),
    /// Neither side can.
    Draw,
}

/// A result that is certain, for the side to move. It never rests on pruning or a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// The side to move wins.
    Win {
        /// The winning stone falls within this many moves, counting both sides'.
        plies: u32,
    },
    /// Neither side can force a win.
    Draw,
    /// The side to move loses.
    Loss {
        /// The opponent's winning stone falls within this many moves, counting both sides'.
        plies: u32,
    },
}

/// What a search thinks of a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// A guess: 0 is even, and each 200 multiplies the odds of winning by e.
    Estimate(i32),
    /// A certainty.
    Proven(Proof),
}

impl Score {
    pub(crate) const WIN: i32 = 30_000;
    pub(crate) const ODDS_SCALE: f32 = 200.0;

    /// The expected share of the point, from 0 (a loss) to 1 (a win).
    pub fn chance(self) -> f32 {
        match self {
            Score::Estimate(score) => logistic(score as f32 / Self::ODDS_SCALE),
            Score::Proven(Proof::Win { .. }) => 1.0,
            Score::Proven(Proof::Draw) => 0.5,
            Score::Proven(Proof::Loss { .. }) => 0.0,
        }
    }

    /// The value of the game if this is a proof, given whose score it is.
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

    /// One number that orders scores: a proven win is 30,000 less its plies, and a loss the negative.
    pub(crate) fn number(self) -> i32 {
        match self {
            Score::Estimate(score) => score,
            Score::Proven(Proof::Win { plies }) => Self::WIN - plies as i32,
            Score::Proven(Proof::Draw) => 0,
            Score::Proven(Proof::Loss { plies }) => plies as i32 - Self::WIN,
        }
    }
}

/// The chance that has these odds.
pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// A move, what it is worth to the side that plays it, and the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The move.
    pub point: Point,
    /// Its worth.
    pub score: Score,
    /// The expected play, starting with `point`.
    pub moves: Vec<Point>,
    /// The depth of the search behind the score.
    pub depth: u32,
    /// The positions that the whole search had visited.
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
