//! What a player does in an opening, and why it may be refused.

use std::fmt;

use super::Task;
use crate::engine::{IllegalMove, Point, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Takes the other colour.
    Swap,
    Stay,
    /// Swap2: places two more stones, and hands the choice back.
    Add,
    /// Taraguchi-10: keeps X, and offers ten fifth moves.
    Offer,
}

impl Choice {
    pub const ALL: [Choice; 4] = [Choice::Swap, Choice::Stay, Choice::Add, Choice::Offer];

    /// The word that is typed for it, and that files have.
    pub const fn name(self) -> &'static str {
        match self {
            Choice::Swap => "swap",
            Choice::Stay => "stay",
            Choice::Add => "add",
            Choice::Offer => "offer",
        }
    }

    /// The choice that leaves the holder of one colour with the `wanted` one.
    pub fn taking(wanted: Side, held: Side) -> Choice {
        if wanted == held { Choice::Stay } else { Choice::Swap }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningAction {
    /// A stone, an offered fifth move, or the offer to keep.
    Point(Point),
    Choose(Choice),
    Declare(usize),
}

impl OpeningAction {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningError {
    Illegal(IllegalMove),
    /// This is what has to be done.
    NotDue(Task),
    /// Of the central square with this side.
    Outside(Point, usize),
    /// As the second, which has been offered.
    SameShape(Point, Point),
    NotOffered(Point),
    /// No opening is under way.
    Over,
}

impl From<IllegalMove> for OpeningError {
    fn from(why: IllegalMove) -> OpeningError {
        OpeningError::Illegal(why)
    }
}
