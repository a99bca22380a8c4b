//! An encrypted connection between a host and a guest, which reconnects after it is lost.
//!
//! It knows nothing about games beyond the format of its messages. `docs/network.md` describes the
//! wire format.

mod access;
mod address;
mod code;
mod connection;
mod dialer;
mod error;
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

pub use access::MOST_GUESSES;
pub use address::Address;
pub use code::{Code, Token};
pub use connection::{Connection, Cut};
pub use dialer::Dialer;
pub use error::Obstacle;
pub use handshake::VERSION;
pub use invitation::Invitation;
pub use listener::{Applicant, Arrival, Listener};
pub use message::{LONGEST_CHAT, LONGEST_NAME, Message, Welcome};
