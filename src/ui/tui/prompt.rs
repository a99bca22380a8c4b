//! The one-line text prompt, which replaces the footer while it is open and says what its keys do.

use crossterm::event::{Event, KeyEvent};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::Span;
use ratatui::widgets::{Paragraph, Widget};
use tui_input::InputRequest;
use tui_input::backend::crossterm::to_input_request;

use super::canvas::Canvas;
use super::columns::width;
use super::footer::{self, KeyHint};
use super::input::cycle;
use crate::engine::Side;
use crate::record::printable;
use crate::sys::paths;
use crate::ui::export::Export;

/// The maximum length of the text, in characters.
const MAX_CHARS: usize = 16 << 10;

/// The minimum width that the keys' hints leave for typing. With less, they go on the row above.
const MIN_FIELD_WIDTH: u16 = 24;

pub enum Purpose {
    /// The command palette: a move, or part of an action's name.
    Command,
    /// A file's name or a move list.
    Open,
    Export(Box<Export>),
    /// A chat line for a friend on another computer.
    Chat,
    /// The user's name, as a friend on another computer sees it.
    Nickname,
    /// The line of a game by message, or a host's invitation.
    FriendsLine,
    /// The name of the person who plays this side, and the locale key of the prompt's label.
    PlayerName(Side, &'static str),
    /// A file's name for the screen that opened the prompt, and the locale key of the label.
    File(&'static str),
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
    /// The palette's entry that the arrow keys have selected since the text last changed.
    selected: Option<usize>,
    /// The index of the palette's first visible entry.
    pub first_row: usize,
}

impl Prompt {
    pub fn new(purpose: Purpose, suggestion: &str) -> Prompt {
        let line = suggestion.into();
        Prompt { purpose, line, is_suggested: true, has_lines: false, selected: None, first_row: 0 }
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

    pub fn is_palette(&self) -> bool {
        matches!(self.purpose, Purpose::Command)
    }

    pub fn asks_for_file(&self) -> bool {
        matches!(self.purpose, Purpose::Open | Purpose::Export(_) | Purpose::File(_))
    }

    /// Returns the index of the palette's entry that Enter runs. Until an arrow key selects one,
    /// that is the best match, or `None` while nothing is typed.
    pub fn selection(&self) -> Option<usize> {
        self.selected.or((!self.text().is_empty()).then_some(0))
    }

    /// Moves the selection by `rows` through `count` entries. One step wraps around at the ends.
    pub fn select(&mut self, rows: isize, count: usize) {
        let Some(last) = count.checked_sub(1) else { return };
        self.selected = Some(match (self.selection(), rows) {
            (None, 1) => 0,
            (index, -1 | 1) => cycle(index.unwrap_or(0), rows, count),
            (index, _) => index.unwrap_or(0).saturating_add_signed(rows).min(last),
        });
    }

    /// Completes the file name that is being typed, and returns the names that match it.
    pub fn complete(&mut self) -> Vec<String> {
        let (text, names) = paths::complete(self.line.value().trim_start());
        (self.line, self.is_suggested) = (text.into(), false);
        names
    }

    pub fn press(&mut self, key: KeyEvent) {
        match to_input_request(&Event::Key(key)) {
            Some(InputRequest::InsertChar(typed)) => self.insert(&typed.to_string()),
            Some(edit) => {
                (self.is_suggested, self.selected) = (false, None);
                self.line.handle(edit);
            }
            None => {}
        }
    }

    pub fn insert(&mut self, text: &str) {
        if std::mem::take(&mut self.is_suggested) {
            self.line.reset();
        }
        self.selected = None;
        let room = MAX_CHARS.saturating_sub(self.line.value().chars().count());
        let broken =
            self.has_lines.then(|| text.replace("\r\n", "\n").replace(['\r', '\n'], "\\n"));
        for character in printable(broken.as_deref().unwrap_or(text)).chars().take(room) {
            self.line.handle(InputRequest::InsertChar(character));
        }
    }

    /// Returns the locale key of the prompt's label, and the hints for its keys.
    fn wording(&self) -> (&'static str, Vec<KeyHint>) {
        let (label, enter) = match self.purpose {
            Purpose::Command => ("input.prompt.command", footer::GO),
            Purpose::Open => ("input.prompt.open", footer::OPEN_ROW),
            Purpose::Export(_) => ("input.prompt.export", footer::SAVE),
            Purpose::Chat => ("friend.chat.prompt", footer::SEND),
            Purpose::Nickname => ("input.prompt.your_name", footer::DONE),
            Purpose::FriendsLine => ("message.prompt", footer::OPEN_ROW),
            Purpose::File(label) => (label, footer::OPEN_ROW),
            Purpose::PlayerName(_, label) | Purpose::Value(label) => (label, footer::DONE),
        };
        let completion = self.asks_for_file().then_some(footer::COMPLETE);
        (label, completion.into_iter().chain([enter, footer::CANCEL]).collect())
    }

    /// Draws the prompt in a row, and returns the position for the terminal's caret.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Position {
        let (label, hints) = self.wording();
        let label = canvas.lang.get(label);
        let hints_width = (footer::width_of(canvas, &hints) + 2).min(area.width);
        let is_beside = width(label) + MIN_FIELD_WIDTH + hints_width <= area.width;
        let (x, y) = (area.right() - hints_width, area.y - u16::from(!is_beside));
        canvas.cover(Rect { x, y, width: hints_width, height: 1 });
        footer::draw(canvas, Rect { x: x + 1, y, width: hints_width - 2, height: 1 }, hints);

        let area = Rect { width: area.width - if is_beside { hints_width } else { 0 }, ..area };
        // A long label gives way, so that there is always room to type.
        let label_width = width(label).min(area.width - MIN_FIELD_WIDTH / 2);
        let [name, field] = area.layout(&Layout::horizontal([Length(label_width), Fill(1)]));
        canvas.line(name, 0, Span::styled(label, canvas.palette.accent()));
        let scroll = self.line.visual_scroll(field.width.saturating_sub(1).into());
        let style = if self.is_suggested { canvas.palette.selected() } else { Default::default() };
        let text = Paragraph::new(Span::styled(self.line.value(), style));
        text.scroll((0, scroll as u16)).render(field, canvas.buffer);
        Position::new(field.x + self.line.visual_cursor().saturating_sub(scroll) as u16, field.y)
    }
}
