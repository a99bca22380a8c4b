//! The one-line text prompt, which replaces the footer while it is open.

use crossterm::event::{Event, KeyEvent};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::Span;
use ratatui::widgets::{Paragraph, Widget};
use tui_input::InputRequest;
use tui_input::backend::crossterm::to_input_request;

use super::canvas::Canvas;
use super::columns::width;
use crate::record::printable;
use crate::ui::export::Export;

/// The maximum length of the text, in characters.
const MAX_CHARS: usize = 16 << 10;

pub enum Purpose {
    /// A point, or a word such as `resign`.
    Move,
    /// A file's name or a move list.
    Open,
    Export(Box<Export>),
    /// A chat line for a friend on another computer.
    Chat,
    /// The user's name, as a friend on another computer sees it.
    Nickname,
    /// Text for the screen that opened the prompt. The value is the locale key of the prompt's
    /// label.
    Value(&'static str),
}

pub struct Prompt {
    pub purpose: Purpose,
    line: tui_input::Input,
    /// Whether the text is a suggestion, which the first typed character replaces.
    is_suggested: bool,
    /// Whether a pasted line break becomes the two characters `\n` rather than a space.
    has_lines: bool,
}

impl Prompt {
    pub fn new(purpose: Purpose, suggestion: &str) -> Prompt {
        Prompt { purpose, line: suggestion.into(), is_suggested: true, has_lines: false }
    }

    /// Creates a prompt whose initial text is kept when the user types.
    pub fn amending(purpose: Purpose, text: &str) -> Prompt {
        Prompt { is_suggested: false, ..Prompt::new(purpose, &printable(text)) }
    }

    /// Creates a prompt for editing a comment, in which `\n` stands for a line break.
    pub fn editing(purpose: Purpose, text: &str) -> Prompt {
        Prompt { has_lines: true, ..Prompt::amending(purpose, text) }
    }

    pub fn text(&self) -> &str {
        self.line.value().trim()
    }

    pub fn press(&mut self, key: KeyEvent) {
        match to_input_request(&Event::Key(key)) {
            Some(InputRequest::InsertChar(typed)) => self.insert(&typed.to_string()),
            Some(edit) => {
                self.is_suggested = false;
                self.line.handle(edit);
            }
            None => {}
        }
    }

    pub fn insert(&mut self, text: &str) {
        if std::mem::take(&mut self.is_suggested) {
            self.line.reset();
        }
        let room = MAX_CHARS.saturating_sub(self.line.value().chars().count());
        let broken =
            self.has_lines.then(|| text.replace("\r\n", "\n").replace(['\r', '\n'], "\\n"));
        for character in printable(broken.as_deref().unwrap_or(text)).chars().take(room) {
            self.line.handle(InputRequest::InsertChar(character));
        }
    }

    /// Draws the prompt, and returns the position for the terminal's caret.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Position {
        let label = canvas.lang.get(match self.purpose {
            Purpose::Move => "screen.prompt.point",
            Purpose::Open => "screen.prompt.open",
            Purpose::Export(_) => "screen.prompt.export",
            Purpose::Chat => "friend.chat.prompt",
            Purpose::Nickname => "screen.prompt.name",
            Purpose::Value(label) => label,
        });
        let [name, field] = area.layout(&Layout::horizontal([Length(width(label)), Fill(1)]));
        canvas.line(name, 0, Span::styled(label, canvas.palette.accent()));
        let scroll = self.line.visual_scroll(field.width.saturating_sub(1).into());
        let style = if self.is_suggested { canvas.palette.selected() } else { Default::default() };
        let text = Paragraph::new(Span::styled(self.line.value(), style));
        text.scroll((0, scroll as u16)).render(field, canvas.buffer);
        Position::new(field.x + self.line.visual_cursor().saturating_sub(scroll) as u16, field.y)
    }
}
