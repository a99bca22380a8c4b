//! The computer player: ask it for a move, or for the exact value of a position.

mod level;
mod limits;
mod score;

pub use level::Level;
pub use limits::{Limits, Stop};
pub use score::{Line, Proof, Score, Value};
