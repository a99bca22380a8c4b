//! What every screen is given: the session, the settings, the messages and the event queue.

mod games;
mod message;
mod network;
mod setup;
mod state;

pub use state::{Context, Environment};
