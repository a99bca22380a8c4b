//! The errors of setting up a link.

use std::io;
use std::net::SocketAddr;

use super::address::{Address, NotAnAddress};

/// Why a link could not be set up.
#[derive(Debug)]
pub enum LinkError {
    NotAnAddress(String),
    NotACode(String),
    /// The host name could not be resolved.
    UnknownName(Address),
    /// The computer answers, but nothing listens on the port.
    NoHost(Address),
    /// The computer does not answer at all.
    Unreachable(Address),
    /// A program other than inarow answers at the address.
    NotInarow(Address),
    /// The host speaks this other version of the wire format.
    OtherVersion(u8),
    WrongCode,
    /// The game already has a connected guest.
    Full,
    /// The code has already admitted another guest, and the host keeps the seat for that guest.
    Refused,
    /// The code has already admitted another guest, and the host did not answer the request to
    /// join.
    Unanswered,
    /// The connection ended before the guest had joined.
    Interrupted(Address),
    /// The host knew the code, but then sent messages that do not form a valid game.
    InvalidGame,
    PortInUse(SocketAddr),
    CannotListen(SocketAddr, io::Error),
}

impl From<NotAnAddress> for LinkError {
    fn from(NotAnAddress(text): NotAnAddress) -> LinkError {
        LinkError::NotAnAddress(text)
    }
}
