//! A side panel of rows whose values the arrows change, with an explanation of the selected row.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{Canvas, Note, paragraphs, scrolled, split_top};

/// The rows of the panel that a short screen keeps for the explanation and the gap above it.
const ABOUT_ROWS: u16 = 3;

pub struct Form<'a> {
    pub title: &'a str,
    /// Each row's label and value. A row without a value is a button.
    pub rows: Vec<(&'a str, Option<String>)>,
    pub chosen: usize,
    /// The explanation of the selected row. A message takes its place.
    pub about: Note,
}

impl Form<'_> {
    /// `first_row` is the form's scroll position, which follows the selection.
    pub fn draw(self, canvas: &mut Canvas, area: Rect, first_row: &mut usize) {
        let (inside, count) = (canvas.panel(area, self.title, true), self.rows.len());
        let shown = count.min(inside.height.saturating_sub(ABOUT_ROWS).into());
        *first_row = scrolled(*first_row, self.chosen, shown, count);
        if *first_row + shown < count {
            canvas.more_below(area);
        }
        let [list, rest] = split_top(inside, shown as u16 + 1);
        let rows = self.rows.into_iter().enumerate().skip(*first_row).take(shown);
        for ((index, (label, value)), place) in rows.zip(list.rows()) {
            let is_chosen = index == self.chosen;
            match value {
                Some(value) => {
                    canvas.chooser(place, index, label, &(value, Style::new()), is_chosen)
                }
                None => canvas.button(place, index, label, "", is_chosen),
            }
        }
        let messages = canvas.take_messages(rest.width, rest.height);
        canvas.lines(rest, messages.unwrap_or_else(|| paragraphs(&[self.about], rest.width)));
    }
}
