//! The family of games in which a stone falls to the bottom of its column, such as four in a row.
//!
//! It has its own search and solver, because those for free placement assume that any free point
//! can be played and that a move never hurts the side that makes it. Neither holds here.

mod bitboard;
mod book;
#[cfg(any(test, feature = "train"))]
mod book_builder;
mod entry;
mod eval;
mod family;
mod follow_up;
mod full_search;
mod layout;
mod levels;
mod node;
mod null_window;
mod order;
mod proof_board;
mod score;
mod search;
mod solver;
mod table;
#[cfg(test)]
mod tests;

#[cfg(feature = "train")]
pub use book_builder::make_book;
pub(super) use family::Gravity;
