//! What a side can hold without searching, by answering every disc with one on top of it.
//!
//! That gives the follower every second row of each column, counted from the top. A column whose next
//! cell is already in such a row is out of step; those cells are paired off, and either is answered
//! with the other. With an odd number of cells free one column is left over. The follower then needs
//! a winning cell in the other rows of some column: following gets it that cell, so the column never fills.

use super::bits::Bits;
use super::frame::Frame;

/// What the follower must show, which is the same after each of a position's moves.
#[derive(Clone, Copy)]
pub struct Aim<B> {
    /// Where it needs a winning cell: nowhere if an even number of cells are free.
    spare_rows: B,
    is_draw_enough: bool,
    /// The rows in which a win is early enough, as the cells above it stay free.
    low_rows: B,
}

impl<B: Bits> Aim<B> {
    /// The follower's score is to reach `target`, with the leader to move and `free` cells left.
    #[inline(always)]
    pub fn new(frame: &Frame<B>, free: u32, target: i32) -> Aim<B> {
        let is_odd = free % 2 == 1;
        Aim {
            spare_rows: if is_odd { !frame.top_rows } else { B::NONE },
            is_draw_enough: target <= 0,
            low_rows: frame.low_rows((2 * target - 2 + i32::from(is_odd)).max(0) as u32),
        }
    }

    /// `threats` are the follower's winning cells.
    #[inline(always)]
    pub fn is_reached(self, frame: &Frame<B>, follower: B, leader: B, threats: B) -> bool {
        let taken = follower | leader;
        let waiting = frame.cells ^ taken ^ frame.playable(taken);
        let spare = (threats & waiting & self.spare_rows).lowest();
        let claimed = waiting & (frame.top_rows ^ frame.whole_columns(spare));
        // The game ends before a disc lands on top of a winning cell that the follower gets.
        let conceded = frame.cells & !(follower | claimed | frame.upwards(threats & claimed));
        let early = follower | claimed & self.low_rows;
        let [up, sideways @ ..] = frame.steps();
        let (mut dangers, mut wins) = (frame.windows(conceded, up), B::NONE);
        for step in sideways {
            // A window right above one of the follower's is completed after it.
            let own = frame.windows(early, step);
            dangers = dangers | frame.windows(conceded, step) & !frame.upwards(own);
            wins = wins | own;
        }
        !dangers.any() & (self.is_draw_enough | wins.any()) & (!self.spare_rows.any() | spare.any())
    }
}
