//! The static evaluation, for positions that cannot be searched to a proof.

use super::bitboard::Bitboard;
use super::layout::{Discs, Layout};

/// The scores for an unblocked non-vertical window that holds a disc, that holds two adjacent
/// discs, and that lacks at most two discs.
const WINDOW_WEIGHTS: [u32; 3] = [7, 3, 12];
/// The score for a winning cell with no winning cell of the opponent below it, and the extra score
/// if the cell's row has the parity that favours its owner in zugzwang.
const WINNING_CELL_WEIGHTS: [u32; 2] = [45, 110];
/// The bonus for the side to move.
const TEMPO: i32 = 20;
const MAX_ESTIMATE: i32 = 1_500;

/// Returns the evaluation for the side to move, on the scale of [`crate::ai::Score::Estimate`].
#[inline(always)]
pub fn estimate<B: Bitboard>(layout: &Layout<B>, discs: Discs<B>) -> i32 {
    let [own, other] = [discs.own, discs.other].map(|side| layout.winning_cells(side, discs.all()));
    let rows = layout.rows_of_mover(discs);
    let own_score = side_score(
        layout,
        discs.own,
        discs.other,
        own & !layout.with_cells_above(other << 1 & layout.cells),
        rows,
    );
    let other_score = side_score(
        layout,
        discs.other,
        discs.own,
        other & !layout.with_cells_above(own << 1 & layout.cells),
        !rows,
    );
    (TEMPO + own_score as i32 - other_score as i32).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
}

#[inline(always)]
fn side_score<B: Bitboard>(layout: &Layout<B>, discs: B, blockers: B, winning: B, rows: B) -> u32 {
    let mut sum = WINNING_CELL_WEIGHTS[0] * winning.count()
        + WINNING_CELL_WEIGHTS[1] * (winning & rows).count();
    for &step in &layout.steps()[1..] {
        let room = layout.cells ^ blockers;
        let open = layout.windows(room, step);
        sum += WINDOW_WEIGHTS[0] * (open & layout.windows_through(discs, step)).count()
            + WINDOW_WEIGHTS[1]
                * (open & layout.windows_through(discs & discs >> step, step)).count()
            + WINDOW_WEIGHTS[2] * layout.nearly_full_windows(discs, room, step)[2].count();
    }
    sum
}
