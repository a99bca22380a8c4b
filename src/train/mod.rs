//! Training from the engine's own games: self-play, fitting the networks, tuning the search and
//! solving the gravity opening book.

mod adam;
mod backprop;
mod book;
mod duel;
mod effort;
mod fit;
mod forward;
mod games;
mod loss;
mod model;
mod muon;
mod openings;
mod optimiser;
mod player;
mod rehearsal;
mod samples;
mod selfplay;
mod tune;

pub use book::book;
pub use duel::duel;
pub use effort::fit_effort;
pub use fit::{FitOptions, fit};
pub use games::GameLog;
pub use player::{Variant, WeightsChoice};
pub use selfplay::generate;
pub use tune::tune;
