//! The events of a network game that the user is told about.

use crate::net::link::{Invitation, Obstacle};
use crate::net::shared_game::{Denial, Proposal};

/// Something to tell the user about their friend, the connection or a refused action.
#[derive(Debug)]
// RENAME: NetworkNotice
pub enum News {
    /// The friend has connected for the first time.
    // RENAME: Connected
    Met,
    /// The friend has connected again.
    // RENAME: Reconnected
    Back,
    /// The connection was lost.
    // RENAME: Disconnected
    Cut,
    /// The friend has left, and can come back to finish the game.
    Away,
    /// The friend has left for good.
    Gone,
    /// The friend has sent this chat line.
    // RENAME: Chat
    Said(String),
    /// The friend has accepted (true) or declined (false) the user's proposal.
    Answered(Proposal, bool),
    /// The host's code was replaced after too many wrong guesses.
    NewCode(Invitation),
    /// Someone has connected with this other version of the wire format.
    OtherVersion(u8),
    /// The host refuses to let the guest reconnect.
    LockedOut(Obstacle),
    /// The friend's program has sent a message that the protocol does not allow.
    // RENAME: ProtocolViolation
    LogError,
    /// The host's log does not continue the guest's, so the host's game goes into a new file.
    // RENAME: LogsDiffer
    Differs,
    /// The friend has returned log entries that an earlier run of this copy failed to save.
    Restored,
    /// The user's action is not allowed now.
    Denied(Denial),
    /// The user cannot act before the friend has connected.
    // RENAME: NotConnectedYet
    NotYet,
    /// A network game has no redo.
    NoRedo,
    /// The user's chat line is over the length limit.
    // RENAME: ChatTooLong
    TooLong,
    /// The user's chat line was not sent, because the friend is not connected.
    // RENAME: ChatNotSent
    Unheard,
}
