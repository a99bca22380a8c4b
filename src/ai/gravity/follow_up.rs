//! The follow-up strategy (claimeven), which proves a bound on the score without a search. One
//! side, the follower, answers every disc of the other side, the leader, with a disc directly on
//! top of it.
//!
//! That gives the follower every second row of each column, counted from the top. A column whose
//! next cell is already in such a row is out of step. The next cells of these columns are paired,
//! and each is answered with its partner. With an odd number of free cells, one column is left
//! over. The follower then needs a winning cell in the other rows of some column: answering on top
//! gives the follower that cell, so the column never fills.

use super::bitboard::Bitboard;
use super::layout::Layout;

/// The conditions that the follower must meet. They are the same after every move of one position.
#[derive(Clone, Copy)]
pub struct FollowUp<B> {
    /// The rows in which the follower needs a winning cell. Empty if the number of free cells is
    /// even.
    spare_rows: B,
    is_draw_enough: bool,
    /// The rows in which a win leaves enough cells free above it to reach the target score. An
    /// earlier win scores more.
    low_rows: B,
}

impl<B: Bitboard> FollowUp<B> {
    /// Returns the conditions for the follower to score at least `target`, with the leader to move
    /// and `free` cells left.
    #[inline(always)]
    pub fn new(layout: &Layout<B>, free: u32, target: i32) -> FollowUp<B> {
        let is_odd = free % 2 == 1;
        FollowUp {
            spare_rows: if is_odd { !layout.top_rows } else { B::NONE },
            is_draw_enough: target <= 0,
            low_rows: layout.low_rows((2 * target - 2 + i32::from(is_odd)).max(0) as u32),
        }
    }

    /// Returns whether the follower, by answering every disc on top, is sure to score at least the
    /// `target` given to [`FollowUp::new`]. `threats` are the follower's winning cells.
    #[inline(always)]
    pub fn reaches_target(self, layout: &Layout<B>, follower: B, leader: B, threats: B) -> bool {
        let taken = follower | leader;
        let waiting = layout.cells ^ taken ^ layout.playable(taken);
        let spare = (threats & waiting & self.spare_rows).lowest();
        let claimed = waiting & (layout.top_rows ^ layout.whole_columns(spare));
        // The game ends before a disc lands on top of a winning cell that the follower gets.
        let conceded =
            layout.cells & !(follower | claimed | layout.with_cells_above(threats & claimed));
        let early = follower | claimed & self.low_rows;
        let [up, sideways @ ..] = layout.steps();
        let (mut dangers, mut wins) = (layout.windows(conceded, up), B::NONE);
        for step in sideways {
            // A leader's window directly above a follower's window is no danger: the follower's is
            // completed first.
            let own = layout.windows(early, step);
            dangers = dangers | layout.windows(conceded, step) & !layout.with_cells_above(own);
            wins = wins | own;
        }
        !dangers.any() & (self.is_draw_enough | wins.any()) & (!self.spare_rows.any() | spare.any())
    }
}
