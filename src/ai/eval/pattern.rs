//! The network's inputs: the nine cells along a line through a square, as one side sees them.

use std::sync::OnceLock;

use crate::ai::position::{FREE, WALL};

pub const REACH: usize = 4;
pub const LENGTH: usize = 2 * REACH + 1;
/// A stretch is `LENGTH` cells at two bits each.
pub const STRETCHES: usize = 1 << (2 * LENGTH);

/// A half line holds up to `REACH` cells of three kinds before a wall: 1 + 3 + 9 + 27 + 81.
const HALVES: usize = 121;
/// A pattern and its mirror image share a number.
pub const PATTERNS: usize = 1 + 3 * HALVES * (HALVES + 1) / 2;
/// Stands for a wall's square and for every pattern with no stone. Its weights are zero, so the
/// empty part of a board adds nothing, whatever its size.
pub const BLANK: u16 = 0;

/// Each stretch's pattern as X sees it and as O does. A side sees its own stones as 1.
pub type PatternTable = [[u16; 2]; STRETCHES];

pub fn table() -> &'static PatternTable {
    static TABLE: OnceLock<Box<PatternTable>> = OnceLock::new();
    TABLE.get_or_init(generate)
}

#[derive(Clone, Copy)]
struct Half {
    number: usize,
    has_stone: bool,
}

fn as_seen_by(viewer: usize, cell: u8) -> u8 {
    if viewer == 0 { cell } else { cell >> 1 | (cell & 1) << 1 }
}

/// Numbers the cells before the first wall, nearest first, in bijective base three.
fn half(cells: impl Iterator<Item = u8>) -> Half {
    cells.take_while(|&cell| cell != WALL).fold(
        Half { number: 0, has_stone: false },
        |half, cell| Half {
            number: half.number * 3 + usize::from(cell) + 1,
            has_stone: half.has_stone || cell != FREE,
        },
    )
}

fn generate() -> Box<PatternTable> {
    const HALF_BITS: usize = 2 * REACH;
    let mut table: Box<PatternTable> = bytemuck::zeroed_box();
    for viewer in 0..2 {
        let cells = |bits: usize| {
            (0..REACH).map(move |at| as_seen_by(viewer, (bits >> (2 * at)) as u8 & 3))
        };
        let lows: Vec<Half> = (0..1 << HALF_BITS).map(|bits| half(cells(bits).rev())).collect();
        for (upper, entries) in table.chunks_mut(1 << HALF_BITS).enumerate() {
            let (middle, high) = (as_seen_by(viewer, upper as u8 & 3), half(cells(upper >> 2)));
            for (entry, low) in entries.iter_mut().zip(&lows) {
                let (small, large) = (low.number.min(high.number), low.number.max(high.number));
                let blank = middle == WALL || (middle == FREE && !low.has_stone && !high.has_stone);
                let number = 1 + 3 * (large * (large + 1) / 2 + small) + usize::from(middle);
                entry[viewer] = if blank { BLANK } else { number as u16 };
            }
        }
    }
    table
}
