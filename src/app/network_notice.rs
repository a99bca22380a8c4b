//! The events of a network game that the user is told about.

use std::net::SocketAddr;

use crate::net::link::{Invitation, LinkError};
use crate::net::router::RouterError;
use crate::net::shared_game::{ActionError, Proposal};

/// Something to tell the user about their friend, the connection or a refused action.
#[derive(Debug)]
pub enum NetworkNotice {
    /// The friend has connected for the first time.
    Connected,
    /// The friend has connected again.
    Reconnected,
    /// The connection was lost.
    Disconnected,
    /// The friend has left, and can come back to finish the game.
    Away,
    /// The friend has left for good.
    Gone,
    /// The friend has sent this chat line.
    Chat(String),
    /// The friend has accepted (true) or declined (false) the user's proposal.
    Answered(Proposal, bool),
    /// The host's code was replaced after too many wrong guesses.
    NewCode(Invitation),
    /// The router now forwards this public address to the host, or has failed to.
    Router(Result<SocketAddr, RouterError>),
    /// Someone has connected with another version of the wire format. The value is their version.
    OtherVersion(u8),
    /// The host refuses to let the guest reconnect.
    LockedOut(LinkError),
    /// The friend's program has sent a message that the protocol does not allow.
    ProtocolViolation,
    /// The host's log does not continue the guest's, so the host's game goes into a new file.
    LogsDiffer,
    /// The friend has returned log entries that an earlier run of this copy failed to save.
    Restored,
    /// The user's action is not allowed now.
    Denied(ActionError),
    /// The user cannot act before the friend has connected.
    NotConnectedYet,
    /// A network game has no redo.
    NoRedo,
    /// The user's chat line is over the length limit.
    ChatTooLong,
    /// The user's chat line was not sent, because the friend is not connected.
    ChatNotSent,
}
