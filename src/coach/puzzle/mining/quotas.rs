//! How many puzzles of each theme to mine for each board.

use std::sync::LazyLock;

use crate::coach::Theme;
use crate::engine::Rule;

/// The number of puzzles wanted of each theme, in the order of [`Theme::BUILT_IN`].
type ThemeCounts = [usize; Theme::BUILT_IN.len()];

/// A board's width, height, k and rule, and the number of puzzles of each theme wanted for it.
pub type Quota = ((usize, usize, usize, Rule), ThemeCounts);

/// The quotas of every rule, in the order in which the boards are mined.
pub static QUOTAS: LazyLock<Vec<Quota>> = LazyLock::new(|| {
    let boards = |rule| boards_of(rule).iter().map(move |board| (board, rule));
    let mut boards = Vec::from_iter(Rule::ALL.into_iter().flat_map(boards));
    boards.sort_by_key(|(board, _)| board.order);
    let quota = |(&Board { shape: (width, height, win), counts, .. }, rule)| {
        ((width, height, win, rule), counts)
    };
    boards.into_iter().map(quota).collect()
});

/// A board on which puzzles are mined for a rule.
struct Board {
    /// The board's place in the order of mining. All boards draw on one random number generator,
    /// so changing the order changes the puzzles that a seed gives.
    order: usize,
    /// The width, the height and k.
    shape: (usize, usize, usize),
    counts: ThemeCounts,
}

/// Returns the boards on which puzzles are mined for `rule`.
fn boards_of(rule: Rule) -> &'static [Board] {
    match rule {
        Rule::Freestyle => &[
            Board { order: 1, shape: (3, 3, 3), counts: [10, 18, 0, 0, 0, 6, 0, 0, 0, 0] },
            Board { order: 2, shape: (6, 6, 4), counts: [40, 40, 0, 0, 0, 80, 0, 0, 0, 0] },
            Board { order: 3, shape: (9, 9, 5), counts: [40, 50, 70, 60, 60, 100, 24, 0, 0, 0] },
            Board {
                order: 5,
                shape: (15, 15, 5),
                counts: [120, 22, 150, 130, 160, 330, 70, 0, 0, 0],
            },
        ],
        Rule::Exact => {
            &[Board { order: 4, shape: (15, 15, 5), counts: [30, 8, 45, 40, 45, 85, 20, 0, 0, 0] }]
        }
        Rule::Renju => &[Board {
            order: 6,
            shape: (15, 15, 5),
            counts: [66, 0, 80, 18, 90, 190, 9, 128, 0, 0],
        }],
        Rule::Caro => {
            &[Board { order: 8, shape: (15, 15, 5), counts: [1, 0, 30, 18, 25, 44, 0, 0, 0, 0] }]
        }
        Rule::CaroLong => {
            &[Board { order: 9, shape: (15, 15, 5), counts: [1, 0, 52, 8, 13, 44, 0, 0, 0, 0] }]
        }
        Rule::Omok => {
            &[Board { order: 10, shape: (15, 15, 5), counts: [1, 0, 28, 0, 15, 44, 0, 28, 0, 0] }]
        }
        Rule::Gravity => {
            &[Board { order: 7, shape: (7, 6, 4), counts: [150, 110, 0, 0, 0, 0, 0, 0, 170, 150] }]
        }
    }
}
