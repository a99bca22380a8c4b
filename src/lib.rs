//! k in a row: tic-tac-toe, four in a row, gomoku, renju, caro, omok and every board between.
//!
//! [`engine`] holds the rules, [`record`] reads and writes games, and [`ai`] chooses moves.

pub mod ai;
mod app;
mod cli;
mod coach;
pub mod engine;
mod gomocup;
mod net;
mod picture;
mod proof;
pub mod record;
mod referee;
mod store;
mod sys;
#[cfg(feature = "train")]
mod train;
mod ui;

#[doc(hidden)]
pub use cli::{main, pbrain};
