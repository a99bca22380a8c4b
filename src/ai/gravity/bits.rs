//! Sets of cells, one bit a cell, in words of any length.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::ai::hashing::scatter;
use crate::ai::vector::Vectors;

pub trait Bits:
    Copy
    + Ord
    + Send
    + Sync
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const NONE: Self;
    /// Whether boards in this word have a byte for each column and four in a row. With both known to
    /// the compiler, it works out all of a position's moves at once in vector registers.
    const IS_BYTEWISE: bool = false;
    /// A value for each column that a board in this word may have.
    type Columns<T: Copy + Sync>: Copy + Sync + AsRef<[T]> + AsMut<[T]>;

    fn columns<T: Copy + Sync>(value: T) -> Self::Columns<T>;
    fn bit(index: u32) -> Self;
    /// Subtraction, wrapping.
    fn minus(self, other: Self) -> Self;
    fn count(self) -> u32;
    fn hash(self, seed: u64) -> u64;
    fn low_word(self) -> u64;

    fn swap_bytes(self) -> Self {
        self
    }

    /// Runs a hot loop. The other words gain too little from builds of their own for the time that
    /// those take to compile.
    #[inline(always)]
    fn run<T>(vectors: Vectors, work: impl FnOnce() -> T) -> T {
        if Self::IS_BYTEWISE { vectors.run(work) } else { work() }
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & Self::NONE.minus(self)
    }

    #[inline(always)]
    fn several(self) -> bool {
        self != self.lowest()
    }

    /// The index of the lowest.
    #[inline(always)]
    fn first(self) -> u32 {
        (self.minus(Self::bit(0)) & !self).count()
    }

    /// Each cell alone, the lowest first.
    #[inline(always)]
    fn each(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let cell = self.lowest();
            self = self ^ cell;
            cell.any().then_some(cell)
        })
    }

    #[inline(always)]
    fn union(columns: Self::Columns<Self>) -> Self {
        columns.as_ref().iter().fold(Self::NONE, |all, &cells| all | cells)
    }
}

/// Columns are letters.
const MOST_COLUMNS: usize = 26;

impl Bits for u64 {
    const NONE: u64 = 0;
    const IS_BYTEWISE: bool = true;
    type Columns<T: Copy + Sync> = [T; 8];

    #[inline(always)]
    fn columns<T: Copy + Sync>(value: T) -> [T; 8] {
        [value; 8]
    }

    fn bit(index: u32) -> u64 {
        1 << index
    }

    #[inline(always)]
    fn minus(self, other: u64) -> u64 {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn hash(self, seed: u64) -> u64 {
        scatter(seed ^ self)
    }

    fn low_word(self) -> u64 {
        self
    }

    #[inline(always)]
    fn swap_bytes(self) -> u64 {
        u64::swap_bytes(self)
    }
}

impl Bits for u128 {
    const NONE: u128 = 0;
    type Columns<T: Copy + Sync> = [T; MOST_COLUMNS];

    fn columns<T: Copy + Sync>(value: T) -> [T; MOST_COLUMNS] {
        [value; MOST_COLUMNS]
    }

    fn bit(index: u32) -> u128 {
        1 << index
    }

    fn minus(self, other: u128) -> u128 {
        self.wrapping_sub(other)
    }

    fn count(self) -> u32 {
        self.count_ones()
    }

    fn hash(self, seed: u64) -> u64 {
        ((self >> 64) as u64).hash((self as u64).hash(seed))
    }

    fn low_word(self) -> u64 {
        self as u64
    }
}

/// Several words, the lowest first. It shifts by 1 to 63 only.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wide<const N: usize>([u64; N]);

impl<const N: usize> Bits for Wide<N> {
    const NONE: Self = Wide([0; N]);
    type Columns<T: Copy + Sync> = [T; MOST_COLUMNS];

    fn columns<T: Copy + Sync>(value: T) -> [T; MOST_COLUMNS] {
        [value; MOST_COLUMNS]
    }

    fn bit(index: u32) -> Self {
        let mut words = [0; N];
        words[index as usize / 64] = 1 << (index % 64);
        Wide(words)
    }

    fn minus(mut self, other: Self) -> Self {
        let mut borrow = false;
        for (word, other) in self.0.iter_mut().zip(other.0) {
            (*word, borrow) = word.borrowing_sub(other, borrow);
        }
        self
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn hash(self, seed: u64) -> u64 {
        self.0.iter().fold(seed, |seed, word| word.hash(seed))
    }

    fn low_word(self) -> u64 {
        self.0[0]
    }
}

macro_rules! word_by_word {
    ($($operation:ident $method:ident),*) => {$(
        impl<const N: usize> $operation for Wide<N> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Wide(std::array::from_fn(|index| self.0[index].$method(other.0[index])))
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Not for Wide<N> {
    type Output = Self;

    fn not(self) -> Self {
        Wide(self.0.map(|word| !word))
    }
}

impl<const N: usize> Shl<u32> for Wide<N> {
    type Output = Self;

    fn shl(self, by: u32) -> Self {
        let lower = |index: usize| if index > 0 { self.0[index - 1] } else { 0 };
        Wide(std::array::from_fn(|index| self.0[index] << by | lower(index) >> (64 - by)))
    }
}

impl<const N: usize> Shr<u32> for Wide<N> {
    type Output = Self;

    fn shr(self, by: u32) -> Self {
        let higher = |index: usize| if index + 1 < N { self.0[index + 1] } else { 0 };
        Wide(std::array::from_fn(|index| self.0[index] >> by | higher(index) << (64 - by)))
    }
}
