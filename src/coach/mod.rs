//! What the search found, as reasons that a person can use: hints, reviews, puzzles and a course.

mod cause;
mod course;
mod defence;
mod facts;
mod gravity;
mod insights;
mod lines;
mod opening;
pub mod puzzle;
mod question;
mod reason;
mod remedy;
mod review;
mod slip;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use cause::Cause;
pub use course::{COURSE, Exercise, Feedback, Step, Topic};
pub use gravity::{Finale, GravityReason};
pub use insights::{Digest, Habit, Insights, PastGame, Results};
pub use opening::{JudgedChoice, OpeningHint, judge_choices, opening_hint};
pub use puzzle::{Answer, Attempt, Difficulty, Progress, Puzzle, Selection, Theme, daily, puzzles};
pub use question::{Question, Reply, ask};
pub use reason::{Reason, Why, describe, explain};
pub use review::{Judgement, Review, Standing, TurningPoint, Verdict, review, review_record};

use crate::ai::threat::Threat;
use crate::ai::{Level, Limits, Line, Stop, Thinker};
use crate::engine::{Game, Point};

const HINT_TIME: Duration = Duration::from_millis(500);

/// A move, and why it is good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub point: Point,
    pub reason: Reason,
}

/// `None` when the game is over.
pub fn hint(thinker: &mut Thinker, game: &Game, limits: &Limits, stop: &Stop) -> Option<Hint> {
    let line = thinker.choose(game, Level::Master, &lines::bounded(limits, HINT_TIME), stop)?;
    Some(Hint { point: line.point, reason: explain(game, &line) })
}

/// The line, run on to the winning stone if it is a proven win or loss.
pub fn complete(thinker: &mut Thinker, game: &Game, line: Line, stop: &Stop) -> Line {
    Line { moves: lines::completed(thinker, game, &line.clone().into(), stop), ..line }
}

/// A point where the opponent's next stone would decide the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Warning {
    pub point: Point,
    pub threat: Threat,
}

/// Where the opponent of the side to move would win at once, or else make a fork.
pub fn warnings(game: &Game) -> Vec<Warning> {
    let Some(opponent) = game.to_move().map(|side| side.opponent()) else { return Vec::new() };
    let mut points = facts::winning_points(game, opponent);
    if points.is_empty() && game.rules().has_gravity() {
        let forks = gravity::forks(game, opponent).into_iter();
        return forks.map(|point| Warning { point, threat: Threat::DoubleFour }).collect();
    }
    if points.is_empty() {
        points = facts::forks(game, opponent);
    }
    let warning = |point| Warning { point, threat: facts::made(game, point, opponent) };
    points.into_iter().map(warning).collect()
}
