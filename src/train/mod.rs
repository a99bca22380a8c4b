//! Learning from the engine's own games: self-play, fitting the network, and tuning the search.

mod backprop;
mod duel;
mod fit;
mod games;
mod model;
mod player;
mod samples;
mod selfplay;
mod tune;

pub use duel::duel;
pub use fit::fit;
pub use player::Variant;
pub use selfplay::generate;
pub use tune::tune;
