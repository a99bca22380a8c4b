//! A guess at a position's worth, for where no proof is in reach.

use super::bits::Bits;
use super::frame::{Discs, Frame};

/// For a sideways window that holds a disc, for one with two side by side, and for one that lacks
/// at most two.
const WINDOWS: [u32; 3] = [7, 3, 12];
/// For a winning cell with none of the opponent's below it, and for one in the rows that fall to its
/// owner when the moves run out.
const WINNING_CELLS: [u32; 2] = [45, 110];
/// For being the side to move.
const TEMPO: i32 = 20;
const MOST: i32 = 1_500;

/// For the side to move, on the scale of [`crate::ai::Score::Estimate`].
#[inline(always)]
pub fn estimate<B: Bits>(frame: &Frame<B>, discs: Discs<B>) -> i32 {
    let [own, other] = [discs.own, discs.other].map(|side| frame.winning(side, discs.all()));
    let rows = frame.rows_of_mover(discs);
    let own_worth =
        worth(frame, discs.own, discs.other, own & !frame.upwards(other << 1 & frame.cells), rows);
    let other_worth =
        worth(frame, discs.other, discs.own, other & !frame.upwards(own << 1 & frame.cells), !rows);
    (TEMPO + own_worth as i32 - other_worth as i32).clamp(-MOST, MOST)
}

#[inline(always)]
fn worth<B: Bits>(frame: &Frame<B>, discs: B, blockers: B, winning: B, rows: B) -> u32 {
    let mut sum = WINNING_CELLS[0] * winning.count() + WINNING_CELLS[1] * (winning & rows).count();
    for &step in &frame.steps()[1..] {
        let room = frame.cells ^ blockers;
        let open = frame.windows(room, step);
        sum += WINDOWS[0] * (open & frame.windows_through(discs, step)).count()
            + WINDOWS[1] * (open & frame.windows_through(discs & discs >> step, step)).count()
            + WINDOWS[2] * frame.short_windows(discs, room, step)[2].count();
    }
    sum
}
