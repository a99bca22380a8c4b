//! The undo history of a game's opening. It keeps each step (one action under the opening rule)
//! with the clock time after it, including steps that were taken back.

use std::time::Duration;

use crate::engine::opening::{Opening, OpeningAction, OpeningError};

/// The history of an opening, for undo and redo.
#[derive(Clone, Debug)]
pub struct OpeningLine {
    /// The opening after the steps that have not been taken back.
    pub now: Opening,
    /// Each step's action, and its player's remaining time afterwards. The steps beyond `now` have
    /// been taken back.
    steps: Vec<(OpeningAction, Option<Duration>)>,
}

impl OpeningLine {
    /// Creates a history of the steps already taken in `now`. `times` gives the acting player's
    /// remaining time after each of them, in order. If it ends early, the rest have no time.
    pub fn new(now: Opening, mut times: impl Iterator<Item = Option<Duration>>) -> OpeningLine {
        let steps = now.actions().map(|action| (action, times.next().flatten())).collect();
        OpeningLine { now, steps }
    }

    /// Takes a new step, and discards any steps that were taken back.
    pub fn apply(&mut self, action: OpeningAction) -> Result<(), OpeningError> {
        let done = self.now.completed_steps().len();
        self.now.apply(action)?;
        self.steps.truncate(done);
        self.steps.push((action, None));
        Ok(())
    }

    /// Records the player's remaining time after the latest step.
    pub fn note_time(&mut self, left: Duration) {
        if let Some((_, time)) = self.steps.last_mut() {
            *time = Some(left);
        }
    }

    /// Returns the acting player's remaining time after each step taken so far.
    pub fn times(&self) -> impl DoubleEndedIterator<Item = Option<Duration>> + ExactSizeIterator {
        self.steps[..self.now.completed_steps().len()].iter().map(|step| step.1)
    }

    /// Returns the remaining time of the opener, or of the other player, after that player's latest
    /// step.
    pub fn time_of(&self, is_opener: bool) -> Option<Duration> {
        let mut steps = self.now.completed_steps().iter().zip(self.times());
        steps.rfind(|(taken, _)| taken.by_opener == is_opener)?.1
    }

    /// Discards the steps that were taken back.
    pub fn cut(&mut self) {
        self.steps.truncate(self.now.completed_steps().len());
    }

    pub fn can_redo(&self) -> bool {
        self.steps.len() > self.now.completed_steps().len()
    }

    /// Goes back or forward to the state after `count` steps, or after all steps if there are
    /// fewer.
    pub fn go_to(&mut self, count: usize) {
        self.now = self.now.after(0);
        self.steps.iter().take(count).for_each(|step| self.now.apply(step.0).unwrap_or_default());
    }
}
