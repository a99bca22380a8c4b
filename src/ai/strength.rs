//! Every level that can be asked for: the six with names, and the ladder of twenty.

use std::fmt;
use std::str::FromStr;

use super::Level;
use crate::engine::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strength {
    Named(Level),
    /// From 1 to 19. The top of the ladder is `master`.
    Numbered(u8),
}

impl Strength {
    pub const TOP: u8 = 20;
    pub const MASTER: Strength = Strength::Named(Level::Master);

    /// The level with this number, or the nearer end of the ladder.
    pub const fn numbered(number: u8) -> Strength {
        match number {
            0 => Strength::Numbered(1),
            1..Strength::TOP => Strength::Numbered(number),
            _ => Strength::MASTER,
        }
    }

    /// Where it stands on the ladder. For a name that is measured, and differs with the board:
    /// blocking is most of tic-tac-toe, and little of gomoku.
    pub fn place(self, rules: Rules) -> f32 {
        // For three in a row, for four, and for more.
        let by_length = match self {
            Strength::Numbered(number) => return number.into(),
            Strength::Named(Level::Random) => return 0.0,
            Strength::Named(Level::Easy) if rules.has_gravity() => return 3.5,
            Strength::Named(Level::Medium) if rules.has_gravity() => return 8.5,
            Strength::Named(Level::Easy) => [7.5, 2.5, 0.5],
            Strength::Named(Level::Medium) => [9.5, 9.5, 8.5],
            Strength::Named(Level::Hard) => return 10.5,
            Strength::Named(Level::Expert) => return 13.5,
            Strength::Named(Level::Master) => return Strength::TOP.into(),
        };
        by_length[rules.win().clamp(3, 5) - 3]
    }

    /// The next level of the ladder, up for a positive `step` and else down, if there is one.
    pub fn next(self, step: isize, rules: Rules) -> Option<Strength> {
        let place = self.place(rules);
        let number = if step > 0 { place.floor() + 1.0 } else { place.ceil() - 1.0 };
        (1.0..=Strength::TOP.into()).contains(&number).then(|| Strength::numbered(number as u8))
    }

    pub fn all() -> impl Iterator<Item = Strength> {
        (1..Strength::TOP).map(Strength::Numbered).chain(Level::ALL.map(Strength::Named))
    }
}

impl From<Level> for Strength {
    fn from(level: Level) -> Strength {
        Strength::Named(level)
    }
}

/// The word for it in flags and files.
impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Strength::Named(level) => level.fmt(f),
            Strength::Numbered(number) => number.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is 1 to 20, or random, easy, medium, hard, expert or master")]
pub struct ParseStrengthError;

impl FromStr for Strength {
    type Err = ParseStrengthError;

    fn from_str(word: &str) -> Result<Strength, ParseStrengthError> {
        match word.parse() {
            Ok(number @ 1..=Strength::TOP) => Ok(Strength::numbered(number)),
            _ => Level::from_name(word).map(Strength::Named).ok_or(ParseStrengthError),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_reads_back_from_its_word_and_twenty_is_master() {
        for strength in Strength::all() {
            assert_eq!(strength.to_string().parse(), Ok(strength));
        }
        assert_eq!("20".parse(), Ok(Strength::MASTER));
        for word in ["0", "21", "-1", "7.5", "256", ""] {
            assert_eq!(word.parse::<Strength>(), Err(ParseStrengthError));
        }
    }

    #[test]
    fn a_step_from_any_level_lands_on_the_ladder_and_stops_at_its_ends() {
        let rules = Rules::default();
        let next = |word: &str| {
            let strength: Strength = word.parse().unwrap();
            [-1, 1].map(|step| strength.next(step, rules).map(|it| it.place(rules)))
        };
        assert_eq!(next("7"), [Some(6.0), Some(8.0)]);
        assert_eq!(next("random"), [None, Some(1.0)]);
        assert_eq!(next("1"), [None, Some(2.0)]);
        assert_eq!(next("master"), [Some(19.0), None]);
        let medium = Strength::Named(Level::Medium).place(rules);
        assert_eq!(next("medium"), [Some(medium - 0.5), Some(medium + 0.5)]);
    }
}
