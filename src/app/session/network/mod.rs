//! A game with a friend at another computer.
//!
//! Both copies of the program replay the same log of actions, and the host decides the log's order.
//! A [`NetworkSession`] joins that log to the connection, the clocks and the files.

mod admission;
mod clocks;
mod files;
mod guest;
mod host;
mod incoming_log;
mod joining;
mod play;
mod presence;
mod reach;
mod state;
#[cfg(test)]
mod tests;
mod timer;

pub use host::HostPlan;
pub use joining::{JoinState, Joining};
pub use reach::Reach;
pub use state::{Alert, NetworkSession, Presence};
