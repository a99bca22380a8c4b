//! Bitboards of several sizes behind one trait. A bitboard is a set of cells with one bit per cell.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::ai::vector::Vectors;
use crate::sys::hashing::scatter;

/// A set of cells. The searches are generic over this trait, so that each board uses the smallest
/// integer that holds it.
pub trait Bitboard:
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
    /// The empty set.
    const NONE: Self;
    /// Whether this type is used only for boards with one byte per column and k = 4. With both
    /// constants known, the compiler calculates all moves of a position at once in vector
    /// registers.
    const IS_BYTEWISE: bool = false;
    /// An array with one value for each column of the widest board that this type holds.
    type Columns<T: Copy + Sync>: Copy + Sync + AsRef<[T]> + AsMut<[T]>;

    /// Returns an array with `value` for every column.
    fn columns<T: Copy + Sync>(value: T) -> Self::Columns<T>;
    /// Returns the set that contains only the cell `index`.
    fn bit(index: u32) -> Self;
    /// Subtracts the two sets as wrapping integers. This is not the set difference.
    fn minus(self, other: Self) -> Self;
    fn count(self) -> u32;
    fn hash(self, seed: u64) -> u64;
    /// Returns the lowest 64 bits.
    fn low_word(self) -> u64;

    /// Reverses the order of the bytes. Only the bytewise type implements and uses this.
    fn swap_bytes(self) -> Self {
        self
    }

    /// Runs `work`, compiled for the processor's vector instructions if this is the bytewise type.
    /// The other types gain too little from that to justify the compile time.
    #[inline(always)]
    fn run<T>(vectors: Vectors, work: impl FnOnce() -> T) -> T {
        if Self::IS_BYTEWISE { vectors.run(work) } else { work() }
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    /// Returns the set that contains only the lowest cell, or the empty set.
    #[inline(always)]
    fn lowest(self) -> Self {
        self & Self::NONE.minus(self)
    }

    /// Returns whether the set has more than one cell.
    #[inline(always)]
    fn has_several(self) -> bool {
        self != self.lowest()
    }

    /// Returns the index of the lowest cell.
    #[inline(always)]
    fn first(self) -> u32 {
        (self.minus(Self::bit(0)) & !self).count()
    }

    /// Returns each cell as a set of its own, lowest first.
    #[inline(always)]
    fn iter_cells(mut self) -> impl Iterator<Item = Self> {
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

/// The maximum width of a board, whose columns are named `a` to `z`.
const MAX_COLUMNS: usize = 26;

impl Bitboard for u64 {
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

impl Bitboard for u128 {
    const NONE: u128 = 0;
    type Columns<T: Copy + Sync> = [T; MAX_COLUMNS];

    fn columns<T: Copy + Sync>(value: T) -> [T; MAX_COLUMNS] {
        [value; MAX_COLUMNS]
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

/// A bitboard of `N` 64-bit words, lowest first. It supports only shifts by 1 to 63 bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct WideBitboard<const N: usize>([u64; N]);

impl<const N: usize> Bitboard for WideBitboard<N> {
    const NONE: Self = WideBitboard([0; N]);
    type Columns<T: Copy + Sync> = [T; MAX_COLUMNS];

    fn columns<T: Copy + Sync>(value: T) -> [T; MAX_COLUMNS] {
        [value; MAX_COLUMNS]
    }

    fn bit(index: u32) -> Self {
        let mut words = [0; N];
        words[index as usize / 64] = 1 << (index % 64);
        WideBitboard(words)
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
        impl<const N: usize> $operation for WideBitboard<N> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                WideBitboard(std::array::from_fn(|index| self.0[index].$method(other.0[index])))
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Not for WideBitboard<N> {
    type Output = Self;

    fn not(self) -> Self {
        WideBitboard(self.0.map(|word| !word))
    }
}

impl<const N: usize> Shl<u32> for WideBitboard<N> {
    type Output = Self;

    fn shl(self, by: u32) -> Self {
        let lower = |index: usize| if index > 0 { self.0[index - 1] } else { 0 };
        WideBitboard(std::array::from_fn(|index| self.0[index] << by | lower(index) >> (64 - by)))
    }
}

impl<const N: usize> Shr<u32> for WideBitboard<N> {
    type Output = Self;

    fn shr(self, by: u32) -> Self {
        let higher = |index: usize| if index + 1 < N { self.0[index + 1] } else { 0 };
        WideBitboard(std::array::from_fn(|index| self.0[index] >> by | higher(index) << (64 - by)))
    }
}
