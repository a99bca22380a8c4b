//! Cells as the search addresses them.

use std::ops::{BitAnd, BitOr, Sub};

use crate::engine::Point;

/// Boards lie in a 32x32 torus whose other cells are walls. Six or more walls part opposite edges,
/// so a look five steps along a line needs no edge test.
pub const STRIDE: usize = 32;
pub const SQUARES: usize = STRIDE * STRIDE;

/// The index step of each of the engine's four directions.
const STEPS: [isize; 4] = [1, STRIDE as isize, STRIDE as isize + 1, 1 - STRIDE as isize];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u16);

impl Square {
    #[inline(always)]
    pub const fn from_index(index: usize) -> Square {
        Square((index % SQUARES) as u16)
    }

    /// The remainder lets the compiler drop bounds checks.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % SQUARES
    }

    #[inline(always)]
    pub const fn column(self) -> usize {
        self.index() % STRIDE
    }

    #[inline(always)]
    pub const fn row(self) -> usize {
        self.index() / STRIDE
    }

    #[inline(always)]
    pub const fn step(self, direction: usize, steps: isize) -> Square {
        Square::from_index((self.0 as isize + STEPS[direction] * steps) as usize)
    }

    /// Which line of a direction holds this square, and where along it.
    #[inline(always)]
    pub const fn on_line(self, direction: usize) -> (usize, u32) {
        let (column, row) = (self.column(), self.row());
        match direction {
            0 => (row, column as u32),
            1 => (column, row as u32),
            2 => ((column + STRIDE - row) % STRIDE, column as u32),
            _ => ((column + row) % STRIDE, column as u32),
        }
    }

    /// Whether one line holds both squares, at most `reach` steps apart.
    pub fn is_aligned_with(self, other: Square, reach: usize) -> bool {
        let (across, up) =
            (self.column().abs_diff(other.column()), self.row().abs_diff(other.row()));
        across.max(up) <= reach && (across == 0 || up == 0 || across == up)
    }

    pub const fn point(self) -> Point {
        Point::clamped(self.column(), self.row())
    }
}

impl From<Point> for Square {
    fn from(point: Point) -> Square {
        Square::from_index(point.row() * STRIDE + point.column())
    }
}

/// A set of squares, one word a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SquareSet([u32; STRIDE]);

impl SquareSet {
    #[inline(always)]
    pub fn insert(&mut self, square: Square) {
        self.0[square.row()] |= 1 << square.column();
    }

    #[inline(always)]
    pub fn remove(&mut self, square: Square) {
        self.0[square.row()] &= !(1 << square.column());
    }

    #[inline(always)]
    pub(super) fn set_row(&mut self, row: usize, columns: u32) {
        self.0[row % STRIDE] = columns;
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub fn contains(&self, square: Square) -> bool {
        self.0[square.row()] >> square.column() & 1 != 0
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, row| all | row) == 0
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Square> + use<> {
        let mut rows = self.0;
        let mut filled =
            rows.iter().enumerate().fold(0u32, |all, (at, &row)| all | u32::from(row != 0) << at);
        std::iter::from_fn(move || {
            if filled == 0 {
                return None;
            }
            let row = filled.trailing_zeros() as usize % STRIDE;
            let column = rows[row].trailing_zeros() as usize;
            rows[row] &= rows[row] - 1;
            filled &= !(u32::from(rows[row] == 0) << row);
            Some(Square::from_index(row * STRIDE + column))
        })
    }

    /// The squares within two steps of a member, or three along a line.
    #[inline(always)]
    pub fn surroundings(&self) -> SquareSet {
        const MARGIN: usize = 3;
        let mut rows = [0; STRIDE + 2 * MARGIN];
        rows[MARGIN..][..STRIDE].copy_from_slice(&self.0);
        SquareSet(std::array::from_fn(|at| {
            let close = rows[at + 1] | rows[at + 2] | rows[at + 3] | rows[at + 4] | rows[at + 5];
            let far = rows[at] | rows[at + 3] | rows[at + 6];
            close | close << 1 | close << 2 | close >> 1 | close >> 2 | far | far << 3 | far >> 3
        }))
    }

    #[inline(always)]
    fn merge(self, other: SquareSet, operation: impl Fn(u32, u32) -> u32) -> SquareSet {
        SquareSet(std::array::from_fn(|row| operation(self.0[row], other.0[row])))
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> SquareSet {
        let mut set = SquareSet::default();
        squares.into_iter().for_each(|square| set.insert(square));
        set
    }
}

impl BitAnd for SquareSet {
    type Output = SquareSet;
    fn bitand(self, other: SquareSet) -> SquareSet {
        self.merge(other, |a, b| a & b)
    }
}

impl BitOr for SquareSet {
    type Output = SquareSet;
    fn bitor(self, other: SquareSet) -> SquareSet {
        self.merge(other, |a, b| a | b)
    }
}

impl Sub for SquareSet {
    type Output = SquareSet;
    fn sub(self, other: SquareSet) -> SquareSet {
        self.merge(other, |a, b| a & !b)
    }
}
