//! The network's other input: a square and the eight a knight's move away. No line through the
//! square holds those, yet they are where its lines meet the next ones.

use std::sync::LazyLock;

use super::pattern::{BLANK, LINE_PATTERNS, as_seen_by};
use crate::ai::free::position::{FREE, Lines, Square, WALL};

pub const AROUND: usize = 8;
/// In order around the square, so that the opposite of each is half way on.
const LEAPS: [(isize, isize); AROUND] =
    [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

/// A ring's code has a digit in base three for each cell around, and above those the middle's.
/// A wall counts as free, except in the middle.
pub const MIDDLE_DIGIT: u16 = 3u16.pow(AROUND as u32);
pub const CODES: usize = 1 << 15;
/// Rings are numbered in pairs, after the lines' patterns and like them. Turned or mirrored, 873
/// differ for each middle. One is blank, and the 52 that look the same to both sides are a pair each.
pub const RING_PATTERNS: usize = 3 * 873 - 1 + 52;

pub type Around = [u8; AROUND];

#[inline(always)]
pub fn neighbour(square: Square, at: usize) -> Square {
    square.step(0, LEAPS[at].0).step(1, LEAPS[at].1)
}

/// A square's digit in the code of its neighbour `at`.
#[inline(always)]
pub const fn digit_seen_from(at: usize) -> u16 {
    const DIGITS: [u16; AROUND] = [81, 243, 729, 2187, 1, 3, 9, 27];
    DIGITS[at]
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
fn encode(middle: u8, around: Around) -> u16 {
    around.iter().rev().fold(middle.into(), |code, &cell| code * 3 + u16::from(cell))
}

/// The middle and the cells around, for every code of a square on the board.
pub fn all() -> impl Iterator<Item = (u16, u8, Around)> {
    (0..3 * MIDDLE_DIGIT).map(|code| {
        let around = std::array::from_fn(|at| (code / 3u16.pow(at as u32) % 3) as u8);
        (code, (code / MIDDLE_DIGIT) as u8, around)
    })
}

/// The cells around, turned and mirrored in all eight ways.
pub fn images(around: Around) -> impl Iterator<Item = Around> {
    (0..AROUND).map(move |way| {
        let from = |at: usize| if way % 2 == 0 { way + at } else { way + AROUND - at };
        std::array::from_fn(|at| around[from(at) % AROUND])
    })
}

/// Each code's pattern as X sees it.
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
