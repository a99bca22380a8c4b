//! The engine's side of the protocol, which calls an engine a "brain". `serve` reads lines,
//! `command` parses them, and `dispatch` applies each command to the `Brain` in `state`.

mod command;
mod dispatch;
mod info;
mod opening;
mod play;
mod serve;
mod state;
mod stones;
#[cfg(test)]
mod tests;
mod yixin;

pub use serve::serve;
