//! The Gomocup protocol, between a manager that runs games and an engine that plays them.
//!
//! [`serve`] makes this program an engine (the `brain` folder). [`Remote`] makes it the manager of
//! an outside engine (the `manager` folder). Both sides share `lines` and `wire`.

mod brain;
mod lines;
mod manager;
mod wire;

pub use brain::serve;
pub use manager::{
    Assessment, DialogueLog, EngineError, EngineFailure, EngineLog, EngineOptions, Opinion, Remote,
    end_engines,
};
pub use wire::supports;
