//! Playing a friend over the network.
//!
//! [`link`] is the encrypted connection. [`shared_game`] is the log of actions that both copies of
//! the program replay; it does no I/O.

pub mod link;
pub mod shared_game;
