//! A list that covers the study until the user picks a row: an earlier study, or a place in this
//! one.

use ratatui::style::Style;
use ratatui::text::Span;

use crate::ui::text::study::Listing;
use crate::ui::tui::canvas::{Canvas, scrolled};
use crate::ui::tui::columns::pad;
use crate::ui::tui::input::Input;

pub struct Chooser {
    pub listing: Listing,
    pub chosen: usize,
    first_row: usize,
}

impl Chooser {
    pub fn new(listing: Listing) -> Chooser {
        let chosen = listing.rows.iter().position(|row| row.1.is_some()).unwrap_or(0);
        Chooser { listing, chosen, first_row: 0 }
    }

    /// Moves the selection. Returns whether the input picks the selected row, or `None` if the list
    /// has no use for it.
    pub fn handle(&mut self, input: Input) -> Option<bool> {
        self.chosen = match input {
            Input::Row(index) if index != self.chosen => index,
            Input::Enter | Input::Row(_) => return Some(true),
            _ => self.chosen.saturating_add_signed(input.rows(10)?),
        }
        .min(self.listing.rows.len() - 1);
        Some(false)
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let (Listing { title, rows }, palette) = (&self.listing, canvas.palette);
        let inside = canvas.panel(canvas.area, title, false);
        self.first_row =
            scrolled(self.first_row, self.chosen, inside.height.max(1).into(), rows.len());
        for ((index, (words, target)), place) in
            rows.iter().enumerate().skip(self.first_row).zip(inside.rows())
        {
            let style = if target.is_some() { Style::new() } else { Style::new().bold() };
            let style = if index == self.chosen { palette.selected() } else { style };
            canvas.line(place, 0, Span::styled(pad(&format!(" {words}"), place.width), style));
            canvas.targets.push((place, Input::Row(index)));
            if index == self.chosen {
                canvas.pointer(place);
            }
        }
    }
}
