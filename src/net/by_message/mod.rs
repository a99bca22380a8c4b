//! A game that two friends send back and forth as a line of text, in any chat.
//!
//! Each line holds the whole game, so either copy can check it against its own. This module does no
//! I/O. `docs/friends.md` describes the line's format.

mod bits;
mod codec;
mod error;
mod frame;
mod game;
mod receiving;
#[cfg(test)]
mod tests;
mod transcript;

pub use error::{LineError, StepError};
pub use frame::appears_in;
pub use game::{MessageGame, STARTER};
pub use transcript::{GameId, Step};
