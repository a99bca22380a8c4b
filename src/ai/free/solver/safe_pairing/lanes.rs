//! One set of cells for each of the four directions, so that all lines are examined at once.

use std::ops::{BitAnd, BitOr, Sub};

use crate::ai::free::solver::cells::Cells;

/// For each direction, the difference between the numbers of two cells on a line.
pub type Distance = [usize; 4];

/// The sets are in the order of [`DIRECTIONS`](crate::engine::grid::DIRECTIONS).
#[derive(Clone, Copy, Default)]
pub struct Lanes<const WORDS: usize>(pub [Cells<WORDS>; 4]);

impl<const WORDS: usize> Lanes<WORDS> {
    #[inline(always)]
    pub fn splat(cells: Cells<WORDS>) -> Self {
        Lanes([cells; 4])
    }

    /// Returns the cells from which a cell of these sets lies at `distance` further along the line.
    #[inline(always)]
    pub fn before(self, distance: Distance) -> Self {
        self.zip_with(distance, Cells::shifted_down)
    }

    /// Returns the cells that lie at `distance` further along the line than a cell of these sets.
    #[inline(always)]
    pub fn after(self, distance: Distance) -> Self {
        self.zip_with(distance, Cells::shifted_up)
    }

    /// Returns the cells that are in at least one of the sets.
    #[inline(always)]
    pub fn in_any(self) -> Cells<WORDS> {
        let [a, b, c, d] = self.0;
        a | b | c | d
    }

    /// Returns the cells that are in at least two of the sets.
    #[inline(always)]
    pub fn in_two(self) -> Cells<WORDS> {
        let [a, b, c, d] = self.0;
        a & b | c & d | (a | b) & (c | d)
    }

    #[inline(always)]
    fn zip_with<T>(
        self,
        [w, x, y, z]: [T; 4],
        operation: impl Fn(Cells<WORDS>, T) -> Cells<WORDS>,
    ) -> Self {
        let [a, b, c, d] = self.0;
        Lanes([operation(a, w), operation(b, x), operation(c, y), operation(d, z)])
    }
}

macro_rules! for_each_lane {
    ($operator:ident, $method:ident) => {
        impl<const WORDS: usize> $operator for Lanes<WORDS> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip_with(other.0, Cells::$method)
            }
        }
    };
}

for_each_lane!(BitAnd, bitand);
for_each_lane!(BitOr, bitor);
for_each_lane!(Sub, sub);
