//! What participants can do, and why the referee may refuse an act.

use crate::engine::opening::{Choice, OpeningAction, OpeningError, Task};
use crate::engine::{IllegalMove, Point, Side};

/// Identifies a participant. A participant keeps one seat through a series, whichever colour they
/// hold.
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

/// What the referee is waiting for a participant to decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// Which move to play.
    Move,
    /// Whether to accept a draw offer.
    Answer,
    /// How to perform this step of the opening.
    Opening(Task),
}

/// Something that a participant does, or that happens to a participant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    /// Places a stone. In an opening, this also offers a fifth move or selects an offered move.
    Place(Point),
    /// Passes, if the rule allows passing. Two passes in a row are an agreed draw.
    Pass,
    /// Makes a choice that the opening rule offers, such as swapping colours.
    Choose(Choice),
    /// Declares how many fifth moves will be offered.
    Declare(usize),
    Resign,
    /// Offers a draw on the participant's own turn. If neither side can complete a line, the game
    /// is drawn at once.
    OfferDraw,
    /// Accepts (`true`) or declines (`false`) a draw offer.
    Answer(bool),
    /// Returns to the state before the participant's last move or opening action, including the
    /// clocks.
    TakeBack,
    /// Replays a move or opening action that was taken back. For the only person at the keyboard,
    /// this also replays the opponent's reply.
    Redo,
    /// Loses on time by a limit other than the game's clock, such as a match's limit for one move.
    Flag,
    /// Loses for breaking the rules of a match.
    Forfeit,
    /// Does nothing but let time pass on the running clock.
    Wait,
}

impl Act {
    /// Returns the opening action that this act stands for, or `None` if it cannot be part of an
    /// opening.
    pub fn opening_action(self) -> Option<OpeningAction> {
        match self {
            Act::Place(point) => Some(OpeningAction::Point(point)),
            Act::Choose(choice) => Some(OpeningAction::Choose(choice)),
            Act::Declare(count) => Some(OpeningAction::Declare(count)),
            _ => None,
        }
    }
}

impl From<OpeningAction> for Act {
    fn from(action: OpeningAction) -> Act {
        match action {
            OpeningAction::Point(point) => Act::Place(point),
            OpeningAction::Choose(choice) => Act::Choose(choice),
            OpeningAction::Declare(count) => Act::Declare(count),
        }
    }
}

/// Why the referee refused an act. A refused act leaves the game unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The move is illegal, or the game is over.
    Illegal(IllegalMove),
    /// It is this side's turn to act.
    NotYourTurn(Side),
    /// This side must first answer a draw offer.
    AnswerFirst(Side),
    /// There is no draw offer to answer.
    NoOffer,
    /// The rule does not allow passing.
    NoPassing,
    /// The game has an opening rule, which forbids a pass before the sixth stone.
    EarlyPass,
    /// The act does not fit the current step of the opening.
    Opening(OpeningError),
    NothingToUndo,
    NothingToRedo,
}

impl From<IllegalMove> for Refusal {
    fn from(error: IllegalMove) -> Refusal {
        Refusal::Illegal(error)
    }
}

impl From<OpeningError> for Refusal {
    fn from(error: OpeningError) -> Refusal {
        match error {
            OpeningError::Illegal(error) => Refusal::Illegal(error),
            _ => Refusal::Opening(error),
        }
    }
}
