//! The events that a session reports to the user.

use super::NetworkNotice;
use crate::app::computer::{DeclineReason, EngineFailure};
use crate::engine::Side;
use crate::net::by_message::{LineError, StepError};
use crate::referee::Refusal;
use crate::referee::player::Player;
use crate::store::StoreError;

/// Something to tell the user. The front end puts it into words, in the user's language.
#[derive(Debug)]
pub enum Notice {
    /// The referee has refused the user's act.
    Refused(Refusal),
    /// This side declined a draw; a computer gives its reason.
    Declined(Side, Option<DeclineReason>),
    EngineFailed(Player, EngineFailure),
    /// A saved game names an engine that the user has not configured, so `master` plays this side.
    Substituted(Side),
    /// An event in the network game with this friend.
    Friend(Player, NetworkNotice),
    Message(MessageNotice),
    Store(StoreError),
}

/// Something to tell the user about a game by message.
#[derive(Clone, Copy, Debug)]
pub enum MessageNotice {
    LineRefused(LineError),
    StepRefused(StepError),
    /// The user has taken back a finished turn, so the line that they were shown is void.
    LineWithdrawn,
    /// Another window has played in this game, and the board now shows what it did.
    ChangedElsewhere,
}
