//! The levels of play: six with names, and a ladder numbered from 1 to 20.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::engine::Rules;

/// How well the computer plays. Levels compare by their strength at gomoku, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Any legal point, uniformly.
    Random,
    /// Wins if it can, else blocks, else plays near a stone: on the centre, or else at random.
    Easy,
    /// A short search that overlooks things.
    Medium,
    /// A longer search that overlooks less.
    Hard,
    /// A search with the learnt evaluation, which overlooks nothing.
    Expert,
    /// Full strength, for about a second a move unless limited otherwise.
    Master,
    /// A level from 1 to 19 of the ladder, made by [`Level::numbered`]. Level 20 is `Master`.
    #[non_exhaustive]
    Numbered(u8),
}

impl Level {
    /// The number of the strongest level.
    pub(crate) const TOP: u8 = 20;
    pub(crate) const NAMED: [Level; 6] =
        [Level::Random, Level::Easy, Level::Medium, Level::Hard, Level::Expert, Level::Master];

    /// The word for a named level in flags and files.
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

    /// The level with this number, or the nearer end of the ladder.
    pub const fn numbered(number: u8) -> Level {
        match number {
            0 => Level::Numbered(1),
            1..Level::TOP => Level::Numbered(number),
            _ => Level::Master,
        }
    }

    /// Where it stands on the ladder. For a name that is measured, and differs with the board:
    /// blocking is most of tic-tac-toe, and little of gomoku.
    pub(crate) fn place(self, rules: Rules) -> f32 {
        // For three in a row, for four, and for more.
        let by_length = match self {
            Level::Numbered(number) => return number.into(),
            Level::Random => return 0.0,
            Level::Easy if rules.has_gravity() => return 3.5,
            Level::Medium if rules.has_gravity() => return 8.5,
            Level::Easy => [7.5, 2.5, 0.5],
            Level::Medium => [9.5, 9.5, 8.5],
            Level::Hard => return 10.5,
            Level::Expert => return 13.5,
            Level::Master => return Level::TOP.into(),
        };
        by_length[rules.win().clamp(3, 5) - 3]
    }

    /// The next level of the ladder, up for a positive `step` and else down, if there is one.
    pub(crate) fn next(self, step: isize, rules: Rules) -> Option<Level> {
        let place = self.place(rules);
        let number = if step > 0 { place.floor() + 1.0 } else { place.ceil() - 1.0 };
        (1.0..=Level::TOP.into()).contains(&number).then(|| Level::numbered(number as u8))
    }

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

/// The word for it in flags and files.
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
                .find(|it| it.to_string().eq_ignore_ascii_case(word))
                .ok_or(ParseLevelError),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_reads_back_from_its_word_and_twenty_is_master() {
        for strength in Level::all() {
            assert_eq!(strength.to_string().parse(), Ok(strength));
        }
        assert_eq!("20".parse(), Ok(Level::Master));
        for word in ["0", "21", "-1", "7.5", "256", ""] {
            assert_eq!(word.parse::<Level>(), Err(ParseLevelError));
        }
    }

    #[test]
    fn a_step_from_any_level_lands_on_the_ladder_and_stops_at_its_ends() {
        let rules = Rules::default();
        let next = |word: &str| {
            let strength: Level = word.parse().unwrap();
            [-1, 1].map(|step| strength.next(step, rules).map(|it| it.place(rules)))
        };
        assert_eq!(next("7"), [Some(6.0), Some(8.0)]);
        assert_eq!(next("random"), [None, Some(1.0)]);
        assert_eq!(next("1"), [None, Some(2.0)]);
        assert_eq!(next("master"), [Some(19.0), None]);
        let medium = Level::Medium.place(rules);
        assert_eq!(next("medium"), [Some(medium - 0.5), Some(medium + 0.5)]);
    }
}
