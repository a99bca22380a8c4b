//! k in a row: tic-tac-toe, four in a row, gomoku, renju and every board between.
//!
//! [`engine`] holds the rules, [`record`] reads and writes games, and [`ai`] chooses moves.

pub mod ai;
mod arena;
mod cli;
mod clock;
mod coach;
mod computer;
mod contest;
mod draft;
pub mod engine;
mod export;
mod flush;
mod form;
mod link;
mod meeting;
mod opening;
mod paths;
mod plain;
mod play;
mod player;
mod protocol;
pub mod record;
mod stopwatch;
mod store;
mod study;
mod text;
#[cfg(feature = "train")]
mod train;
mod tree;
mod tui;
mod waker;

#[doc(hidden)]
pub use cli::{main, pbrain};
