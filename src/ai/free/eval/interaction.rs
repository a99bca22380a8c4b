//! The network's second layer, which relates each square to the squares around it.
//!
//! Some of a square's features are *senders*, and as many are *receivers*. A square's *context* is
//! the sum of the senders of the 16 squares within two steps along a line. Each receiver is
//! multiplied by one channel of the context. Such a *product* can say, for example, that a move
//! here makes a three and lies next to other good points. The products are pooled and rated like
//! the features.
//!
//! A move changes the products of most squares, so they are calculated afresh for each position.

use std::ops::Range;

use bytemuck::{Zeroable, cast};

use super::pattern::REACH;
use super::rows::Views;
use crate::ai::free::position::{SQUARES, STRIDE, Square, SquareSet};
use crate::ai::vector::Vectors;
use crate::engine::Rules;

/// The number of senders in one side's view of a square. They are its first features, and as many
/// receivers follow them.
pub const SENDERS: usize = 8;
/// The number of products of a square, in both views together.
pub const PRODUCTS: usize = 2 * SENDERS;
/// The number of low bits that are dropped from a product.
pub const PRODUCT_SHIFT: u32 = 6;
/// The value at which a product is clipped, so that it fits in a feature's seven bits.
pub const MAX_PRODUCT: u8 = 127;
/// The number of steps along a line that a square's context covers.
const CONTEXT_REACH: usize = 2;

/// A rectangle of squares.
#[derive(Clone, PartialEq, Eq)]
pub struct Area {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Area {
    /// Returns the smallest rectangle outside of which no square has a pattern of `stones`.
    #[inline(always)]
    pub fn around(stones: &SquareSet, rules: Rules) -> Area {
        let widened = |span: Range<usize>, side: usize| {
            span.start.saturating_sub(REACH)..(span.end + REACH).min(side)
        };
        let [rows, columns] = stones.spans();
        Area { rows: widened(rows, rules.height()), columns: widened(columns, rules.width()) }
    }

    /// Returns whether every one of `squares` lies in this rectangle.
    #[inline(always)]
    pub fn covers(&self, squares: &SquareSet) -> bool {
        let within = |inner: Range<usize>, outer: &Range<usize>| {
            outer.start <= inner.start && inner.end <= outer.end
        };
        let [rows, columns] = squares.spans();
        within(rows, &self.rows) && within(columns, &self.columns)
    }

    pub fn whole(rules: Rules) -> Area {
        Area { rows: 0..rules.height(), columns: 0..rules.width() }
    }
}

/// [`PRODUCTS`] values for each square, laid out like the board. The values of walls stay zero.
///
/// The padding lets a sum start left of the first square. Its size also keeps two planes that follow
/// each other in memory out of the same sets of the cache.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Plane<T>([[T; PRODUCTS]; SQUARES + 2 * PADDING]);

const PADDING: usize = 8;

impl<T: Zeroable + Copy> Plane<T> {
    #[inline(always)]
    pub fn at(&mut self, square: Square) -> &mut [T; PRODUCTS] {
        &mut self.0[PADDING + square.index()]
    }

    /// Returns `N` values, starting with those of the square `steps` along the row from `square`.
    #[inline(always)]
    pub fn run<const N: usize>(&self, square: Square, steps: isize) -> &[T; N] {
        let start = (PADDING + square.index()).wrapping_add_signed(steps) * PRODUCTS;
        &self.0.as_flattened()[start..][..N].as_chunks().0[0]
    }

    /// Sets `N` values, starting with those of `square`.
    #[inline(always)]
    pub fn set_run<const N: usize>(&mut self, square: Square, values: &[T; N]) {
        self.0[PADDING + square.index()..].as_flattened_mut()[..N].copy_from_slice(values);
    }

    /// Sums the 16 squares within two steps along a line of each square in `area`. The squares
    /// outside `area` must be zero. `visit` receives `N` sums at a time, with the first square that
    /// they belong to.
    ///
    /// The area is cut into vertical strips of `N` values, which are aligned in memory. Each row of
    /// a strip is read once, and adds to the sums of two rows on either side.
    #[inline(always)]
    pub fn sum_lines<const N: usize>(
        &self,
        area: &Area,
        add: impl Fn(T, T) -> T,
        mut visit: impl FnMut(Square, &[T; N]),
    ) {
        let sum = |left: &[T; N], right: &[T; N]| {
            let mut sums = *left;
            for at in 0..N {
                sums[at] = add(left[at], right[at]);
            }
            sums
        };
        let width = N / PRODUCTS;
        for column in (area.columns.start / width * width..area.columns.end).step_by(width) {
            // These are the unfinished sums of the rows from two before the current one on.
            let mut pending = [[T::zeroed(); N]; 2 * CONTEXT_REACH];
            for row in area.rows.start..area.rows.end + CONTEXT_REACH {
                let square = Square::from_index(row * STRIDE + column);
                let near_sides = sum(self.run(square, -1), self.run(square, 1));
                let far_sides = sum(self.run(square, -2), self.run(square, 2));
                let near = sum(&near_sides, self.run(square, 0));
                let far = sum(&far_sides, self.run(square, 0));
                let finished = sum(&pending[0], &far);
                let own_row = sum(&pending[2], &sum(&near_sides, &far_sides));
                pending = [sum(&pending[1], &near), own_row, sum(&pending[3], &near), far];
                if row >= area.rows.start + CONTEXT_REACH {
                    visit(square.step(1, -(CONTEXT_REACH as isize)), &finished);
                }
            }
        }
    }
}

/// The sum and the maximum of each product over the board.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct PooledProducts {
    pub sums: [i32; PRODUCTS],
    pub maxima: [u8; PRODUCTS],
}

