//! The side panel's guide during an opening: who must do what, and the buttons for doing it.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, Note, paragraphs};
use super::input::Input;

/// Returns the digit key that presses the button with this index.
pub fn key(index: usize) -> Input {
    Input::Char(char::from(b'1' + index as u8))
}

pub struct Guide {
    /// A note about the step just taken. It is left out if space is short.
    pub before: Option<Note>,
    /// A tip for the current step. It is the first thing left out if space is short.
    pub after: Option<Note>,
    pub instruction: Note,
    /// The labels of the buttons. Buttons without a label are plain numbers, and share one row.
    pub buttons: Vec<Option<String>>,
    pub chosen: Option<usize>,
}

impl Guide {
    /// Returns as much of the guide's text as fits in this width and number of rows.
    pub fn lines(&self, width: u16, rows: u16) -> Vec<Line<'static>> {
        let all = [self.before.clone(), Some(self.instruction.clone()), self.after.clone()];
        let part = |range: Range<usize>| {
            paragraphs(&Vec::from_iter(all[range].iter().flatten().cloned()), width)
        };
        let mut parts = [0..3, 0..2].map(part).into_iter();
        parts.find(|lines| lines.len() <= rows.into()).unwrap_or_else(|| part(1..2))
    }

    pub fn rows_of_buttons(&self) -> u16 {
        match self.buttons.first() {
            Some(None) => 1,
            _ => self.buttons.len() as u16,
        }
    }

    pub fn draw_buttons(&self, canvas: &mut Canvas, area: Rect) {
        for (index, label) in self.buttons.iter().enumerate() {
            let (key, offset) = (key(index), index as u16);
            let place = match label {
                Some(_) => Rect { y: area.y + offset, height: 1, ..area },
                None => Rect { x: area.x + 3 * offset, width: 3, ..area },
            };
            let (place, is_chosen) = (place.intersection(area), self.chosen == Some(index));
            let (selected, accent) = (canvas.palette.selected(), canvas.palette.accent());
            let name =
                if is_chosen { format!(">{}<", key.name()) } else { format!("[{}]", key.name()) };
            let words = label.as_ref().map(|label| format!(" {label} ")).unwrap_or_default();
            let spans = match is_chosen {
                true => vec![Span::styled(name + &words, selected)],
                false => vec![Span::styled(name, accent), words.into()],
            };
            canvas.line(place, 0, spans);
            canvas.targets.push((place, key));
        }
    }
}
