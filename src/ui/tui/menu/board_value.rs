//! Solves the board chosen in the menu for one second, to say who wins it with perfect play.

use std::time::Duration;

use crate::ai::{Limits, Value, solve};
use crate::app::Job;
use crate::engine::{Game, Rules, Side};
use crate::sys::waker::Waker;

pub struct BoardValue {
    rules: Rules,
    job: Job<Value>,
    value: Option<Value>,
}

impl BoardValue {
    pub fn of(rules: Rules, waker: &Waker) -> BoardValue {
        let job = Job::spawn(waker, move |stop, report| {
            let (time, memory) = (Some(Duration::from_secs(1)), Some(64 << 20));
            let limits = Limits { time, threads: Some(1), memory, ..Limits::default() };
            solve(&Game::new(rules), &limits, stop, &mut |_| ()).value.into_iter().for_each(report);
        });
        BoardValue { rules, job, value: None }
    }

    pub fn poll(&mut self) {
        self.value = self.job.latest().or(self.value);
    }

    /// Returns the locale key of the sentence that says who wins, if these rules have been solved.
    pub fn key(&self, rules: Rules) -> Option<&'static str> {
        Some(match self.value.filter(|_| rules == self.rules)? {
            Value::Win(Side::X) => "screen.value.first",
            Value::Win(Side::O) => "screen.value.second",
            Value::Draw => "screen.value.neither",
        })
    }
}
