//! Ring patterns, the network's second input: a square and the eight squares a knight's move away.
//! No line through the square contains those eight, but they are where its lines meet neighbouring
//! lines.

use std::sync::LazyLock;

use super::pattern::{BLANK, LINE_PATTERNS, as_seen_by};
use crate::ai::free::position::{FREE, Lines, SQUARES, Square, WALL};

/// The number of squares in a ring: those a knight's move from the middle square.
pub const AROUND: usize = 8;
/// The knight's moves in circular order, so that opposite offsets are four places apart.
const KNIGHT_MOVES: [(isize, isize); AROUND] =
    [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

/// The place value of the middle square in a ring's code. The code has one base-three digit for
/// each surrounding cell, and the middle's digit above them. A wall counts as free, except in the
/// middle.
pub const MIDDLE_DIGIT: u16 = 3u16.pow(AROUND as u32);
pub const CODES: usize = 1 << 15;
/// The number of ring patterns. They are numbered in pairs like the line patterns, and after them.
/// Up to rotation and reflection there are 873 for each content of the middle. One of these is
/// blank, and each of the 52 that look the same to both sides has its own pair.
pub const RING_PATTERNS: usize = 3 * 873 - 1 + 52;

pub type RingCells = [u8; AROUND];
/// The ring code of each square.
pub type RingCodes = [u16; SQUARES];

#[inline(always)]
pub fn neighbour(square: Square, at: usize) -> Square {
    square.step(0, KNIGHT_MOVES[at].0).step(1, KNIGHT_MOVES[at].1)
}

/// Adds `stone` on `square` to the codes of that square and of its ring. The stone's wrapping
/// negative takes it off again.
#[inline(always)]
pub fn count_stone(codes: &mut RingCodes, square: Square, stone: u16) {
    /// The place value that a square has in the code of the square `KNIGHT_MOVES[at]` away from it.
    const DIGITS: [u16; AROUND] = [81, 243, 729, 2187, 1, 3, 9, 27];
    let mut add = |square: Square, digit: u16| {
        let code = &mut codes[square.index()];
        *code = code.wrapping_add(stone.wrapping_mul(digit));
    };
    add(square, MIDDLE_DIGIT);
    (0..AROUND).for_each(|at| add(neighbour(square, at), DIGITS[at]));
}

#[inline(always)]
pub fn code(lines: &Lines, square: Square) -> u16 {
    let around = std::array::from_fn(|at| match lines.content(neighbour(square, at)) {
        WALL => FREE,
        cell => cell,
    });
    encode(lines.content(square), around)
}

#[inline(always)]
fn encode(middle: u8, around: RingCells) -> u16 {
    around.iter().rev().fold(middle.into(), |code, &cell| code * 3 + u16::from(cell))
}

/// Returns every ring code of a square on the board, with its middle and surrounding cells.
pub fn all() -> impl Iterator<Item = (u16, u8, RingCells)> {
    (0..3 * MIDDLE_DIGIT).map(|code| {
        let around = std::array::from_fn(|at| (code / 3u16.pow(at as u32) % 3) as u8);
        (code, (code / MIDDLE_DIGIT) as u8, around)
    })
}

/// Returns the surrounding cells in all eight rotations and reflections.
pub fn images(around: RingCells) -> impl Iterator<Item = RingCells> {
    (0..AROUND).map(move |way| {
        let from = |at: usize| if way % 2 == 0 { way + at } else { way + AROUND - at };
        std::array::from_fn(|at| around[from(at) % AROUND])
    })
}

/// Returns the table from each ring code to its pattern number from X's view.
pub fn table() -> &'static [u16; CODES] {
    static TABLE: LazyLock<Box<[u16; CODES]>> = LazyLock::new(|| {
        let mut table: Box<[u16; CODES]> = bytemuck::zeroed_box();
        let mut next = 2 * LINE_PATTERNS as u16;
        for (code, middle, around) in all().skip(1) {
            if table[usize::from(code)] != BLANK {
                continue;
            }
            for viewer in [1, 0] {
                for image in images(around.map(|cell| as_seen_by(viewer, cell))) {
                    let code = encode(as_seen_by(viewer, middle), image);
                    table[usize::from(code)] = next + viewer as u16;
                }
            }
            next += 2;
        }
        debug_assert_eq!(usize::from(next), 2 * LINE_PATTERNS + RING_PATTERNS);
        table
    });
    &TABLE
}
