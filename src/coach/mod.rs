//! Turns search results into advice for a person: hints, reviews, puzzles and a course.
//!
//! The features in this folder are written once for all rules. They get everything that depends
//! on the rule from a `Family`, which `family::of` chooses.
//!
//! Terms used throughout:
//! - A *slip* is a bad move of any grade: an inaccuracy, a mistake or a blunder.
//! - A *winning point* is a point where a side's next stone would win.
//! - A *fork* is a move that makes two winning threats, so that the opponent cannot stop both.
//! - The *far end* of a four is the point beyond its winning point. Under caro a stone there stops
//!   the four, if the other end of the line is closed.
//! - *Four*, *open three* and *open two* are gomoku's names, used for every k: a four is one stone
//!   short of a winning line.
//! - A *winning chance* is an expected score, from 0 (a loss) to 1 (a win).

mod cause;
mod course;
mod defence;
mod explanation;
mod facts;
mod family;
mod hint;
mod insights;
mod lines;
mod obstacle;
mod opening;
pub mod puzzle;
mod question;
mod reason;
mod review;
mod slip;
#[cfg(test)]
mod tests;

pub use cause::Cause;
pub use course::{Chapter, Drill, Exercise, Goal, Part, drills};
pub use explanation::{complete, describe, explain, first_obstacle, uses_gomoku_names};
pub use hint::{Area, Hint, HintStep, Warning, hint, warnings};
pub use insights::{Change, Digest, Habit, Insights, PastGame, Results, Trend};
pub use obstacle::{BlockedLine, Forbidden};
pub use opening::{JudgedChoice, OpeningHint, judge_choices, opening_hint};
pub use puzzle::{Answer, Attempt, Difficulty, Progress, Puzzle, Selection, Theme, daily, puzzles};
pub use question::{Question, Reply, ask};
pub use reason::{GravityReason, Horizon, Reason, Why, WinPattern, is_beginner};
pub use review::{
    Judgement, Lesson, Pupil, Review, Standing, Teaching, TurningPoint, Verdict, review,
};
