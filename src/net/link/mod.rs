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

pub use access::MAX_GUESSES;
pub use address::Address;
pub use code::{Code, Token};
pub use connection::{Connection, Disconnect};
pub use dialer::Dialer;
pub use error::LinkError;
pub use handshake::VERSION;
pub use invitation::Invitation;
pub use listener::{Applicant, Listener, ListenerEvent};
pub use message::{MAX_CHAT_CHARS, MAX_NAME_CHARS, Message, Welcome};
