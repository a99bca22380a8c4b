//! A move with its policy rating, in a form that is cheap to compare and select.

use crate::ai::free::position::{SQUARES, Square};

/// The fixed-point value of 1 in a logit: a move that is e times as likely to be best is rated this
/// much higher.
pub const LOGIT_UNIT: i32 = 64;

/// A square and its rating, packed into one integer so that comparing two values compares their
/// ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RatedMove(i32);

impl RatedMove {
    /// A sentinel that is rated above every real move.
    pub const ABOVE_ALL: RatedMove = RatedMove(i32::MAX / 2);

    #[inline(always)]
    pub fn new(square: Square, rating: i32) -> RatedMove {
        RatedMove(rating * SQUARES as i32 + square.index() as i32)
    }

    /// Returns this move with `bonus` added to its rating.
    #[inline(always)]
    pub fn raised(self, bonus: i32) -> RatedMove {
        RatedMove(self.0 + bonus * SQUARES as i32)
    }

    /// Returns the best move in `list` that ranks below this move, or `None` if there is none.
    #[inline(always)]
    pub fn next_in(self, list: &[RatedMove]) -> Option<RatedMove> {
        // For moves that do not rank lower, the subtraction wraps around to the largest gaps.
        let limit = self.0 - 1;
        let gap =
            list.iter().fold(u32::MAX, |gap, rated| gap.min(limit.wrapping_sub(rated.0) as u32));
        (gap as i32 >= 0).then(|| RatedMove(limit - gap as i32))
    }

    #[inline(always)]
    pub fn square(self) -> Square {
        Square::from_index(self.0 as usize)
    }

    #[inline(always)]
    pub fn rating(self) -> i32 {
        self.0 >> SQUARES.ilog2()
    }
}
