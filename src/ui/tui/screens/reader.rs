//! The screen that shows a study's long comment in full.

use ratatui::text::Line;

use crate::ui::actions::{Action, Scope};
use crate::ui::tui::Context;
use crate::ui::tui::canvas::{Canvas, wrap};
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;
use crate::ui::tui::screens::{Flow, Screen, with_shared};

/// The most bytes wrapped at once. Wrapping needs dozens of bytes of memory for each word, so a
/// longer paragraph is wrapped in parts.
const MAX_PART_BYTES: usize = 64 << 10;

pub struct Reader {
    text: String,
    /// The text with a line break after each row.
    wrapped: String,
    wrapped_for: Option<u16>,
    rows: usize,
    first_row: usize,
}

impl Reader {
    pub fn of(text: String) -> Reader {
        Reader { text, wrapped: String::new(), wrapped_for: None, rows: 0, first_row: 0 }
    }

    fn wrap(&mut self, width: u16) {
        let mut wrapped = String::new();
        for mut rest in self.text.lines() {
            loop {
                let part;
                (part, rest) = rest.split_at(rest.floor_char_boundary(MAX_PART_BYTES));
                wrap(part, width).iter().for_each(|row| wrapped.extend([row, "\n"]));
                if rest.is_empty() {
                    break;
                }
            }
        }
        self.rows = wrapped.lines().count();
        (self.wrapped, self.wrapped_for) = (wrapped, Some(width));
    }
}

impl Screen for Reader {
    fn handle(&mut self, input: Input, _: &mut Context) -> Flow {
        match input.rows(10) {
            Some(rows) => self.first_row = self.first_row.saturating_add_signed(rows),
            None if matches!(input, Input::Enter | Input::Do(Action::ReadComment)) => {
                return Flow::Pass(Input::Esc);
            }
            None => return Flow::Pass(input),
        }
        Flow::Done
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let inside = canvas.panel(canvas.area, canvas.lang.get("study.panel.comment"), false);
        if self.wrapped_for != Some(inside.width) {
            self.wrap(inside.width);
        }
        let hidden = self.rows.saturating_sub(inside.height.into());
        self.first_row = self.first_row.min(hidden);
        if self.first_row < hidden {
            canvas.more_below(canvas.area);
        }
        let rows = self.wrapped.lines().skip(self.first_row).take(inside.height.into());
        canvas.lines(inside, rows.map(|row| Line::raw(row.to_owned())));
    }

    fn scopes(&self, _: &Context) -> Vec<Scope> {
        with_shared([Scope::Reader])
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        vec![footer::SCROLL, footer::BACK, footer::key(Action::Quit)]
    }
}
