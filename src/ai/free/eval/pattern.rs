//! Line patterns, the network's main input: the nine cells along a line through a square, from one
//! side's view.
//!
//! In each direction from the square, the first stone of a second colour counts as a wall, because
//! neither side has a winning line through the square that reaches that stone.

use std::sync::OnceLock;

use crate::ai::free::position::{FREE, WALL};

/// The number of cells that a pattern covers on each side of its square.
pub const REACH: usize = 4;
pub const LENGTH: usize = 2 * REACH + 1;
/// The number of possible stretches. A stretch is the raw content of `LENGTH` cells, at two bits
/// each.
pub const STRETCHES: usize = 1 << (2 * LENGTH);

/// The number of possible half lines, which have up to `REACH` cells of three kinds before a wall:
/// 1 + 3 + 9 + 27 + 81.
const HALVES: usize = 121;
/// The number of half lines with stones of at most one colour: 1 + 3 + 7 + 15 + 31.
const ONE_COLOUR_HALVES: usize = 57;

/// Returns the number of patterns formed from a middle cell and two of `halves` half lines,
/// counting mirror images once.
const fn distinct_among(halves: usize) -> usize {
    3 * halves * (halves + 1) / 2
}

/// The number of line patterns. They are numbered in pairs, X's view and then O's, so that both
/// rows share a cache line. The 15 patterns without a stone form one pair, and each of the 26 that
/// look the same to both sides has its own pair.
pub const LINE_PATTERNS: usize = distinct_among(ONE_COLOUR_HALVES) - 15 + 2 + 26;
/// The pattern of a wall square, and of every line without a stone. Its weights are zero, so the
/// empty part of a board contributes nothing, whatever its size.
pub const BLANK: u16 = 0;

/// A table from each stretch (nine cells of a line, at two bits each) to its pattern number from
/// X's view.
pub type PatternTable = [u16; STRETCHES];

/// Returns the offset added to pattern numbers in `direction`. Diagonals have their own rows,
/// because they cross each other at only half of the points.
#[inline(always)]
pub const fn first(direction: usize) -> u16 {
    (direction / 2 * LINE_PATTERNS) as u16
}

/// Converts a pattern number from X's view to the view of the side with index `viewer`.
#[inline(always)]
#[cfg(feature = "train")]
pub const fn viewed(pattern: u16, viewer: usize) -> usize {
    pattern as usize ^ viewer
}

pub fn table() -> &'static PatternTable {
    static TABLE: OnceLock<Box<PatternTable>> = OnceLock::new();
    TABLE.get_or_init(generate)
}

#[derive(Clone, Copy)]
struct Half {
    number: usize,
    has_stone: bool,
}

/// Returns `cell` from the view of the side with index `viewer`, whose stones then appear as X's.
pub fn as_seen_by(viewer: usize, cell: u8) -> u8 {
    if viewer == 0 { cell } else { cell >> 1 | (cell & 1) << 1 }
}

/// Encodes the cells before the first wall, nearest first, in bijective base three.
fn half(cells: impl Iterator<Item = u8>) -> Half {
    let mut met = FREE;
    let is_open = |&cell: &u8| {
        met |= cell;
        met != WALL
    };
    cells.take_while(is_open).fold(Half { number: 0, has_stone: false }, |half, cell| Half {
        number: half.number * 3 + usize::from(cell) + 1,
        has_stone: half.has_stone || cell != FREE,
    })
}

fn generate() -> Box<PatternTable> {
    const HALF_BITS: usize = 2 * REACH;
    let cells = |bits: usize, viewer| {
        (0..REACH).map(move |at| as_seen_by(viewer, (bits >> (2 * at)) as u8 & 3))
    };
    let lows: Vec<_> = (0..1 << HALF_BITS)
        .map(|bits| [0, 1].map(|viewer| half(cells(bits, viewer).rev())))
        .collect();
    let mut table: Box<PatternTable> = bytemuck::zeroed_box();
    let (mut numbers, mut next) = (vec![BLANK; distinct_among(HALVES)], BLANK + 2);
    for (upper, entries) in table.chunks_mut(1 << HALF_BITS).enumerate() {
        let (middle, high) =
            (upper as u8 & 3, [0, 1].map(|viewer| half(cells(upper >> 2, viewer))));
        for (entry, low) in entries.iter_mut().zip(&lows) {
            if middle == WALL || (middle == FREE && !low[0].has_stone && !high[0].has_stone) {
                continue;
            }
            let distinct = |viewer: usize| {
                let (a, b) = (low[viewer].number, high[viewer].number);
                3 * (a.max(b) * (a.max(b) + 1) / 2 + a.min(b))
                    + usize::from(as_seen_by(viewer, middle))
            };
            if numbers[distinct(0)] == BLANK {
                numbers[distinct(1)] = next + 1;
                numbers[distinct(0)] = next;
                next += 2;
            }
            *entry = numbers[distinct(0)];
        }
    }
    debug_assert_eq!(usize::from(next), LINE_PATTERNS);
    table
}
