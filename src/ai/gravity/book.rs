//! The opening book for the standard 7x6 board: the score and a best move for every early position.
//!
//! The file is a sorted list of little-endian 8-byte entries. From the top bit down, an entry has
//! 55 bits for the position (or for its mirror image, if that is a smaller number), 6 bits for the
//! score plus 32, and 3 bits for the best column.

use super::bitboard::Bitboard;
use super::layout::{Discs, Layout};
use crate::engine::Rules;

/// The book has every position with up to this many discs that the next move does not decide.
pub const MAX_DISCS: u32 = 8;
const SCORE_OFFSET: i32 = 32;
const POSITION_SHIFT: u32 = 9;

pub type Entry = [u8; 8];

/// A sorted list of book entries.
#[derive(Clone, Copy)]
pub struct Book<'a>(pub &'a [Entry]);

impl Book<'_> {
    pub const NONE: Book<'static> = Book(&[]);
    /// The book built into the program. It is searched in place, so it costs nothing until it is
    /// used.
    pub const EMBEDDED: Book<'static> =
        Book(include_bytes!("../../../assets/books/gravity.bin").as_chunks().0);

    /// Returns the position's score and a best move, or `None` if the position is not in the book.
    pub fn get<B: Bitboard>(self, layout: &Layout<B>, discs: Discs<B>) -> Option<(i32, B)> {
        if layout.rules() != Rules::FOUR_IN_A_ROW || discs.all().count() > MAX_DISCS {
            return None;
        }
        let (wanted, is_mirrored) = position(layout, discs);
        let index = self.0.binary_search_by_key(&wanted, |&entry| position_of(entry)).ok()?;
        let entry = u64::from_le_bytes(self.0[index]);
        let cells = layout.columns.as_ref()[(entry & 7) as usize];
        let cells = if is_mirrored { layout.mirrored_if_bytewise(cells) } else { cells };
        Some(((entry >> 3 & 63) as i32 - SCORE_OFFSET, cells & layout.playable(discs.all())))
    }
}

/// Returns the position's encoding in the book, and whether that encodes the mirror image.
pub fn position<B: Bitboard>(layout: &Layout<B>, discs: Discs<B>) -> (u64, bool) {
    let outline = layout.encode(discs.own, discs.all());
    let mirrored = layout.mirrored_if_bytewise(outline);
    (outline.min(mirrored).low_word(), mirrored < outline)
}

pub fn position_of(entry: Entry) -> u64 {
    u64::from_le_bytes(entry) >> POSITION_SHIFT
}

#[cfg(any(test, feature = "train"))]
pub fn entry(layout: &Layout<u64>, discs: Discs<u64>, score: i32, cell: u64) -> Entry {
    let (position, is_mirrored) = position(layout, discs);
    let column = layout.column(if is_mirrored { layout.mirrored_if_bytewise(cell) } else { cell });
    (position << POSITION_SHIFT | ((score + SCORE_OFFSET) as u64) << 3 | column as u64)
        .to_le_bytes()
}
