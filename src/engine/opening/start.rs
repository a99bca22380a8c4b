//! The ways to start a game other than by free play from the empty board.

use std::fmt;

use super::{NamedOpening, OpeningRule};
use crate::engine::Rules;

/// How a game starts. It displays as its word in flags and files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// The players follow a tournament opening rule.
    Rule(OpeningRule),
    /// The game starts from the three stones of a named opening, for practice.
    Named(NamedOpening),
}

impl Start {
    pub fn all() -> impl Iterator<Item = Start> {
        OpeningRule::ALL.into_iter().map(Start::Rule).chain(NamedOpening::all().map(Start::Named))
    }

    pub fn from_name(name: &str) -> Option<Start> {
        let rule = OpeningRule::from_name(name).map(Start::Rule);
        rule.or_else(|| NamedOpening::from_name(name).map(Start::Named))
    }

    /// Returns whether a game under `rules` can start in this way.
    pub fn suits(self, rules: Rules) -> bool {
        match self {
            Start::Rule(rule) => rule.suits(rules),
            Start::Named(_) => NamedOpening::apply_to(rules),
        }
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Start::Rule(rule) => f.pad(rule.name()),
            Start::Named(named) => named.fmt(f),
        }
    }
}
