//! A contest's opening, with the steps that were taken back and what each step left on the clock.

use std::time::Duration;

use crate::engine::opening::{Opening, OpeningAction, OpeningError};

#[derive(Clone, Debug)]
pub struct OpeningLine {
    pub now: Opening,
    /// With its player's time after each. Those beyond `now` have been taken back.
    steps: Vec<(OpeningAction, Option<Duration>)>,
}

impl OpeningLine {
    /// `times` are those of its first steps.
    pub fn new(now: Opening, mut times: impl Iterator<Item = Option<Duration>>) -> OpeningLine {
        let steps = now.deeds().map(|deed| (deed, times.next().flatten())).collect();
        OpeningLine { now, steps }
    }

    pub fn apply(&mut self, deed: OpeningAction) -> Result<(), OpeningError> {
        let done = self.now.taken().len();
        self.now.apply(deed)?;
        self.steps.truncate(done);
        self.steps.push((deed, None));
        Ok(())
    }

    pub fn note_time(&mut self, left: Duration) {
        self.steps.last_mut().into_iter().for_each(|step| step.1 = Some(left));
    }

    pub fn times(&self) -> impl DoubleEndedIterator<Item = Option<Duration>> + ExactSizeIterator {
        self.steps[..self.now.taken().len()].iter().map(|step| step.1)
    }

    /// What the opener, or the other, had left after their latest step.
    pub fn time_of(&self, is_opener: bool) -> Option<Duration> {
        let mut steps = self.now.taken().iter().zip(self.times());
        steps.rfind(|(taken, _)| taken.is_openers == is_opener)?.1
    }

    /// Forgets the steps that were taken back.
    pub fn cut(&mut self) {
        self.steps.truncate(self.now.taken().len());
    }

    pub fn can_redo(&self) -> bool {
        self.steps.len() > self.now.taken().len()
    }

    /// Back or forward, until so many steps are taken or none is left.
    pub fn go_to(&mut self, count: usize) {
        self.now = self.now.after(0);
        self.steps.iter().take(count).for_each(|step| self.now.apply(step.0).unwrap_or_default());
    }
}
