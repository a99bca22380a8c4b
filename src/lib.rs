//! k in a row: tic-tac-toe, gomoku, renju and every board between.
//!
//! [`engine`] holds the rules, [`record`] reads and writes games, and [`ai`] chooses moves.

pub mod ai;
mod arena;
mod cli;
pub mod engine;
mod plain {
    pub mod board;
}
mod player;
mod protocol;
pub mod record;
mod text;

#[doc(hidden)]
pub use cli::{main, pbrain};
