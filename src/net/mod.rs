//! Playing a friend at another computer.
//!
//! [`link`] is the encrypted connection, and [`router`] lets a guest in from the internet.
//! [`shared_game`] is the log of actions that the host and the guest both replay. [`by_message`] is
//! a game that needs no connection, because the players send it to each other as a line of text.

pub mod by_message;
pub mod link;
pub mod router;
pub mod shared_game;
