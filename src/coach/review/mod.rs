//! Reviews a game: judges every move, and picks the lessons that suit a player.
//!
//! `section` divides the moves among the cores. For each move, `assess` searches for its score and
//! its best alternative, `judge` turns these into a `Judgement`, and `difficulty` measures how hard
//! a slip was to see. `summary` and `teaching` draw conclusions from all the judgements.

mod assess;
mod difficulty;
mod judge;
mod judgement;
mod pace;
mod placed_stones;
mod praise;
mod section;
mod strength;
mod summary;
mod teaching;
#[cfg(test)]
mod tests;
mod verdict;

pub use judgement::{Judgement, Standing};
pub use summary::TurningPoint;
pub use teaching::{Lesson, Pupil, Teaching};
pub use verdict::Verdict;
pub(super) use verdict::for_a_person;

use serde::{Deserialize, Serialize};

use super::{JudgedChoice, judge_choices};
use crate::ai::{Limits, Stop};
use crate::record::Record;

/// The judgements of a game's moves and of its opening choices.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// The judgement of each move.
    pub moves: Vec<Judgement>,
    /// The verdicts on the choices made under an opening rule, from [`judge_choices`].
    pub choices: Vec<JudgedChoice>,
    /// The number of first stones that were recognised as placed under an opening rule which the
    /// record does not name.
    pub recognised_stones: usize,
}

/// Reviews a game. Returns `None` if it was stopped.
///
/// The first `imposed` moves get no verdict. With `None`, these are the moves that the record calls
/// imposed, or else the stones that look like those of an opening rule. `limits` apply to each
/// move, except that the threads are shared among the moves. `progress` is called with the number
/// of moves judged so far.
pub fn review(
    record: &Record,
    imposed: Option<usize>,
    limits: &Limits,
    stop: &Stop,
    progress: &mut dyn FnMut(usize),
) -> Option<Review> {
    let unjudged = imposed.unwrap_or(record.imposed());
    let mut moves = section::judge_moves(&record.game, unjudged, limits, stop, progress)?;
    let recognised_stones = match imposed {
        None if unjudged == 0 => placed_stones::recognise(&record.game, &mut moves),
        _ => 0,
    };
    let mut choices = record.opening().map_or(Vec::new(), |it| judge_choices(&it, limits, stop));
    choices.retain(|choice| unjudged == record.imposed() || choice.stones > unjudged);
    (!stop.is_requested()).then_some(Review { moves, choices, recognised_stones })
}

impl Review {
    /// Returns the opening choice that directly followed the move with this index, or that selected
    /// the move from those offered.
    pub fn choice_at(&self, index: usize) -> Option<&JudgedChoice> {
        self.choices.iter().find(|choice| choice.stones == index + 1)
    }

    /// Returns the judgements, each with its move's index.
    pub fn judged(&self) -> impl DoubleEndedIterator<Item = (usize, &Judgement)> + Clone {
        self.moves.iter().enumerate()
    }
}
