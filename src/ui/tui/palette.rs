//! The colours and drawing characters to use, given the theme and what the terminal supports.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::symbols::border;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::graphics::Pixels;
use super::themes::{self, ThemeColours};
use crate::engine::{Rules, Side};
use crate::picture::BoardStyle;
use crate::picture::colours::{BLACK, Colour, RACK, WHITE};
use crate::store::{ColourTheme, Pieces};
use crate::ui::text::{Lang, Naming, Wording};

/// How many colours the terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourDepth {
    None,
    Sixteen,
    /// 256 colours.
    Indexed,
    /// True colour, with 24 bits.
    Full,
}

/// Words in `TERM` that identify a terminal with true colour. SSH forwards `TERM` but not
/// `COLORTERM`. `direct` is terminfo's suffix for true colour, as in `xterm-direct`.
const TRUE_COLOUR_TERMS: [&str; 9] =
    ["kitty", "ghostty", "alacritty", "foot", "wezterm", "contour", "rio", "direct", "truecolor"];

impl ColourDepth {
    /// Detects the colour depth from `NO_COLOR`, `COLORTERM` and `TERM`.
    pub fn from_environment() -> ColourDepth {
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        if !variable("NO_COLOR").is_empty() {
            ColourDepth::None
        } else if crossterm::style::available_color_count() > 256 {
            ColourDepth::Full
        } else {
            // crossterm's count ignores TERM once COLORTERM is set to anything, even to nothing.
            ColourDepth::of_term(
                &variable("TERM").to_string_lossy(),
                !variable("COLORTERM").is_empty(),
            )
        }
    }

    fn of_term(term: &str, has_colorterm: bool) -> ColourDepth {
        let term = term.to_ascii_lowercase();
        if term.split('-').any(|word| TRUE_COLOUR_TERMS.contains(&word)) {
            ColourDepth::Full
        } else if term.contains("256") || has_colorterm {
            ColourDepth::Indexed
        } else {
            ColourDepth::Sixteen
        }
    }
}

