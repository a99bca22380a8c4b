//! The computer player: ask it for a move, or for the exact value of a position.

pub(crate) mod budget;
pub(crate) mod eval;
mod full_search;
mod glance;
pub(crate) mod gravity;
pub(crate) mod hashing;
#[cfg(test)]
mod ladder_tests;
mod level;
mod limits;
mod memory;
pub(crate) mod opening;
pub(crate) mod position;
pub(crate) mod recent_results;
mod score;
pub(crate) mod search;
mod skill;
mod solution;
mod solve;
pub(crate) mod solver;
mod symmetry;
pub(crate) mod tactics;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod thinker;
pub(crate) mod threat;
pub(crate) mod vector;

pub(crate) use full_search::MOST_SOLVABLE_POINTS;
pub use level::{Level, ParseLevelError};
pub use limits::{Limits, Stop};
pub(crate) use score::logistic;
pub use score::{Line, Proof, Score, Value};
pub use solution::Solution;
pub use solve::solve;
pub use thinker::Thinker;
pub(crate) use thinker::{master_limits, nodes_in_a_second};
