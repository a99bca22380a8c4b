//! Sets of cells as bitboards, generic over the number of 64-bit words.

use std::ops::{BitAnd, BitOr, Sub};

use crate::sys::hashing::scatter;

/// A set of cell numbers below `64 * WORDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cells<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Cells<WORDS> {
    pub const NONE: Self = Cells([0; WORDS]);
    pub const ALL: Self = Cells([u64::MAX; WORDS]);

    #[inline(always)]
    pub fn only(cell: usize) -> Self {
        let mut cells = Self::NONE;
        cells.0[cell / 64 % WORDS] = 1 << (cell % 64);
        cells
    }

    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        self.into_iter().next()
    }

    #[inline(always)]
    pub fn contains(self, cell: usize) -> bool {
        self.0[cell / 64 % WORDS] >> (cell % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    pub fn hash(self, seed: u64) -> u64 {
        self.0.iter().fold(seed, |hash, &word| scatter(hash ^ word))
    }

    /// Returns the set with `by` subtracted from each cell's number. Numbers below zero are lost.
    /// `by` is taken modulo `64 * WORDS`.
    #[inline(always)]
    pub fn shifted_down(self, by: usize) -> Self {
        let (words, bits) = (by / 64 % WORDS, by % 64);
        let word = |at: usize| self.0.get(at + words).copied().unwrap_or(0);
        Self::from_words(|at| word(at) >> bits | word(at + 1) << 1 << (63 - bits))
    }

    /// Returns the set with `by` added to each cell's number. Numbers that do not fit are lost.
    /// `by` is taken modulo `64 * WORDS`.
    #[inline(always)]
    pub fn shifted_up(self, by: usize) -> Self {
        let (words, bits) = (by / 64 % WORDS, by % 64);
        let word = |at: usize| self.0.get(at.wrapping_sub(words)).copied().unwrap_or(0);
        let carried = |at: usize| word(at.wrapping_sub(1)) >> 1 >> (63 - bits);
        Self::from_words(|at| word(at) << bits | carried(at))
    }

    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        let mut cells = Self::NONE;
        for at in 0..WORDS {
            cells.0[at] = word(at);
        }
        cells
    }

    #[inline(always)]
    fn merge(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self::from_words(|at| operation(self.0[at], other.0[at]))
    }
}

impl<const WORDS: usize> Default for Cells<WORDS> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<const WORDS: usize> IntoIterator for Cells<WORDS> {
    type Item = usize;
    type IntoIter = CellIter<WORDS>;

    #[inline(always)]
    fn into_iter(self) -> CellIter<WORDS> {
        CellIter(self.0)
    }
}

pub struct CellIter<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Iterator for CellIter<WORDS> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let (at, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize % 64;
        *word &= *word - 1;
        Some(at * 64 + bit)
    }
}

impl<const WORDS: usize> FromIterator<usize> for Cells<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |all, cell| all | Self::only(cell))
    }
}

impl<const WORDS: usize> FromIterator<Cells<WORDS>> for Cells<WORDS> {
    /// Returns the union of the sets.
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, |all, set| all | set)
    }
}

impl<const WORDS: usize> BitAnd for Cells<WORDS> {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.merge(other, |a, b| a & b)
    }
}

impl<const WORDS: usize> BitOr for Cells<WORDS> {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.merge(other, |a, b| a | b)
    }
}

impl<const WORDS: usize> Sub for Cells<WORDS> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.merge(other, |a, b| a & !b)
    }
}
