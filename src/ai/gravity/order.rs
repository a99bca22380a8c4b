//! Move ordering: estimates which move is most likely to reach a target score with a small proof.

use super::bitboard::Bitboard;
use super::layout::{Discs, Layout};
use super::node::Node;

/// The weights of the features in [`MoveOrdering::rank`], for an even and for an odd number of free
/// cells. SPSA tuned them to minimise the nodes needed to solve random positions of 10 to 13 discs.
const WEIGHTS: [[i32; 11]; 2] =
    [[65, 35, 90, 35, 4, 10, 14, 12, -5, -20, 7], [50, 55, 120, 45, 12, 15, 20, 12, 35, -22, 8]];
/// The bonus for a move that is already known to reach a lower target score.
pub const LOWER_BOUND_BONUS: i32 = 40;

/// The data needed to rank moves that is the same for all moves of one position.
pub struct MoveOrdering<B> {
    weights: &'static [i32; 11],
    taken: B,
    /// The rows whose parity favours the side to move.
    own_rows: B,
    /// The cells directly above the opponent's winning cells. A threat there is worthless.
    above_threats: B,
    /// For each non-vertical direction: the windows that the opponent can still fill, the subset of
    /// them that lack at most two discs, and the unblocked windows in which the mover has a disc.
    windows: [[B; 3]; 3],
}

impl<B: Bitboard> MoveOrdering<B> {
    #[inline(always)]
    pub fn new(layout: &Layout<B>, node: Node<B>) -> MoveOrdering<B> {
        let Discs { own, other } = node.discs;
        let mut windows = [[B::NONE; 3]; 3];
        for (windows, &step) in windows.iter_mut().zip(&layout.steps()[1..]) {
            *windows = [
                layout.windows(layout.cells ^ own, step),
                layout.nearly_full_windows(other, layout.cells ^ own, step)[2],
                layout.windows(layout.cells ^ other, step) & layout.windows_through(own, step),
            ];
        }
        MoveOrdering {
            weights: &WEIGHTS[node.free as usize % 2],
            taken: own | other,
            own_rows: layout.rows_of_mover(node.discs),
            above_threats: node.threats << 1,
            windows,
        }
    }

    /// Returns the ordering score of the move `cell`; higher is better. After the move, the mover
    /// has the winning cells `threats` and the opponent has the safe moves `replies`.
    #[inline(always)]
    pub fn rank(&self, layout: &Layout<B>, cell: B, threats: B, replies: B) -> i32 {
        let (threats, playable) =
            (threats & !self.above_threats, layout.playable(self.taken | cell));
        let [mut blocked, mut urgent, mut built, mut above] = [0; 4];
        for (&[open, near, begun], &step) in self.windows.iter().zip(&layout.steps()[1..]) {
            let through = layout.windows_through(cell, step);
            blocked += (through & open).count();
            urgent += (through & near).count();
            built += (through & begun).count();
            above += (through << 1 & open).count();
        }
        let features = [
            (threats & !playable).count(),
            (threats & !playable & self.own_rows).count(),
            (threats & playable << 1).count(),
            (threats & playable).count(),
            layout.centrality(cell),
            blocked,
            built,
            urgent,
            (cell & self.own_rows).count(),
            replies.count(),
            above,
        ];
        features.iter().zip(self.weights).map(|(&count, weight)| count as i32 * weight).sum()
    }
}
