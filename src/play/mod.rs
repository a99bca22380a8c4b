//! What both front ends do in real time and keep on disk: a contest, a visit to a friend, a sitting at
//! the puzzles, and reviewing the saved games.

mod archive;
mod course;
mod import;
mod job;
mod notice;
mod options;
mod practice;
mod seating;
mod session;
mod survey;
#[cfg(test)]
mod tests;
mod visit;

pub use course::{finish_step, next_step};
pub use import::{FileTally, import_file};
pub use job::{Job, shared};
pub use notice::Notice;
pub use options::SearchOptions;
pub use practice::{Practice, PuzzleWish, today};
pub use seating::{facing, players_of, resumed, seated_at};
pub use session::Session;
pub use survey::{Survey, keep_review};
pub use visit::{HostPlan, JoinState, Joining, News, Presence, Visit};
