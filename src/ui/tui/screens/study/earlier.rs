//! Asks whether to continue an earlier study of the game that has just been opened.

use ratatui::style::Style;
use ratatui::text::Span;

use crate::app::study::Study;
use crate::store::EarlierStudy;
use crate::ui::text::{self, say};
use crate::ui::tui::Context;
use crate::ui::tui::canvas::{Canvas, scrolled};
use crate::ui::tui::columns::pad;
use crate::ui::tui::input::Input;

pub struct EarlierStudies {
    /// The earlier studies, newest first. One more row after them opens the file without any notes.
    studies: Vec<EarlierStudy>,
    chosen: usize,
    first_row: usize,
}

pub enum Answer {
    None,
    StartFresh,
    Continue(Box<Study>),
    /// The list does not use the input, so the screen stack should handle it.
    Pass,
}

impl EarlierStudies {
    pub fn of(study: &Study) -> Option<EarlierStudies> {
        let studies = study.earlier_studies().to_vec();
        (!studies.is_empty()).then_some(EarlierStudies { studies, chosen: 0, first_row: 0 })
    }

    pub fn handle(&mut self, input: Input, context: &mut Context) -> Answer {
        let last = self.studies.len();
        match input {
            Input::Row(index) if index != self.chosen => self.chosen = index.min(last),
            Input::Enter | Input::Row(_) => {
                let Some(earlier) = self.studies.get(self.chosen) else {
                    return Answer::StartFresh;
                };
                match Study::open(&context.store, &earlier.entry, true) {
                    Ok(Some(study)) => return Answer::Continue(study.into()),
                    Ok(None) => {}
                    Err(error) => context.report([error]),
                }
                self.studies.remove(self.chosen);
            }
            Input::Esc => return Answer::StartFresh,
            _ => {
                let Some(rows) = input.rows(10) else { return Answer::Pass };
                self.chosen = self.chosen.saturating_add_signed(rows).min(last);
            }
        }
        Answer::None
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let (lang, palette) = (canvas.lang, canvas.palette);
        let inside = canvas.panel(canvas.area, lang.get("study.earlier.title"), false);
        let page = inside.height.max(1).into();
        self.first_row = scrolled(self.first_row, self.chosen, page, self.studies.len() + 1);
        let rows = self.studies.iter().map(|it| text::study::earlier(lang, it));
        let rows = rows.chain([say!(lang, "study.earlier.afresh")]).enumerate();
        for ((index, words), place) in rows.skip(self.first_row).zip(inside.rows()) {
            let style = if index == self.chosen { palette.selected() } else { Style::new() };
            canvas.line(place, 0, Span::styled(pad(&format!(" {words}"), place.width), style));
            canvas.targets.push((place, Input::Row(index)));
            if index == self.chosen {
                canvas.pointer(place);
            }
        }
    }
}
