//! Colours and drawing characters, as far as the terminal has them.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use ratatui::symbols::border;
use unicode_width::UnicodeWidthStr;

use super::skins::{self, Ink, Inks};
use crate::engine::{Rules, Side};
use crate::store::Pieces;

/// How many colours the terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    None,
    Sixteen,
    Indexed,
    Full,
}

/// Terminals with true colour, by a word of their `TERM`. SSH passes that on, but not `COLORTERM`.
/// `direct` is terminfo's own suffix for true colour, as in `xterm-direct`.
const TRUE_COLOUR_TERMS: [&str; 9] =
    ["kitty", "ghostty", "alacritty", "foot", "wezterm", "contour", "rio", "direct", "truecolor"];

impl Depth {
    pub fn from_environment() -> Depth {
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        if !variable("NO_COLOR").is_empty() {
            Depth::None
        } else if crossterm::style::available_color_count() > 256 {
            Depth::Full
        } else {
            // crossterm's count ignores TERM once COLORTERM is set to anything, even to nothing.
            Depth::of_term(&variable("TERM").to_string_lossy(), !variable("COLORTERM").is_empty())
        }
    }

    fn of_term(term: &str, has_colorterm: bool) -> Depth {
        let term = term.to_ascii_lowercase();
        if term.split('-').any(|word| TRUE_COLOUR_TERMS.contains(&word)) {
            Depth::Full
        } else if term.contains("256") || has_colorterm {
            Depth::Indexed
        } else {
            Depth::Sixteen
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub ascii: bool,
    pub depth: Depth,
    pub inks: &'static Inks,
    pub pieces: Pieces,
    /// Whether the board in question has stones, and not letters.
    pub has_stones: bool,
    /// Whether it has gravity, and so discs whatever `pieces` says.
    pub has_rack: bool,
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

const ASCII_LAST_MOVE: border::Set = border::Set {
    vertical_left: "(",
    vertical_right: ")",
    horizontal_top: "~",
    horizontal_bottom: "~",
    ..ASCII_BORDER
};

impl Palette {
    pub fn for_board(self, rules: Rules) -> Palette {
        let has_stones = match self.pieces {
            Pieces::Auto => rules.win() >= 5,
            Pieces::Letters => false,
            Pieces::Stones => true,
        };
        let has_rack = rules.has_gravity();
        Palette { has_stones: has_stones && !has_rack, has_rack, ..self }
    }

    pub fn has_colour(self) -> bool {
        self.depth != Depth::None
    }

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

    pub fn last_move_border(self) -> border::Set<'static> {
        self.symbol(border::DOUBLE, ASCII_LAST_MOVE)
    }

    /// Marks the point that the coach would play.
    pub fn advice(self) -> &'static str {
        // Among stones, a diamond would pass for one.
        self.symbol(if self.has_stones { "★" } else { "◆" }, "@")
    }

    /// For words about a side. Black and White have no colour to lend them.
    pub fn side(self, side: Side) -> Style {
        let inks = if self.has_rack { skins::RACK.words } else { self.inks.sides };
        if self.has_stones { Style::new() } else { self.ink(inks[side.index()]) }
    }

    /// A stone in one column, to stand on [`Palette::ground`].
    pub fn stone(self, side: Side) -> (&'static str, Style) {
        let round = if side == Side::O && !self.has_colour() { "○" } else { "●" };
        let style = self.ink([skins::BLACK, skins::WHITE][side.index()]);
        // Some terminals make bold black grey.
        let is_bold = self.ascii && (side == Side::O || self.depth != Depth::Sixteen);
        (self.symbol(round, ["X", "O"][side.index()]), if is_bold { style.bold() } else { style })
    }

    /// The board under stones.
    pub fn ground(self) -> Style {
        self.on(self.inks.board.ground)
    }

    /// The cursor, the focus and keys.
    pub fn accent(self) -> Style {
        self.ink(self.inks.accent).bold()
    }

    pub fn good(self) -> Style {
        self.ink(self.inks.good).bold()
    }

    pub fn bad(self) -> Style {
        self.ink(self.inks.bad).bold()
    }

    /// Grid lines, borders and words of second rank.
    pub fn muted(self) -> Style {
        match self.depth {
            // The grey of sixteen colours is the background of some terminals.
            Depth::None | Depth::Sixteen => Style::new().dim(),
            Depth::Indexed | Depth::Full => self.ink(self.inks.muted),
        }
    }

    pub fn selected(self) -> Style {
        self.accent().reversed()
    }

    pub fn ink(self, ink: Ink) -> Style {
        Style { fg: self.colour(ink), ..Style::new() }
    }

    pub fn on(self, ink: Ink) -> Style {
        Style { bg: self.colour(ink), ..Style::new() }
    }

    /// Gives whatever has no colour of its own those of the theme's page.
    pub fn paint_page(self, buffer: &mut Buffer) {
        let Some([Some(text), Some(page)]) =
            self.inks.page.map(|it| it.map(|ink| self.colour(ink)))
        else {
            return;
        };
        for cell in &mut buffer.content {
            cell.fg = if cell.fg == Color::Reset { text } else { cell.fg };
            cell.bg = if cell.bg == Color::Reset { page } else { cell.bg };
        }
    }

    /// In ASCII, replaces the signs in sentences and names that some terminals draw twice as wide.
    pub fn narrow(self, buffer: &mut Buffer) {
        let cells = buffer.content.iter_mut().filter(|_| self.ascii);
        for cell in cells.filter(|cell| cell.symbol().width_cjk() != cell.symbol().width()) {
            let plain = match cell.symbol() {
                "“" | "”" => '"',
                "‘" | "’" => '\'',
                "…" | "·" => '.',
                "–" | "—" => '-',
                _ => '?',
            };
            cell.set_char(plain);
        }
    }

    /// Without colour, none at all is set: crossterm would send a full reset in its place.
    fn colour(self, Ink(full, indexed, sixteen): Ink) -> Option<Color> {
        match self.depth {
            Depth::None => None,
            Depth::Sixteen => Some(Color::Indexed(sixteen)),
            Depth::Indexed => Some(Color::Indexed(indexed)),
            Depth::Full => Some(Color::from_u32(full)),
        }
    }
}
