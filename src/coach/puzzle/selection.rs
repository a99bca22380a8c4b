//! Choosing among the puzzles.

use std::sync::LazyLock;

use jiff::civil::Date;

use super::{Puzzle, Theme, puzzles};
use crate::coach::family;
use crate::engine::Rules;
use crate::record::Overrides;

/// Each is a third of a theme's puzzles, by rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

    /// The word in flags and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Difficulty::Easy => "easy",
            Difficulty::Medium => "medium",
            Difficulty::Hard => "hard",
        }
    }

    pub fn of(puzzle: &Puzzle) -> Difficulty {
        static RATINGS: LazyLock<[Vec<u32>; Theme::BUILT_IN.len()]> = LazyLock::new(|| {
            let of_theme = |theme| puzzles().iter().filter(move |it| it.theme == theme);
            Theme::BUILT_IN.map(|theme| of_theme(theme).map(|it| it.rating).collect())
        });
        let peers = Theme::BUILT_IN.iter().position(|&theme| theme == puzzle.theme.built_in());
        let ratings = &RATINGS[peers.unwrap_or(0)];
        let easier = ratings.partition_point(|&rating| rating < puzzle.rating);
        Difficulty::ALL[3 * easier / (ratings.len() + 1)]
    }
}

/// What a person asks for. The default is any puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub theme: Option<Theme>,
    pub board: Overrides,
    pub difficulty: Option<Difficulty>,
}

impl Selection {
    /// Someone whose game has gravity gets its puzzles, of any theme unless they want defences.
    pub fn suited_to(self, rules: Rules) -> Selection {
        let theme = self.theme.filter(|theme| theme.is_defence());
        match family::of(rules).puzzle_board() {
            Some(board) => Selection { theme, board: board.into(), ..self },
            None => self,
        }
    }

    /// The person's own puzzles count under the theme that they are most like.
    pub fn admits(&self, puzzle: &Puzzle) -> bool {
        let (rules, Overrides { size, win, rule, .. }) = (puzzle.game.rules(), self.board);
        self.theme.is_none_or(|theme| theme == puzzle.theme.built_in())
            && size.is_none_or(|size| size == (rules.width(), rules.height()))
            && win.is_none_or(|win| win == rules.win())
            && rule.is_none_or(|rule| rule == rules.rule())
            && self.difficulty.is_none_or(|difficulty| difficulty == Difficulty::of(puzzle))
    }
}

const HARDEST_DAILY: u32 = 1400;

/// The same for everyone on a day: gomoku, and not among the hardest. None repeats until all have come.
pub fn daily(day: Date) -> &'static Puzzle {
    let suits = |it: &&Puzzle| it.game.rules() == Rules::GOMOKU && it.rating <= HARDEST_DAILY;
    let mut choices = Vec::from_iter(puzzles().iter().filter(suits));
    // An id is a hash, so this shuffles them.
    choices.sort_by_key(|puzzle| &puzzle.id);
    let days = day.duration_since(Date::MIN).as_hours() / 24;
    choices[days as usize % choices.len()]
}
