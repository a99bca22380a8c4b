//! A contest in real time, for both front ends: the stopwatch, the computer's thinking, and saving.

mod archive;
mod job;
mod notice;
mod options;
mod session;
#[cfg(test)]
mod tests;

pub use job::{Job, Waker, shared};
pub use notice::Notice;
pub use options::SearchOptions;
pub use session::{Session, seated_at};
