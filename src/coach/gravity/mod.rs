//! The coach under gravity. A winning cell is a free one that would complete a line, and it counts
//! long before it can be played: nobody may drop a disc right under the opponent's.

mod facts;
mod reason;
mod slip;
#[cfg(test)]
mod tests;

#[cfg(any(test, feature = "train"))]
pub use facts::finale;
pub use facts::{Finale, forks};
pub use reason::{GravityReason, merit};
pub use slip::{diagnose, neglect, remedy};
