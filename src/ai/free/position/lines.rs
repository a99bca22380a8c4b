//! The contents of the board, packed line by line so that a stretch of any line is one shift away.

use super::shape::WALL;
use super::square::{STRIDE, Square};
use crate::engine::Rules;

/// Every line in each of the four directions, at two bits a cell. The board lies in a 32x32 grid
/// that wraps around at its edges, so every line has 32 cells and fills one `u64`.
#[derive(Clone)]
pub struct Lines([[u64; STRIDE]; 4]);

impl Lines {
    /// Creates an empty board, with walls on every cell outside it.
    pub fn empty(rules: Rules) -> Lines {
        let mut lines = Lines([[u64::MAX; STRIDE]; 4]);
        rules.points().for_each(|point| lines.flip(point.into(), WALL));
        lines
    }

    /// Puts `cell` on a free square, or takes the same content off again.
    #[inline(always)]
    pub fn flip(&mut self, square: Square, cell: u8) {
        for direction in 0..4 {
            let (line, place) = square.on_line(direction);
            self.0[direction][line] ^= u64::from(cell) << (2 * place);
        }
    }

    /// Returns what is on `square`: `FREE`, `WALL` or a side's `stone`.
    #[inline(always)]
    pub fn content(&self, square: Square) -> u8 {
        (self.0[0][square.row()] >> (2 * square.column())) as u8 & 3
    }

    /// Works like [`Lines::stretch`], but accepts any `reach`. A `reach` above 15 covers all 32
    /// cells of the line, so the result is then the whole line, rotated to start at `square`.
    pub fn whole(&self, square: Square, direction: usize, reach: usize) -> u64 {
        if reach < STRIDE / 2 {
            return self.stretch(square, direction, reach);
        }
        let (line, place) = square.on_line(direction);
        self.0[direction][line].rotate_right(2 * place)
    }

    /// Returns the cells within `reach` (at most 15) steps of `square` along a line, at two bits a
    /// cell.
    #[inline(always)]
    pub fn stretch(&self, square: Square, direction: usize, reach: usize) -> u64 {
        let (line, place) = square.on_line(direction);
        let from_first =
            self.0[direction][line].rotate_right((2 * place).wrapping_sub(2 * reach as u32));
        from_first & ((1 << (4 * reach + 2)) - 1)
    }
}
