//! The squares of the search's board, and sets and lists of them.

use std::ops::{BitAnd, BitOr, Range, Sub};

use bytemuck::Zeroable;

use crate::ai::vector::LANES;
use crate::engine::Point;

/// The side length of the padded grid in which every board lies. The grid wraps around at its
/// edges. All cells outside the board are walls. At least six walls separate opposite edges, so
/// reading five steps along a line needs no edge test.
pub const STRIDE: usize = 32;
/// The number of squares in the padded grid, walls included.
pub const SQUARES: usize = STRIDE * STRIDE;

/// The change of index for one step in each of the engine's four directions.
const STEPS: [isize; 4] = [1, STRIDE as isize, STRIDE as isize + 1, 1 - STRIDE as isize];

/// Calls `visit` for each of the four directions. Unlike a loop, this is always unrolled, so that
/// each direction's steps and masks are constants.
#[inline(always)]
pub fn each_direction(mut visit: impl FnMut(usize)) {
    visit(0);
    visit(1);
    visit(2);
    visit(3);
}

/// Returns the offset along a line of the neighbour with this index, among the `2 * reach`
/// neighbours.
#[inline(always)]
pub const fn steps_to(neighbour: usize, reach: usize) -> isize {
    neighbour as isize - reach as isize + (neighbour >= reach) as isize
}

/// A cell of the padded grid, stored as `row * STRIDE + column`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Zeroable)]
pub struct Square(u16);

impl Square {
    #[inline(always)]
    pub const fn from_index(index: usize) -> Square {
        Square((index % SQUARES) as u16)
    }

    /// Returns the index, which is below `SQUARES`. Taking the remainder lets the compiler drop
    /// bounds checks.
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

    /// Returns the square that lies `steps` steps away in `direction`.
    #[inline(always)]
    pub const fn step(self, direction: usize, steps: isize) -> Square {
        Square::from_index((self.0 as isize + STEPS[direction] * steps) as usize)
    }

    /// Returns the number of the line in `direction` that holds this square, and the square's place
    /// along that line.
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

    /// Returns whether both squares lie on one line, at most `reach` steps apart.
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

/// A set of squares, as a bitboard with one word for each row.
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

    /// Returns a mask of the rows that have a member.
    #[inline(always)]
    fn filled_rows(&self) -> u32 {
        self.0.iter().enumerate().fold(0, |all, (at, &row)| all | u32::from(row != 0) << at)
    }

    /// Returns the rows and the columns from the first to the last that has a member. Both are `0..0`
    /// for an empty set.
    #[inline(always)]
    pub fn spans(&self) -> [Range<usize>; 2] {
        let span = |mask: u32| {
            mask.trailing_zeros() as usize % STRIDE..STRIDE - mask.leading_zeros() as usize
        };
        [span(self.filled_rows()), span(self.0.iter().fold(0, |all, row| all | row))]
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Square> + use<> {
        let (mut rows, mut filled) = (self.0, self.filled_rows());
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

    /// Returns the squares within two steps of a member, or within three steps along a line.
    #[inline(always)]
    pub fn surroundings(&self) -> SquareSet {
        const MARGIN: usize = 3;
        let mut rows = [0; STRIDE + 2 * MARGIN];
        rows[MARGIN..][..STRIDE].copy_from_slice(&self.0);
        let mut near = SquareSet::default();
        for at in 0..STRIDE {
            let close = rows[at + 1] | rows[at + 2] | rows[at + 3] | rows[at + 4] | rows[at + 5];
            let far = rows[at] | rows[at + 3] | rows[at + 6];
            near.0[at] = close
                | close << 1
                | close << 2
                | close >> 1
                | close >> 2
                | far
                | far << 3
                | far >> 3;
        }
        near
    }

    #[inline(always)]
    fn merge(mut self, other: SquareSet, operation: impl Fn(u32, u32) -> u32) -> SquareSet {
        for (row, other) in self.0.iter_mut().zip(&other.0) {
            *row = operation(*row, *other);
        }
        self
    }
}

/// A buffer for listing a large set, which is several times quicker than iterating over the set.
#[derive(Zeroable)]
pub struct SquareList([Square; SQUARES + LANES]);

impl SquareList {
    /// Lists the members of `set`. Returns them in batches, with arbitrary squares padding the last
    /// batch, and the number of members.
    #[inline(always)]
    pub fn fill(&mut self, set: &SquareSet) -> (&[[Square; LANES]], usize) {
        /// For each byte, the positions of its set bits.
        static PLACES: [[u16; LANES]; 256] = {
            let (mut places, mut at) = ([[0; LANES]; 256], 0usize);
            while at < 256 * LANES {
                let (byte, bit) = (at / LANES, at % LANES);
                places[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u16;
                at += 1;
            }
            places
        };
        let (mut count, mut filled) = (0, set.filled_rows());
        while filled != 0 {
            let row = filled.trailing_zeros() as usize % STRIDE;
            filled &= filled - 1;
            let bytes = set.0[row].to_le_bytes();
            for (at, byte) in bytes.into_iter().enumerate() {
                if at == 2 && set.0[row] >> 16 == 0 {
                    break;
                }
                let (first, places) =
                    ((row * STRIDE + at * LANES) as u16, PLACES[usize::from(byte)]);
                let squares: [Square; LANES] = std::array::from_fn(|at| Square(first + places[at]));
                self.0[count % SQUARES..][..LANES].copy_from_slice(&squares);
                count += byte.count_ones() as usize;
            }
        }
        (&self.0.as_chunks().0[..count.div_ceil(LANES)], count)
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
