//! What a user does, without any drawing or text: playing local and network games, studying,
//! solving puzzles, taking the course and reviewing saved games. Both front ends are built on this
//! layer.

pub mod analysis;
pub mod arena;
mod batch_review;
mod class_review;
pub mod computer;
mod course;
mod hint;
mod history_review;
mod import;
mod job;
mod network_notice;
mod notice;
mod options;
mod player_name;
mod practice;
pub mod proving;
mod reminders;
mod review;
mod seating;
mod session;
pub mod study;
#[cfg(test)]
mod tests;
mod worksheet;

pub use class_review::{Class, MAX_CLASS_GAMES};
pub use course::Course;
pub use hint::{GameHint, HintSearch};
pub use history_review::HistoryReview;
pub use import::{FileTally, import_file};
pub use job::Job;
pub use network_notice::NetworkNotice;
pub use notice::{MessageNotice, Notice};
pub use options::SearchOptions;
pub use player_name::AmbiguousName;
pub use practice::{JudgedMove, Practice, PuzzleRequest, today};
#[cfg(test)]
pub use reminders::FriendsGame;
pub use reminders::{Reminder, reminders};
pub use review::{cached_review, pupil_of, save_review};
pub use seating::{facing, players_of, resumed, seated_at};
pub use session::{
    Alert, HostPlan, JoinState, Joining, MessageSession, NetworkSession, Presence, Reach, Session,
};
pub use worksheet::worksheet_puzzles;
