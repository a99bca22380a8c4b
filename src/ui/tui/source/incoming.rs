//! What a terminal sends.

use crossterm::event::Event;

use crate::ui::tui::graphics::Reply;

#[derive(Debug, PartialEq, Eq)]
pub enum Incoming {
    /// A key, a click, a paste or a change of focus.
    Event(Event),
    /// A reply to a question about images.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only a Unix terminal is asked"))]
    Reply(Reply),
}
