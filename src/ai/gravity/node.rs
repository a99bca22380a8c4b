//! A position with its precomputed threats and moves, as used by both searches.

use super::bitboard::Bitboard;
use super::layout::{Discs, Layout};

/// A position in which the side to move has no immediate win.
#[derive(Clone, Copy)]
pub struct Node<B> {
    pub discs: Discs<B>,
    /// The moves that allow the opponent no immediate win.
    pub moves: B,
    /// The opponent's winning cells.
    pub threats: B,
    /// The number of free cells.
    pub free: u32,
}

impl<B: Bitboard> Node<B> {
    #[inline(always)]
    pub fn of(layout: &Layout<B>, discs: Discs<B>) -> Node<B> {
        let threats = layout.winning_cells(discs.other, discs.all());
        let moves = layout.safe_moves(discs.all(), threats);
        Node { discs, moves, threats, free: layout.free_count(discs) }
    }
}
