//! Playing a friend over the network.
//!
//! [`link`] is the encrypted connection. [`shared_game`] is the log of actions that the host and
//! the guest both replay; it does no I/O. [`router`] lets a guest in from the internet.

pub mod link;
pub mod router;
pub mod shared_game;
