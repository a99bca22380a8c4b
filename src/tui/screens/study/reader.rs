//! A long comment, on a screen of its own.

use ratatui::style::Style;

use crate::tui::Context;
use crate::tui::canvas::{Canvas, Note, paragraphs};
use crate::tui::footer::{self, KeyHint};
use crate::tui::input::Input;
use crate::tui::screens::{Route, Screen};

pub struct Reader {
    notes: Vec<Note>,
    first_row: usize,
}

impl Reader {
    pub fn of(lines: Vec<String>) -> Reader {
        Reader { notes: lines.into_iter().map(|line| (line, Style::new())).collect(), first_row: 0 }
    }
}

impl Screen for Reader {
    fn handle(&mut self, input: Input, _: &mut Context) -> Route {
        match input.rows(10) {
            Some(rows) => self.first_row = self.first_row.saturating_add_signed(rows),
            None if matches!(input, Input::Enter | super::keys::READ) => {
                return Route::Pass(Input::Esc);
            }
            None => return Route::Pass(input),
        }
        Route::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let inside = canvas.panel(canvas.area, canvas.lang.get("study.panel.comment"), false);
        let lines = paragraphs(&self.notes, inside.width);
        let hidden = lines.len().saturating_sub(inside.height.into());
        self.first_row = self.first_row.min(hidden);
        if self.first_row < hidden {
            canvas.more(canvas.area);
        }
        canvas.lines(inside, lines.into_iter().skip(self.first_row));
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        vec![(Input::Up, "study.key.scroll"), footer::BACK, footer::QUIT]
    }
}
