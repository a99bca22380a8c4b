//! Guessing which move is likeliest to reach a target, and with the smallest proof.

use super::bits::Bits;
use super::frame::{Discs, Frame};
use super::node::Node;

/// For the features in [`Ranking::rank`], with an even and an odd number of cells free. They were tuned
/// by SPSA to the nodes that random positions of 10 to 13 discs take.
const WEIGHTS: [[i32; 11]; 2] =
    [[65, 35, 90, 35, 4, 10, 14, 12, -5, -20, 7], [50, 55, 120, 45, 12, 15, 20, 12, 35, -22, 8]];
/// For a move that has reached a lower target.
pub const PROMISE: i32 = 40;

/// What a position's moves have in common.
pub struct Ranking<B> {
    weights: &'static [i32; 11],
    taken: B,
    own_rows: B,
    /// The cells on top of the opponent's winning cells.
    spoilt: B,
    /// By sideways direction, the windows open to the opponent, those of them that lack at most two
    /// discs, and those that the mover has begun.
    windows: [[B; 3]; 3],
}

impl<B: Bits> Ranking<B> {
    #[inline(always)]
    pub fn new(frame: &Frame<B>, node: Node<B>) -> Ranking<B> {
        let Discs { own, other } = node.discs;
        let mut windows = [[B::NONE; 3]; 3];
        for (windows, &step) in windows.iter_mut().zip(&frame.steps()[1..]) {
            *windows = [
                frame.windows(frame.cells ^ own, step),
                frame.short_windows(other, frame.cells ^ own, step)[2],
                frame.windows(frame.cells ^ other, step) & frame.windows_through(own, step),
            ];
        }
        Ranking {
            weights: &WEIGHTS[node.free as usize % 2],
            taken: own | other,
            own_rows: frame.rows_of_mover(node.discs),
            spoilt: node.threats << 1,
            windows,
        }
    }

    /// After the move the mover has these `threats`, and the opponent these `replies`.
    #[inline(always)]
    pub fn rank(&self, frame: &Frame<B>, cell: B, threats: B, replies: B) -> i32 {
        let (threats, playable) = (threats & !self.spoilt, frame.playable(self.taken | cell));
        let [mut blocked, mut urgent, mut built, mut above] = [0; 4];
        for (&[open, near, begun], &step) in self.windows.iter().zip(&frame.steps()[1..]) {
            let through = frame.windows_through(cell, step);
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
            frame.centrality(cell),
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
