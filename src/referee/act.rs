//! What participants do, and why the referee may refuse it.

use crate::engine::opening::{Choice, OpeningAction, OpeningError, Task};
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
    /// A step of the opening.
    Opening(Task),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    /// A stone. In an opening, also a fifth move to offer or to keep.
    Place(Point),
    /// Under renju. Two in a row are an agreed draw.
    Pass,
    Choose(Choice),
    /// How many fifth moves are to be offered.
    Declare(usize),
    Resign,
    /// On one's own turn. Where no line can be completed, it needs no answer.
    OfferDraw,
    Answer(bool),
    /// Goes back to before one's last step, clocks and all.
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

impl Act {
    /// What it would be in an opening.
    pub fn deed(self) -> Option<OpeningAction> {
        match self {
            Act::Place(point) => Some(OpeningAction::Point(point)),
            Act::Choose(choice) => Some(OpeningAction::Choose(choice)),
            Act::Declare(count) => Some(OpeningAction::Declare(count)),
            _ => None,
        }
    }
}

impl From<OpeningAction> for Act {
    fn from(deed: OpeningAction) -> Act {
        match deed {
            OpeningAction::Point(point) => Act::Place(point),
            OpeningAction::Choose(choice) => Act::Choose(choice),
            OpeningAction::Declare(count) => Act::Declare(count),
        }
    }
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
    /// The rule is not renju.
    NoPassing,
    /// The game has an opening rule, and its sixth stone is not down yet.
    EarlyPass,
    Opening(OpeningError),
    NothingToUndo,
    NothingToRedo,
}

impl From<IllegalMove> for Refusal {
    fn from(why: IllegalMove) -> Refusal {
        Refusal::Illegal(why)
    }
}

impl From<OpeningError> for Refusal {
    fn from(why: OpeningError) -> Refusal {
        match why {
            OpeningError::Illegal(why) => Refusal::Illegal(why),
            _ => Refusal::Opening(why),
        }
    }
}
