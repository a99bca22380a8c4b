//! Filters for puzzles, and the choice of the daily puzzle.

use std::sync::LazyLock;

use jiff::civil::Date;

use super::{Puzzle, Theme, puzzles};
use crate::coach::family;
use crate::engine::{Rule, Rules};
use crate::record::Overrides;

/// Whether a puzzle is in the easiest, the middle or the hardest third of its theme, by rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

    /// Returns the word for the difficulty in flags and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Difficulty::Easy => "easy",
            Difficulty::Medium => "medium",
            Difficulty::Hard => "hard",
        }
    }

    /// Returns a puzzle's difficulty, compared with the built-in puzzles of its theme.
    pub fn of(puzzle: &Puzzle) -> Difficulty {
        static RATINGS: LazyLock<[Vec<u32>; Theme::BUILT_IN.len()]> = LazyLock::new(|| {
            let of_theme = |theme| puzzles().iter().filter(move |it| it.theme == theme);
            Theme::BUILT_IN.map(|theme| of_theme(theme).map(|it| it.rating).collect())
        });
        let theme_index =
            Theme::BUILT_IN.iter().position(|&theme| theme == puzzle.theme.built_in());
        let ratings = &RATINGS[theme_index.unwrap_or(0)];
        let easier = ratings.partition_point(|&rating| rating < puzzle.rating);
        Difficulty::ALL[3 * easier / (ratings.len() + 1)]
    }
}

/// A filter for puzzles. The default filter accepts every puzzle, except the built-in ones of a
/// rule that is kept apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub theme: Option<Theme>,
    /// The board size, k and rule that a puzzle must have, where these are given.
    pub board: Overrides,
    pub difficulty: Option<Difficulty>,
}

impl Selection {
    /// Adapts the filter to a person who plays under `rules`. If that game has puzzles of its
    /// own, the filter selects them, and drops a difficulty or a theme that none of them has.
    pub fn suited_to(self, rules: Rules) -> Selection {
        let board = match (family::of(rules).puzzle_board(), rules.rule()) {
            (Some(board), _) => board.into(),
            (None, rule) if is_kept_apart(rule) => {
                Overrides { rule: Some(rule), ..Overrides::default() }
            }
            (None, _) => return self,
        };
        let on_board = Selection { board, ..self };
        [on_board, Selection { difficulty: None, ..on_board }]
            .into_iter()
            .find(|selection| puzzles().iter().any(|it| selection.accepts(it)))
            .unwrap_or(Selection { theme: None, ..on_board })
    }

    /// Returns whether a puzzle passes the filter. A puzzle from the person's own game counts as
    /// having the most similar built-in theme.
    pub fn accepts(&self, puzzle: &Puzzle) -> bool {
        let (rules, Overrides { size, win, rule, .. }) = (puzzle.game.rules(), self.board);
        self.theme.is_none_or(|theme| theme == puzzle.theme.built_in())
            && size.is_none_or(|size| size == (rules.width(), rules.height()))
            && win.is_none_or(|win| win == rules.win())
            && rule.map_or(puzzle.theme.is_own() || !is_kept_apart(rules.rule()), |it| {
                it == rules.rule()
            })
            && self.difficulty.is_none_or(|difficulty| difficulty == Difficulty::of(puzzle))
    }
}

/// Returns whether the built-in puzzles of `rule` are only for those who ask for the rule or play
/// it. They look like gomoku, so they would mislead a person who has not met the rule.
fn is_kept_apart(rule: Rule) -> bool {
    match rule {
        Rule::Freestyle | Rule::Exact | Rule::Renju | Rule::Gravity => false,
        Rule::Caro | Rule::CaroLong | Rule::Omok => true,
    }
}

/// The maximum rating of a daily puzzle.
const MAX_DAILY_RATING: u32 = 1400;

/// Returns the day's puzzle, which is the same for everyone: a gomoku puzzle that is not among the
/// hardest. No puzzle repeats until all of them have been used.
pub fn daily(day: Date) -> &'static Puzzle {
    let suits = |it: &&Puzzle| it.game.rules() == Rules::GOMOKU && it.rating <= MAX_DAILY_RATING;
    let mut choices = Vec::from_iter(puzzles().iter().filter(suits));
    // An id is a hash, so sorting by id shuffles the puzzles.
    choices.sort_by_key(|puzzle| &puzzle.id);
    let days = day.duration_since(Date::MIN).as_hours() / 24;
    choices[days as usize % choices.len()]
}
