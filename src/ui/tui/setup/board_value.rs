//! Solves a board that the user is choosing for one second, to say who wins it with perfect play.

use std::time::Duration;

use ratatui::text::Span;

use crate::ai::{Limits, Value, solve};
use crate::app::Job;
use crate::engine::{Game, Rules, Side};
use crate::net::shared_game::Terms;
use crate::sys::waker::Waker;
use crate::ui::text::say;
use crate::ui::tui::canvas::Canvas;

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

    /// Returns the caption that says who wins, if these terms are the solved board with no opening.
    pub fn caption(&self, canvas: &Canvas, terms: Terms) -> Option<Vec<Span<'static>>> {
        let value = self.value.filter(|_| terms.rules == self.rules && terms.start.is_none())?;
        let verdict = canvas.lang.get(match value {
            Value::Win(Side::X) => "menu.value.first",
            Value::Win(Side::O) => "menu.value.second",
            Value::Draw => "menu.value.neither",
        });
        let size = format!("{}x{}", self.rules.width(), self.rules.height());
        let words = say!(canvas.lang, "menu.value.empty", size = size, verdict = verdict);
        Some(vec![Span::styled(words, canvas.palette.good())])
    }
}