/// The styles and symbols for drawing one frame.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    /// Whether to draw with ASCII characters only.
    pub ascii: bool,
    pub depth: ColourDepth,
    /// The theme's colours.
    pub colours: &'static ThemeColours,
    /// How to draw a board in pixels, or `None` to draw it with characters.
    pub pixels: Option<Pixels>,
    /// The user's choice between letters and stones.
    pieces: Pieces,
    board_style: BoardStyle,
    has_paper: bool,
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
    /// Returns a palette with [`BoardStyle::Letters`], whatever `pieces` is. Call
    /// [`Palette::for_board`] to choose the style from the rules and `pieces`.
    pub fn new(ascii: bool, depth: ColourDepth, theme: ColourTheme, pieces: Pieces) -> Palette {
        let colours = themes::colours(theme);
        let board_style = BoardStyle::Letters;
        Palette { ascii, depth, colours, pixels: None, pieces, board_style, has_paper: false }
    }

    /// Returns this palette with the board style that suits `rules`. The user's choice of pieces
    /// does not apply to a rack.
    pub fn for_board(self, rules: Rules) -> Palette {
        let board_style = match (BoardStyle::usual(rules), self.pieces) {
            (usual @ BoardStyle::Rack, _) | (usual, Pieces::Auto) => usual,
            (_, Pieces::Letters) => BoardStyle::Letters,
            (_, Pieces::Stones) => BoardStyle::Stones,
        };
        Palette { board_style, has_paper: board_style.is_squared_paper(rules), ..self }
    }

    /// Returns whether the board is a sheet of squared paper.
    pub fn has_paper(self) -> bool {
        self.has_paper
    }

    /// Returns the palette for drawing on the board itself. Squared paper brings its own colours,
    /// unless the theme already colours the whole page.
    pub fn on_paper(self) -> Palette {
        let is_sheet = self.has_paper && self.colours.page.is_none();
        Palette { colours: if is_sheet { &themes::SQUARED_PAPER } else { self.colours }, ..self }
    }

    pub fn board_style(self) -> BoardStyle {
        self.board_style
    }

    /// Returns the wording that names the sides after this palette's pieces.
    pub fn wording(self, lang: Lang) -> Wording {
        Wording::new(lang, Naming::of(self.board_style))
    }

    /// Returns whether the pieces are black and white stones.
    pub fn has_stones(self) -> bool {
        self.board_style() == BoardStyle::Stones
    }

    pub fn has_colour(self) -> bool {
        self.depth != ColourDepth::None
    }

    /// Returns `ascii` in ASCII mode, and otherwise `unicode`.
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

    /// Returns the symbol for the point that the coach recommends.
    pub fn hint_symbol(self) -> &'static str {
        // Among stones, a diamond would look like a stone.
        self.symbol(if self.has_stones() { "★" } else { "◆" }, "@")
    }

    /// Returns the style for text about a side. With black and white stones, the text is plain.
    pub fn side(self, side: Side) -> Style {
        if self.has_stones() { Style::new() } else { self.side_colour(side) }
    }

    /// Returns a style that tells the sides apart by colour, even when the pieces are stones.
    pub fn side_colour(self, side: Side) -> Style {
        let colours = match self.board_style() {
            BoardStyle::Rack => RACK.text,
            BoardStyle::Letters | BoardStyle::Stones => self.colours.sides,
        };
        self.fg(colours[side.index()])
    }

    /// Returns the symbol and style of a one-column stone, to be drawn on the colour of the board.
    pub fn stone(self, side: Side) -> (&'static str, Style) {
        let round = if side == Side::O && !self.has_colour() { "○" } else { "●" };
        let style = self.fg([BLACK, WHITE][side.index()]);
        // Some terminals make bold black grey.
        let is_bold = self.ascii && (side == Side::O || self.depth != ColourDepth::Sixteen);
        (self.symbol(round, ["X", "O"][side.index()]), if is_bold { style.bold() } else { style })
    }

    /// Returns the letter that tells a side's pieces apart without colour. Discs have the initials
    /// of Red and Yellow.
    pub fn letter(self, side: Side) -> &'static str {
        match self.board_style {
            BoardStyle::Letters | BoardStyle::Stones => ["X", "O"][side.index()],
            BoardStyle::Rack => ["R", "Y"][side.index()],
        }
    }

    /// Returns a side's piece as one column of text, for a panel or a diagram.
    pub fn piece(self, side: Side) -> Span<'static> {
        match self.board_style {
            BoardStyle::Stones => {
                let (symbol, style) = self.stone(side);
                Span::styled(symbol, style.patch(self.board_background()))
            }
            BoardStyle::Rack if self.has_colour() && !self.ascii => {
                Span::styled("●", self.side(side))
            }
            BoardStyle::Rack | BoardStyle::Letters => {
                Span::styled(self.letter(side), self.side(side).bold())
            }
        }
    }

    /// Returns the background style of a board of stones.
    pub fn board_background(self) -> Style {
        self.bg(self.colours.board.background)
    }

    /// Returns the style for the cursor, the focused panel and the names of keys.
    pub fn accent(self) -> Style {
        self.fg(self.colours.accent).bold()
    }

    pub fn good(self) -> Style {
        self.fg(self.colours.good).bold()
    }

    pub fn bad(self) -> Style {
        self.fg(self.colours.bad).bold()
    }

    /// Returns the style for grid lines, borders and secondary text.
    pub fn muted(self) -> Style {
        match self.depth {
            // Some terminals use the sixteen-colour grey as their background.
            ColourDepth::None | ColourDepth::Sixteen => Style::new().dim(),
            ColourDepth::Indexed | ColourDepth::Full => self.fg(self.colours.muted),
        }
    }

    /// Returns the style for the selected row of a list.
    pub fn selected(self) -> Style {
        self.accent().reversed()
    }

    /// Returns a style with this text colour.
    pub fn fg(self, colour: Colour) -> Style {
        Style { fg: self.at_depth(colour), ..Style::new() }
    }

    /// Returns a style with this background colour.
    pub fn bg(self, colour: Colour) -> Style {
        Style { bg: self.at_depth(colour), ..Style::new() }
    }

    /// Gives the theme's text and background colours to every cell of `area` that has the
    /// terminal's defaults.
    pub fn apply_page_colours(self, buffer: &mut Buffer, area: Rect) {
        let Some([Some(text), Some(page)]) =
            self.colours.page.map(|it| it.map(|colour| self.at_depth(colour)))
        else {
            return;
        };
        for at in area.intersection(buffer.area).positions() {
            let cell = &mut buffer[at];
            cell.fg = if cell.fg == Color::Reset { text } else { cell.fg };
            cell.bg = if cell.bg == Color::Reset { page } else { cell.bg };
        }
    }

    /// In ASCII mode, replaces the characters of ambiguous width, which some terminals draw two
    /// columns wide. They can occur in messages and names.
    pub fn replace_ambiguous_width(self, buffer: &mut Buffer) {
        let cells = buffer.content.iter_mut().filter(|_| self.ascii);
        for cell in cells.filter(|cell| cell.symbol().width_cjk() != cell.symbol().width()) {
            let replacement = match cell.symbol() {
                "“" | "”" => '"',
                "‘" | "’" => '\'',
                "…" | "·" => '.',
                "–" | "—" => '-',
                _ => '?',
            };
            cell.set_char(replacement);
        }
    }

    /// Converts a colour to the terminal's depth. Returns `None` when colour is off, because
    /// crossterm would then send a full reset in place of the colour, which also clears bold and
    /// reverse.
    fn at_depth(self, Colour(full, indexed, sixteen): Colour) -> Option<Color> {
        match self.depth {
            ColourDepth::None => None,
            ColourDepth::Sixteen => Some(Color::Indexed(sixteen)),
            ColourDepth::Indexed => Some(Color::Indexed(indexed)),
            ColourDepth::Full => Some(Color::from_u32(full)),
        }
    }
}
