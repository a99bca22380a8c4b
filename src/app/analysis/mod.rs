//! The analysis of a position: the search that ranks its moves, the memory that keeps the results,
//! and an outside engine's opinion.

mod live;
mod memory;
mod outside;
mod ranking;
mod search;
#[cfg(test)]
mod tests;

pub use live::LiveAnalysis;
pub use memory::Memory;
pub use outside::{OutsideAnalysis, outside_opinion};
pub use ranking::Ranking;
pub use search::Analyst;
