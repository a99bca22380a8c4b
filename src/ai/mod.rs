//! The computer player: ask it for a move, for the best lines, or for the exact value of a
//! position.
//!
//! [`Thinker`] plays at any [`Level`] and analyses, and [`solve()`] proves values.

// There are two families of games, each with a search and a solver of its own: `free`, where a
// stone goes on any free point, and `gravity`. `family` says what a family must provide,
// `dispatch` chooses the family of a game, and `assumptions` lists the proof shortcuts that each
// rule opts into. The other files serve both families.

mod assumptions;
mod attack;
pub(crate) mod budget;
mod dispatch;
mod family;
mod free;
mod glance;
pub(crate) mod gravity;
mod hash_table;
#[cfg(test)]
mod ladder_tests;
mod level;
mod limits;
mod line_request;
pub(crate) mod opening;
pub(crate) mod prover;
pub(crate) mod rating;
pub(crate) mod recent_results;
mod score;
mod skill;
mod solution;
mod solve;
pub(crate) mod tactics;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod thinker;
pub(crate) mod vector;

pub(crate) use free::{MAX_SOLVABLE_POINTS, threat};
#[cfg(feature = "train")]
pub(crate) use free::{eval, position, search, solver};
pub use level::{Level, ParseLevelError};
pub use limits::{Limits, Stop};
pub(crate) use line_request::KnownResult;
pub use line_request::LineRequest;
pub(crate) use score::logistic;
pub use score::{Line, Proof, Score, Value};
pub use solution::Solution;
pub use solve::solve;
pub use thinker::Thinker;
pub(crate) use thinker::{master_limits, nodes_in_a_second};
