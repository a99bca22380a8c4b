//! The family of games in which a stone goes on any free point: tic-tac-toe, gomoku and renju.
//!
//! `position` is the board, and `eval` estimates its value. Three searches work on that board: the
//! alpha-beta `search`, the `threat_search` for VCF and VCT, and the proof-number `solver`.
//! `full_search` combines them to choose moves, and `solve` to prove a value.

pub mod eval;
mod family;
mod full_search;
mod handicap;
mod levels;
mod memory;
pub mod position;
mod proof_board;
pub mod search;
mod solve;
pub mod solver;
#[cfg(test)]
mod soundness_tests;
mod symmetry;
pub mod threat;
pub mod threat_search;

pub use family::Free;
#[cfg(feature = "train")]
pub use family::FreeEngine;
pub use full_search::MAX_SOLVABLE_POINTS;
