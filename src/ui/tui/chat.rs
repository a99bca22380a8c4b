//! The panel of a friend on another computer: whether they are there, and what has been said.

use ratatui::layout::Rect;

use super::canvas::{Canvas, Note, paragraphs};
use super::input;

/// The height that the panel would like.
const ROWS: u16 = 12;

pub struct Chat {
    pub title: String,
    /// They stay on top.
    pub state: Vec<Note>,
    /// The latest last.
    pub lines: Vec<Note>,
}

impl Chat {
    /// Given how much room there is for it and the moves.
    pub fn height(room: u16) -> u16 {
        if room < ROWS + 3 { room } else { ROWS.max(room / 2) }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.panel(area, &self.title, false);
        let mut lines = paragraphs(&self.state, inside.width);
        let said = paragraphs(&self.lines, inside.width);
        let hidden = (lines.len() + said.len()).saturating_sub(inside.height.into());
        lines.extend(said.into_iter().skip(hidden));
        canvas.lines(inside, lines);
        canvas.targets.push((area, input::CHAT));
    }
}
