//! k in a row: tic-tac-toe, gomoku, renju and every board between.
//!
//! [`engine`] holds the rules and [`ai`] chooses moves.

pub mod ai;
pub mod engine;
mod text;
