//! The actions that a player can take during an opening, and their text form.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::{Point, Side};

/// A player's decision at a step where the colours may be swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    /// The player takes the other colour.
    Swap,
    /// The player keeps the current colour.
    Stay,
    /// In Swap2, the player places two more stones and lets the opponent choose a colour.
    Add,
    /// In Taraguchi-10, the player keeps X and offers ten fifth moves.
    Offer,
}

impl Choice {
    pub const ALL: [Choice; 4] = [Choice::Swap, Choice::Stay, Choice::Add, Choice::Offer];

    /// Returns the word for the choice in typed input and in files.
    pub const fn name(self) -> &'static str {
        match self {
            Choice::Swap => "swap",
            Choice::Stay => "stay",
            Choice::Add => "add",
            Choice::Offer => "offer",
        }
    }

    /// Returns the choice by which the player who has colour `held` ends up with colour `wanted`.
    pub fn taking(wanted: Side, held: Side) -> Choice {
        if wanted == held { Choice::Stay } else { Choice::Swap }
    }
}

/// One action by a player during an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OpeningAction {
    /// The player places a stone, offers a fifth move, or selects one of the offered moves.
    Point(Point),
    Choose(Choice),
    /// The player declares how many fifth moves must be offered.
    Declare(usize),
}

impl OpeningAction {
    /// Parses a choice's name, a point or a number.
    pub fn parse(word: &str) -> Option<OpeningAction> {
        let choice = Choice::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(word));
        let point = || word.parse().ok().map(OpeningAction::Point);
        choice
            .map(OpeningAction::Choose)
            .or_else(point)
            .or_else(|| word.parse().ok().map(OpeningAction::Declare))
    }

    pub fn point(self) -> Option<Point> {
        if let OpeningAction::Point(point) = self { Some(point) } else { None }
    }
}

impl fmt::Display for OpeningAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            OpeningAction::Point(point) => point.fmt(f),
            OpeningAction::Choose(choice) => f.pad(choice.name()),
            OpeningAction::Declare(count) => count.fmt(f),
        }
    }
}
