use crate::net::link::{Invitation, Obstacle};
use crate::net::shared_game::{Denial, Proposal};

/// Something to tell the person about their friend or the link.
#[derive(Debug)]
pub enum News {
    Met,
    Back,
    Cut,
    Away,
    Gone,
    Said(String),
    /// The friend has agreed to the person's proposal, or not.
    Answered(Proposal, bool),
    NewCode(Invitation),
    /// Someone has called with this other version of the format.
    OtherVersion(u8),
    /// The host will not have the guest back.
    LockedOut(Obstacle),
    LogError,
    /// The host's log is not the one that was kept here, so its game goes into a file of its own.
    Differs,
    /// The friend has given back lines that an earlier run could not save.
    Restored,
    // Why the person cannot do what they tried.
    Denied(Denial),
    NotYet,
    NoRedo,
    TooLong,
    Unheard,
}
