//! A private connection between two copies of the program, which mends itself when it is cut.
//!
//! It knows nothing of games but the form of its messages. `docs/network.md` has the wire format.

mod address;
mod code;
mod connection;
mod dialer;
mod door;
mod frame;
mod handshake;
mod invitation;
mod listener;
mod message;
pub mod seal;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use std::io;
use std::net::SocketAddr;

pub use address::Address;
pub use code::{Code, Token};
pub use connection::{Connection, Cut};
pub use dialer::Dialer;
pub use door::MOST_GUESSES;
pub use invitation::Invitation;
pub use listener::{Applicant, Arrival, Listener};
pub use message::{LONGEST_CHAT, LONGEST_NAME, Message, Welcome};

use crate::sys::waker::Waker;

/// Why there is no link.
#[derive(Debug)]
pub enum Obstacle {
    NotAnAddress(String),
    NotACode(String),
    /// No computer has that name.
    UnknownName(Address),
    /// The computer is there, and nothing listens on the port.
    NoHost(Address),
    /// Nothing answers at all.
    Unreachable(Address),
    /// What answers is not this program.
    Stranger(Address),
    /// The version of the wire format that the host speaks.
    OtherVersion(u8),
    WrongCode,
    Full,
    /// The code has admitted someone else, and the host keeps the seat for them.
    Refused,
    /// The same, and the host has not said whether to keep it.
    Unanswered,
    /// The connection ended before it was of any use.
    Interrupted(Address),
    /// The host had the code, and then sent what makes no game.
    Senseless,
    PortInUse(SocketAddr),
    CannotListen(SocketAddr, io::Error),
}

pub const VERSION: u8 = 2;
