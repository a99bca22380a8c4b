//! What participants do, and why the referee may refuse it.

use crate::engine::{IllegalMove, Point, Side};

/// A participant. They keep their seat through a series, whichever colour they hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    First,
    Second,
}

impl Seat {
    pub const BOTH: [Seat; 2] = [Seat::First, Seat::Second];

    pub const fn other(self) -> Seat {
        match self {
            Seat::First => Seat::Second,
            Seat::Second => Seat::First,
        }
    }

    pub const fn index(self) -> usize {
        self as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Move,
    /// Whether to accept a draw.
    Answer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Place(Point),
    Resign,
    /// On one's own turn. Where no line can be completed, it needs no answer.
    OfferDraw,
    Answer(bool),
    /// Goes back to before one's last move, clocks and all.
    TakeBack,
    /// Plays what was taken back again, up to one's next turn.
    Redo,
    /// Loses on time, by a limit other than the clock.
    Flag,
    /// Loses for breaking the rules of a match.
    Forfeit,
    /// Only lets time pass.
    Wait,
}

/// Why an act was refused. The contest is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Illegal(IllegalMove),
    /// It is this side's.
    NotYourTurn(Side),
    /// This side has yet to answer an offer.
    AnswerFirst(Side),
    NoOffer,
    NothingToUndo,
    NothingToRedo,
}

impl From<IllegalMove> for Refusal {
    fn from(why: IllegalMove) -> Refusal {
        Refusal::Illegal(why)
    }
}