/// The senders, the receivers and the products of every square. Each has the first view's values
/// and then the second's.
#[derive(Zeroable)]
#[repr(C)]
pub struct Interactions {
    pub senders: Plane<u8>,
    pub receivers: Plane<u8>,
    /// The products in the area of the last call of `multiply`.
    pub products: Plane<u8>,
}

impl Interactions {
    /// Copies the senders and the receivers from a square's features.
    #[inline(always)]
    pub fn set(&mut self, square: Square, features: &Views) {
        let [[senders, receivers, ..], [other_senders, other_receivers, ..]]: [[u64; 4]; 2] =
            cast(*features);
        *self.senders.at(square) = cast([senders, other_senders]);
        *self.receivers.at(square) = cast([receivers, other_receivers]);
    }

    /// Calculates the products in `area`, outside of which all features must be zero.
    #[inline(always)]
    pub fn multiply(&mut self, area: &Area, vectors: Vectors) -> PooledProducts {
        match vectors.has_512_bits() {
            true => self.multiply_strips::<64, 32>(area),
            false => self.multiply_strips::<32, 16>(area),
        }
    }

    /// Multiplies `BYTES` bytes at once, which are as large as `LANES` 16-bit numbers.
    #[inline(always)]
    fn multiply_strips<const BYTES: usize, const LANES: usize>(
        &mut self,
        area: &Area,
    ) -> PooledProducts {
        // The bytes are multiplied in 16-bit lanes, the even ones and then the odd ones, so that no
        // vector needs widening. The total of half of the largest board still fits in a lane.
        // Nothing wraps, but a check for overflow would stop a test build from using vectors.
        let (mut evens, mut odds) = ([0u16; LANES], [0u16; LANES]);
        let mut maxima = [0; BYTES];
        let multiply = |receiver: u16, context: u16| {
            (receiver.wrapping_mul(context) >> PRODUCT_SHIFT).min(MAX_PRODUCT.into())
        };
        let Interactions { senders, receivers, products } = self;
        // A saturating sum of unsigned numbers does not depend on their order, so a rotated board
        // has the same contexts.
        senders.sum_lines(
            area,
            u8::saturating_add,
            #[inline(always)]
            |square, contexts: &[u8; BYTES]| {
                let receivers: [u16; LANES] = cast(*receivers.run::<BYTES>(square, 0));
                let (contexts, mut pairs): ([u16; LANES], _) = (cast(*contexts), [0; LANES]);
                for at in 0..LANES {
                    let (receiver, context) =
                        (u16::from_le(receivers[at]), u16::from_le(contexts[at]));
                    let even = multiply(receiver & 0xff, context & 0xff);
                    let odd = multiply(receiver >> 8, context >> 8);
                    evens[at] = evens[at].wrapping_add(even);
                    odds[at] = odds[at].wrapping_add(odd);
                    pairs[at] = (even | odd << 8).to_le();
                }
                let bytes: [u8; BYTES] = cast(pairs);
                (0..BYTES).for_each(|at| maxima[at] = bytes[at].max(maxima[at]));
                products.set_run(square, &bytes);
            },
        );
        let mut pooled = PooledProducts::default();
        for (parity, lanes) in [evens, odds].iter().enumerate() {
            for square in lanes.as_chunks::<SENDERS>().0 {
                (0..SENDERS).for_each(|at| pooled.sums[2 * at + parity] += i32::from(square[at]));
            }
        }
        for square in maxima.as_chunks::<PRODUCTS>().0 {
            (0..PRODUCTS).for_each(|at| pooled.maxima[at] = pooled.maxima[at].max(square[at]));
        }
        pooled
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::SmallRng};

    use super::*;
    use crate::engine::{Rule, testing::rules};

    #[test]
    fn the_products_equal_their_definition_on_any_board() {
        let mut rng = SmallRng::seed_from_u64(1);
        let boards = [(5, 5, 127), (15, 15, 30), (16, 7, 10), (26, 26, 127)];
        let cases = Vectors::available().into_iter().flat_map(|it| boards.map(|board| (it, board)));
        for (vectors, (width, height, most)) in cases {
            let board = rules(width, height, 5, Rule::Freestyle);
            let mut layer: Box<Interactions> = bytemuck::zeroed_box();
            for square in board.points().map(Square::from) {
                let mut row = || std::array::from_fn(|_| rng.random_range(0..=most));
                layer.set(square, &Views([row(), row()]));
            }
            let (totals, mut expected) =
                (layer.multiply(&Area::whole(board), vectors), PooledProducts::default());
            for (square, at) in board
                .points()
                .flat_map(|point| (0..PRODUCTS).map(move |at| (Square::from(point), at)))
            {
                let around = (0..4).flat_map(|line| [-2, -1, 1, 2].map(|it| square.step(line, it)));
                let context: i32 = around.map(|it| i32::from(layer.senders.at(it)[at])).sum();
                let product = context.min(255) * i32::from(layer.receivers.at(square)[at]) / 64;
                let product = product.min(127);
                assert_eq!(i32::from(layer.products.at(square)[at]), product);
                expected.sums[at] += product;
                expected.maxima[at] = expected.maxima[at].max(product as u8);
            }
            assert_eq!(totals, expected);
        }
    }
}
