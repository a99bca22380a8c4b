//! k in a row: tic-tac-toe, gomoku, renju and every board between.
//!
//! [`engine`] holds the rules, [`record`] reads and writes games, and [`ai`] chooses moves.

pub mod ai;
mod arena;
mod cli;
mod coach;
pub mod engine;
mod plain;
mod play;
mod player;
mod protocol;
pub mod record;
mod store;
mod text;
#[cfg(feature = "train")]
mod train;
mod tui;

#[doc(hidden)]
pub use cli::{main, pbrain};
