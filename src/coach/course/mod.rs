//! The course: chapters that each explain one idea, and drills in which the learner shows it.

mod chapter;
mod drill;
mod exercise;
#[cfg(test)]
mod tests;

pub use chapter::{Chapter, Part};
pub use drill::{Drill, Goal, drills};
pub use exercise::Exercise;
