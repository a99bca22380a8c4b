//! Why a line or a step of a game by message is refused. A refusal changes nothing.

use crate::referee::Refusal;

/// Why a pasted line is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineError {
    /// The text is too short to hold a line.
    TooShort,
    /// The text is a host's invitation to a network game.
    Invitation,
    /// No part of the text has a right checksum.
    Damaged,
    /// A later release wrote the line, in a format or for a rule that this one lacks.
    Newer,
    /// The checksum is right, but the game breaks the rules.
    Illegal,
    /// The text has the lines of several games.
    SeveralGames,
    /// The user sent this line.
    Own,
    /// The user's copy has gone beyond this line.
    Old,
    /// The line's earlier moves or its rules are not those of the user's copy.
    Changed,
    /// The line has moves in the user's name that their copy lacks.
    Ahead,
}

/// Why the user's step is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepError {
    Refused(Refusal),
    /// It is the friend's turn. Even a resignation must wait, or two lines could cross.
    FriendsTurn,
    /// A draw is offered before the first move.
    OfferTooEarly,
    /// The user has already offered a draw with this move.
    AlreadyOffered,
    /// The game has so many steps that it takes no more draw offers.
    TooManyOffers,
    /// The user has made no step that they have not sent.
    NothingUnsent,
}

impl From<Refusal> for StepError {
    fn from(refusal: Refusal) -> StepError {
        StepError::Refused(refusal)
    }
}
