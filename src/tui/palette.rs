//! Colours and drawing characters.
//!
//! The background is always the terminal's own, and every colour is a middle tone that reads on
//! black and on white. Nothing is told by colour alone.

use ratatui::style::{Color, Style};
use ratatui::symbols::border;

use crate::engine::Side;

#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub ascii: bool,
    pub colour: bool,
}

const ASCII_BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

const ASCII_CURSOR: border::Set = border::Set {
    top_left: "#",
    top_right: "#",
    bottom_left: "#",
    bottom_right: "#",
    vertical_left: "#",
    vertical_right: "#",
    horizontal_top: "=",
    horizontal_bottom: "=",
};

impl Palette {
    /// The first of two symbols, or the second when only ASCII will do.
    pub fn symbol<T>(self, unicode: T, ascii: T) -> T {
        if self.ascii { ascii } else { unicode }
    }

    pub fn panel_border(self) -> border::Set<'static> {
        self.symbol(border::ROUNDED, ASCII_BORDER)
    }

    pub fn cursor_border(self) -> border::Set<'static> {
        self.symbol(border::THICK, ASCII_CURSOR)
    }

    /// Marks the point that the coach would play.
    pub fn advice(self) -> &'static str {
        self.symbol("◆", "@")
    }

    pub fn side(self, side: Side) -> Style {
        self.tone(match side {
            Side::X => 203,
            Side::O => 33,
        })
    }

    /// The cursor, the focus and keys.
    pub fn accent(self) -> Style {
        self.tone(172).bold()
    }

    pub fn good(self) -> Style {
        self.tone(35).bold()
    }

    pub fn bad(self) -> Style {
        self.tone(170).bold()
    }

    /// Grid lines, borders and words of second rank.
    pub fn muted(self) -> Style {
        if self.colour { self.tone(244) } else { Style::new().dim() }
    }

    pub fn selected(self) -> Style {
        self.accent().reversed()
    }

    /// Without colour, none at all is set: crossterm would send a full reset in its place.
    fn tone(self, index: u8) -> Style {
        if self.colour { Style::new().fg(Color::Indexed(index)) } else { Style::new() }
    }
}
