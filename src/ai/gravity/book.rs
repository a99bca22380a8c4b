//! The opening book of the usual board: the score and a best move for every early position.
//!
//! The file is a sorted list of little-endian 8-byte entries. From the top bit down, each has the
//! position in 55 bits, or its mirror image if that is less; the score plus 32 in 6; and a column in 3.

use super::bits::Bits;
use super::frame::{Discs, Frame};
use crate::engine::Rules;

/// It has the positions with up to so many discs that are not decided at the next move.
pub const MOST_DISCS: u32 = 8;
const SCORE_OFFSET: i32 = 32;
const POSITION_SHIFT: u32 = 9;

pub type Entry = [u8; 8];

#[derive(Clone, Copy)]
pub struct Book<'a>(pub &'a [Entry]);

impl Book<'_> {
    pub const NONE: Book<'static> = Book(&[]);
    /// It is searched where it lies, so it costs nothing until it is used.
    pub const EMBEDDED: Book<'static> =
        Book(include_bytes!("../../../assets/books/gravity.bin").as_chunks().0);

    /// The score, and a move that reaches it.
    pub fn get<B: Bits>(self, frame: &Frame<B>, discs: Discs<B>) -> Option<(i32, B)> {
        if frame.rules() != Rules::FOUR_IN_A_ROW || discs.all().count() > MOST_DISCS {
            return None;
        }
        let (wanted, is_mirrored) = position(frame, discs);
        let index = self.0.binary_search_by_key(&wanted, |&entry| position_of(entry)).ok()?;
        let entry = u64::from_le_bytes(self.0[index]);
        let cells = frame.columns.as_ref()[(entry & 7) as usize];
        let cells = if is_mirrored { frame.mirrored_if_quick(cells) } else { cells };
        Some(((entry >> 3 & 63) as i32 - SCORE_OFFSET, cells & frame.playable(discs.all())))
    }
}

/// The position as the book has it, and whether that is its mirror image.
pub fn position<B: Bits>(frame: &Frame<B>, discs: Discs<B>) -> (u64, bool) {
    let outline = frame.outline(discs.own, discs.all());
    let mirrored = frame.mirrored_if_quick(outline);
    (outline.min(mirrored).low_word(), mirrored < outline)
}

pub fn position_of(entry: Entry) -> u64 {
    u64::from_le_bytes(entry) >> POSITION_SHIFT
}

#[cfg(any(test, feature = "train"))]
pub fn entry(frame: &Frame<u64>, discs: Discs<u64>, score: i32, cell: u64) -> Entry {
    let (position, is_mirrored) = position(frame, discs);
    let column = frame.column(if is_mirrored { frame.mirrored_if_quick(cell) } else { cell });
    (position << POSITION_SHIFT | ((score + SCORE_OFFSET) as u64) << 3 | column as u64)
        .to_le_bytes()
}
