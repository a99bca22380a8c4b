//! One game in progress, for both front ends.
//!
//! A [`Session`] is the pure state machine. A [`Table`] holds one and carries out its effects:
//! it saves, and sets the computer thinking in a [`Job`].

mod job;
mod score;
mod session;
mod table;
#[cfg(test)]
mod tests;

pub use job::{Job, Waker, shared};
pub use session::{Command, Notice, Session, seated_at};
pub use table::{Budget, Table};
