//! The players and the settings of a match.

use super::schedule::Schedule;
use super::tally::Sprt;
use crate::ai::Limits;
use crate::engine::clock::TimeControl;
use crate::engine::opening::OpeningRule;
use crate::engine::{Game, Rules};
use crate::referee::player::Player;

/// One of the players of a match, with its own settings.
pub struct Entrant {
    /// A printable name that no other entrant has.
    pub name: String,
    /// A level or an engine, never a human.
    pub player: Player,
    pub limits: Limits,
    /// The keys and values of an engine's extra `INFO` lines.
    pub info: Vec<(String, String)>,
}

/// The settings of a match. A match of three or more entrants is also called a tournament.
pub struct Match {
    pub entrants: Vec<Entrant>,
    pub schedule: Schedule,
    pub rules: Rules,
    pub clock: Option<TimeControl>,
    /// The starting positions, one for each round, repeated if they run out. If there are none,
    /// balanced openings are generated.
    pub openings: Vec<Game>,
    /// The opening rule, if any, under which the players open each game themselves.
    pub opening_rule: Option<OpeningRule>,
    /// The sequential test that may end a match of two entrants early.
    pub sprt: Option<Sprt>,
    /// How many games run at once.
    pub parallel: usize,
    pub seed: u64,
}

impl Match {
    pub fn is_tournament(&self) -> bool {
        self.entrants.len() > 2
    }
}

/// Returns the names, with 1, 2 and so on added to those that occur more than once.
pub fn distinct_names(names: &[String]) -> Vec<String> {
    let mut distinct = Vec::new();
    for name in names {
        let is_shared = names.iter().filter(|other| *other == name).count() > 1;
        let numbered = (1..).map(|number| format!("{name} {number}"));
        let mut free = numbered.filter(|it| !names.contains(it) && !distinct.contains(it));
        let chosen = free.next().filter(|_| is_shared).unwrap_or_else(|| name.clone());
        distinct.push(chosen);
    }
    distinct
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_names_get_numbers_that_no_other_name_has() {
        let names = ["a", "b", "a", "a 2", "a"].map(String::from);
        assert_eq!(distinct_names(&names), ["a 1", "b", "a 3", "a 2", "a 4"]);
    }
}
