//! A position as both searches take it.

use super::bits::Bits;
use super::frame::{Discs, Frame};

/// The side to move cannot win at once.
#[derive(Clone, Copy)]
pub struct Node<B> {
    pub discs: Discs<B>,
    /// Those after which the opponent cannot either.
    pub moves: B,
    /// The opponent's winning cells.
    pub threats: B,
    pub free: u32,
}

impl<B: Bits> Node<B> {
    #[inline(always)]
    pub fn of(frame: &Frame<B>, discs: Discs<B>) -> Node<B> {
        let threats = frame.winning(discs.other, discs.all());
        let moves = frame.safe_moves(discs.all(), threats);
        Node { discs, moves, threats, free: frame.free(discs) }
    }
}
