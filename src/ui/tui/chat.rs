//! The panel about a friend elsewhere. In a network game it shows the connection and the chat, and
//! in a game by message it says what to do next.

use ratatui::layout::Rect;

use super::canvas::{Canvas, Note, paragraphs};
use super::input::Input;
use crate::ui::actions::Action;

/// The panel's preferred height.
const ROWS: u16 = 12;
/// The height in a game by message, which has a few sentences and no chat.
const ROWS_WITHOUT_CHAT: u16 = 8;

pub struct Chat {
    pub title: String,
    /// The lines about the connection and the clocks, which stay above the chat.
    pub state: Vec<Note>,
    /// The chat lines, oldest first.
    pub lines: Vec<Note>,
    /// What a click on the panel does.
    pub on_click: Action,
}

impl Chat {
    /// Returns the panel's height, given the rows that it must share with the list of moves.
    pub fn height(&self, room: u16) -> u16 {
        let has_chat = self.on_click == Action::Say;
        let wanted = if has_chat { ROWS.max(room / 2) } else { ROWS_WITHOUT_CHAT };
        if room < wanted + 3 { room } else { wanted }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.panel(area, &self.title, false);
        let mut lines = paragraphs(&self.state, inside.width);
        let said = paragraphs(&self.lines, inside.width);
        let hidden = (lines.len() + said.len()).saturating_sub(inside.height.into());
        lines.extend(said.into_iter().skip(hidden));
        canvas.lines(inside, lines);
        canvas.targets.push((area, Input::Do(self.on_click)));
    }
}
