//! How many puzzles of each theme to mine for each board.

use crate::coach::Theme;
use crate::engine::Rule;

/// A board's width, height, k and rule, and how many puzzles of each of [`Theme::BUILT_IN`] it should have.
pub type Quota = ((usize, usize, usize, Rule), [usize; Theme::BUILT_IN.len()]);

pub const QUOTAS: [Quota; 7] = [
    ((3, 3, 3, Rule::Freestyle), [10, 18, 0, 0, 0, 6, 0, 0, 0, 0]),
    ((6, 6, 4, Rule::Freestyle), [12, 12, 0, 0, 0, 33, 0, 0, 0, 0]),
    ((9, 9, 5, Rule::Freestyle), [20, 12, 12, 9, 6, 13, 3, 0, 0, 0]),
    ((15, 15, 5, Rule::Exact), [30, 6, 9, 9, 6, 21, 9, 0, 0, 0]),
    ((15, 15, 5, Rule::Freestyle), [91, 11, 36, 30, 28, 149, 26, 0, 0, 0]),
    ((15, 15, 5, Rule::Renju), [66, 0, 15, 4, 15, 60, 6, 40, 0, 0]),
    ((7, 6, 4, Rule::Gravity), [30, 6, 0, 0, 0, 0, 0, 0, 54, 44]),
];
