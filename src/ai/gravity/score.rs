//! Exact scores. A draw is 0, a win is one more than the number of further discs that the winner
//! would have had room for, and a loss is the negative of that. Unlike a count of plies to the end,
//! this score stays constant throughout a perfectly played game.

use crate::ai::Proof;

/// Returns the score for winning with the next disc, when `free` cells are left.
#[inline(always)]
pub fn win_score(free: u32) -> i32 {
    free.div_ceil(2) as i32
}

/// Converts an exact score for the side to move into a result and its length in plies.
pub fn proof(score: i32, free: u32) -> Proof {
    let turns_until = |soonest: i32| 2 * (soonest - score.abs()) as u32;
    match score {
        0 => Proof::Draw,
        1.. => Proof::Win { plies: turns_until(win_score(free)) + 1 },
        _ => Proof::Loss { plies: turns_until(win_score(free - 1)) + 2 },
    }
}
