//! Exact values as numbers: 0 for a draw, and for a win one more than the discs that the winner
//! would still have had room for. A loss is the negative. Unlike a count of moves, such a score is
//! the same all along a perfect game.

use crate::ai::Proof;

/// The score of winning with the next disc, when `free` cells are left.
#[inline(always)]
pub fn win_score(free: u32) -> i32 {
    free.div_ceil(2) as i32
}

/// What a score promises the side to move, when `free` cells are left.
pub fn proof(score: i32, free: u32) -> Proof {
    let turns_until = |soonest: i32| 2 * (soonest - score.abs()) as u32;
    match score {
        0 => Proof::Draw,
        1.. => Proof::Win { plies: turns_until(win_score(free)) + 1 },
        _ => Proof::Loss { plies: turns_until(win_score(free - 1)) + 2 },
    }
}
