//! A game in real time: a refereed game (a `Contest`) joined to real clocks, players and files.
//!
//! A [`local::LocalSession`] plays at this computer, a [`NetworkSession`] plays a friend at
//! another, and a [`MessageSession`] plays a friend by message. Each implements [`GameSession`],
//! and a front end reaches whichever is active through [`Session`].

mod autosave;
mod current;
mod interface;
mod local;
mod message;
mod network;

pub use current::Session;
pub use interface::GameSession;
pub use message::MessageSession;
pub use network::{Alert, HostPlan, JoinState, Joining, NetworkSession, Presence, Reach};
