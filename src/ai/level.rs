//! The levels of play: six with names, and a ladder numbered from 1 to 20.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use super::dispatch::family_of;
use crate::engine::Rules;

/// How well the computer plays. Levels compare by their strength at gomoku, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Plays any legal point with equal probability.
    Random,
    /// Wins at once if it can, or else blocks an immediate loss. Otherwise it plays near a stone:
    /// on the centre if that is near, and else at random.
    Easy,
    /// Makes a short search, and often overlooks something.
    Medium,
    /// Makes a longer search, and overlooks less than medium.
    Hard,
    /// Searches with the neural network where the rules have one, and overlooks nothing on purpose.
    Expert,
    /// Plays at full strength, for about a second a move unless the limits say otherwise.
    Master,
    /// A level from 1 to 19 of the ladder, made by [`Level::numbered`]. Level 20 is `Master`.
    #[non_exhaustive]
    Numbered(u8),
}

impl Level {
    /// The number of the strongest level.
    pub(crate) const TOP: u8 = 20;
    /// The levels that have names, weakest first.
    pub(crate) const NAMED: [Level; 6] =
        [Level::Random, Level::Easy, Level::Medium, Level::Hard, Level::Expert, Level::Master];

    /// Returns the word for a named level in flags and files, or `None` for a numbered level.
    pub(crate) const fn name(self) -> Option<&'static str> {
        Some(match self {
            Level::Random => "random",
            Level::Easy => "easy",
            Level::Medium => "medium",
            Level::Hard => "hard",
            Level::Expert => "expert",
            Level::Master => "master",
            Level::Numbered(_) => return None,
        })
    }

    /// Returns the level with this number, from 1 to 20. A number outside that range gives the
    /// nearer end of the ladder.
    ///
    /// ```
    /// use inarow::ai::{Level, Limits, Stop, Thinker};
    /// use inarow::engine::{Game, Rules};
    ///
    /// let level = Level::numbered(7);
    /// assert!(Level::Easy < level && level < Level::Medium);
    /// assert_eq!(Level::numbered(20), Level::Master);
    ///
    /// let game = Game::new(Rules::default());
    /// let line = Thinker::new(1).choose(&game, level, &Limits::default(), &Stop::default());
    /// assert!(line.is_some_and(|line| game.check(line.point).is_ok()));
    /// ```
    pub const fn numbered(number: u8) -> Level {
        match number {
            0 => Level::Numbered(1),
            1..Level::TOP => Level::Numbered(number),
            _ => Level::Master,
        }
    }

    /// Returns the level's place on the ladder, from 0 to 20. A named level's place is measured,
    /// and can depend on the board.
    pub(crate) fn place(self, rules: Rules) -> f32 {
        match self {
            Level::Numbered(number) => number.into(),
            Level::Random => 0.0,
            Level::Easy => family_of(rules).named_levels(rules).easy_place,
            Level::Medium => family_of(rules).named_levels(rules).medium_place,
            Level::Hard => 10.5,
            Level::Expert => 13.5,
            Level::Master => Level::TOP.into(),
        }
    }

    /// Returns the number of the highest numbered level that is no stronger than this one, or 1.
    pub(crate) fn number(self, rules: Rules) -> u8 {
        self.place(rules).max(1.0) as u8
    }

    /// Returns the nearest numbered level above this level if `step` is positive, and else the
    /// nearest below. Returns `None` beyond the ends of the ladder.
    pub(crate) fn next(self, step: isize, rules: Rules) -> Option<Level> {
        let place = self.place(rules);
        let number = if step > 0 { place.floor() + 1.0 } else { place.ceil() - 1.0 };
        (1.0..=Level::TOP.into()).contains(&number).then(|| Level::numbered(number as u8))
    }

    /// Returns every level: 1 to 19, and then the named levels.
    pub(crate) fn all() -> impl Iterator<Item = Level> {
        (1..Level::TOP).map(Level::Numbered).chain(Level::NAMED)
    }
}

impl Ord for Level {
    fn cmp(&self, other: &Level) -> Ordering {
        self.place(Rules::GOMOKU).total_cmp(&other.place(Rules::GOMOKU))
    }
}

impl PartialOrd for Level {
    fn partial_cmp(&self, other: &Level) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Writes the level's number or name, as in flags and files.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Level::Numbered(number) => number.fmt(f),
            _ => f.pad(self.name().unwrap_or_default()),
        }
    }
}

/// The error for a word that names no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is 1 to 20, or random, easy, medium, hard, expert or master")]
pub struct ParseLevelError;

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(word: &str) -> Result<Level, ParseLevelError> {
        match word.parse() {
            Ok(number @ 1..=Level::TOP) => Ok(Level::numbered(number)),
            _ => Level::NAMED
                .into_iter()
                .find(|it| it.name().is_some_and(|name| name.eq_ignore_ascii_case(word)))
                .ok_or(ParseLevelError),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_parses_from_its_word_and_twenty_is_master() {
        for level in Level::all() {
            assert_eq!(level.to_string().parse(), Ok(level));
        }
        assert_eq!("20".parse(), Ok(Level::Master));
        for word in ["0", "21", "-1", "7.5", "256", ""] {
            assert_eq!(word.parse::<Level>(), Err(ParseLevelError));
        }
    }

    #[test]
    fn levels_order_by_strength_and_only_equal_levels_tie() {
        assert!(Level::NAMED.is_sorted_by(|lower, higher| lower < higher));
        assert!((1..=Level::TOP).map(Level::numbered).is_sorted_by(|lower, higher| lower < higher));
        let mixed = ["easy", "1", "8", "medium", "9", "10", "hard", "11", "13", "expert", "14"];
        assert!(mixed.map(|word| word.parse::<Level>().unwrap()).is_sorted());
        for (a, b) in Level::all().flat_map(|a| Level::all().map(move |b| (a, b))) {
            assert_eq!(a.cmp(&b).is_eq(), a == b, "{a} and {b}");
        }
        assert_eq!([0, 21].map(Level::numbered), [Level::numbered(1), Level::Master]);
    }

    #[test]
    fn a_step_from_any_level_lands_on_the_ladder_and_stops_at_its_ends() {
        let rules = Rules::default();
        let next = |word: &str| {
            let level: Level = word.parse().unwrap();
            [-1, 1].map(|step| level.next(step, rules).map(|it| it.place(rules)))
        };
        assert_eq!(next("7"), [Some(6.0), Some(8.0)]);
        assert_eq!(next("random"), [None, Some(1.0)]);
        assert_eq!(next("1"), [None, Some(2.0)]);
        assert_eq!(next("master"), [Some(19.0), None]);
        let medium = Level::Medium.place(rules);
        assert_eq!(next("medium"), [Some(medium - 0.5), Some(medium + 0.5)]);
    }
}
