//! An entry of the position's undo stack.

use super::square::Square;
use super::tables::MAX_REACH;
use crate::engine::Side;

/// The number of cells that each of [`PlacedStone::spans`] covers on either side of the move.
pub const SPAN_REACH: usize = 2 * MAX_REACH;

/// A move that was made, with the state that is needed to take it back.
#[derive(Clone, Copy)]
pub struct PlacedStone {
    pub square: Square,
    pub side: Side,
    /// The four lines through the square before the move, for the evaluator's incremental update.
    pub spans: [u64; 4],
    /// The position's union of threats before the move.
    pub(super) summary: u16,
    /// The shapes and the threats of the move's own square before the move.
    pub(super) centre: (u32, u16),
    /// The shapes of the neighbours in each direction before the move.
    pub(super) stars: [[u32; 2 * MAX_REACH]; 4],
    /// The threats of the neighbours in each direction before the move.
    pub(super) threats: [[u16; 2 * MAX_REACH]; 4],
}

impl PlacedStone {
    /// A blank entry, with which the undo stack grows.
    pub(super) const SPARE: PlacedStone = PlacedStone {
        square: Square::from_index(0),
        side: Side::X,
        spans: [0; 4],
        summary: 0,
        centre: (0, 0),
        stars: [[0; 2 * MAX_REACH]; 4],
        threats: [[0; 2 * MAX_REACH]; 4],
    };
}
