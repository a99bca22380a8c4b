//! What a screen writes on the free points of its board, and the stones that it points out.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::geometry::Geometry;
use crate::coach::Warning;
use crate::engine::{Game, Move, Point, Side};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::columns::width;
use crate::ui::tui::palette::Palette;
use crate::ui::tui::skins::{BLACK, DANGER, RACK, WHITE};

/// What a mark means, and so how it looks on each kind of board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Wins,
    Best,
    Good,
    Even,
    Bad,
    /// The opponent is about to win here.
    Danger,
    /// A move of this side in a line of play.
    Move(Side),
    /// A stone to look at, which lights up as a winning line does.
    Lit,
    /// One of the few points where a stone may go.
    Shade,
    /// A number or a label, which alone may stand on a stone.
    Caption,
}

pub struct Mark {
    pub(super) point: Point,
    pub(super) sign: Sign,
    /// At most two columns.
    short: String,
    /// For cells with room for it.
    long: String,
    /// Under gravity, whether it stands above its column.
    pub(super) is_heading: bool,
}

impl Mark {
    pub fn new(point: Point, text: impl Into<String>, sign: Sign) -> Mark {
        let short: String = text.into();
        Mark { point, long: short.clone(), short, sign, is_heading: false }
    }

    pub fn or_longer(self, long: impl Into<String>) -> Mark {
        Mark { long: long.into(), ..self }
    }

    pub fn into_heading(self) -> Mark {
        Mark { is_heading: true, ..self }
    }

    /// The point that the coach would play, with a word for it where that fits.
    pub fn advice(palette: Palette, point: Point, word: &str) -> Mark {
        Mark::new(point, palette.advice(), Sign::Best).or_longer(word)
    }

    pub fn forbidden(palette: Palette, point: Point) -> Mark {
        Mark::new(point, palette.symbol("×", "#"), Sign::Bad)
    }

    pub fn shade(point: Point) -> Mark {
        Mark::new(point, "", Sign::Shade)
    }

    pub fn on_stone(point: Point) -> Mark {
        Mark::new(point, "", Sign::Lit)
    }

    /// The number of each move, on its stone. Where three digits have no room, the last two stand.
    pub fn numbers(game: &Game) -> Vec<Mark> {
        let mark = |(number, turn): (usize, &Move)| {
            let short =
                if number < 100 { number.to_string() } else { format!("{:02}", number % 100) };
            Some(Mark::new(turn.point()?, short, Sign::Caption).or_longer(number.to_string()))
        };
        (1..).zip(game.moves()).filter_map(mark).collect()
    }

    /// As much of a text as a point has room for. `None` if nothing of it would show.
    pub fn label(point: Point, text: &str, sign: Sign) -> Option<Mark> {
        let starts = text.char_indices().take(8).map(|(at, it)| &text[..at + it.len_utf8()]);
        let short =
            starts.take_while(|start| width(start) <= 2).last().filter(|it| width(it) > 0)?;
        Some(Mark::new(point, short, sign).or_longer(text))
    }

    pub(super) fn text_within(&self, room: u16) -> &str {
        if width(&self.long) <= room { &self.long } else { &self.short }
    }

    pub fn warnings(warnings: &[Warning]) -> Vec<Mark> {
        warnings
            .iter()
            .map(|warning| Mark::new(warning.point, "!", Sign::Danger).or_longer(" ! "))
            .collect()
    }

    /// The moves of a line of play from this position, numbered and in their sides' colours.
    pub fn line(palette: Palette, game: &Game, line: &[Point]) -> Vec<Mark> {
        let numbered = |(index, &point): (usize, &Point)| {
            let (side, number) = (game.mover(game.moves().len() + index), index + 1);
            let mark = Mark::new(point, number.to_string(), Sign::Move(side));
            if palette.has_stones || palette.has_rack {
                mark
            } else {
                mark.or_longer(format!(" {side} {number} "))
            }
        };
        Mark::numbered(line).iter().enumerate().map(numbered).collect()
    }

    /// As much of a line as gets numbers. All of a long one would bury the stones.
    pub fn numbered(line: &[Point]) -> &[Point] {
        if line.len() > 15 { &line[..9] } else { line }
    }

    pub(super) fn draw_above(&self, canvas: &mut Canvas, grid: &Geometry) {
        let cell = grid.cell(Point::clamped(self.point.column(), grid.rows.start));
        let text = if width(&self.long) < grid.pitch.width { &self.long } else { &self.short };
        let place = Rect { y: grid.outline().y - 2, ..cell };
        canvas.centred(place, 0, Line::styled(text.clone(), self.sign.in_text(canvas.palette)));
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, grid: &Geometry) {
        let (cell, middle) = (grid.cell(self.point), grid.middle(self.point));
        // A word must fit in its hole.
        let room =
            if canvas.palette.has_rack && cell.width > 3 { cell.width - 2 } else { cell.width };
        let is_long = !grid.is_tight() && width(&self.long) <= room;
        let text = if is_long { &self.long } else { &self.short };
        // A double-width character keeps clear of the cursor's left bracket.
        let is_wide = cell.height == 1 && text.chars().count() < width(text).into();
        let indent = if grid.is_tight() || is_wide { 1 } else { (cell.width - width(text)) / 2 };
        if !grid.is_tight() && !canvas.palette.has_stones && !canvas.palette.has_rack {
            canvas.put(cell.x, middle.y, &" ".repeat(cell.width.into()), Style::new());
        }
        let style = self.sign.style(canvas.palette, grid.has_discs);
        canvas.over(cell.x + indent, middle.y, text, style);
    }
}

impl Sign {
    /// In a panel, or on a board of letters.
    pub fn in_text(self, palette: Palette) -> Style {
        match self {
            Sign::Wins | Sign::Lit => palette.good().reversed(),
            Sign::Best => palette.good(),
            Sign::Good => palette.good().not_bold(),
            Sign::Even | Sign::Caption | Sign::Shade => Style::new().bold(),
            Sign::Bad | Sign::Danger => palette.bad(),
            Sign::Move(side) => palette.side(side).bold(),
        }
    }

    fn style(self, palette: Palette, is_on_a_disc: bool) -> Style {
        if palette.has_rack && palette.has_colour() {
            return match self {
                Sign::Move(side) if !is_on_a_disc => {
                    palette.ink(RACK.discs[side.index()]).patch(palette.on(RACK.hole))
                }
                Sign::Danger | Sign::Bad => palette.ink(WHITE).patch(palette.on(DANGER)).bold(),
                Sign::Move(_) => palette.ink(WHITE).bold(),
                _ => palette.ink(BLACK).patch(palette.on(RACK.win)),
            };
        }
        if !palette.has_stones || !palette.has_colour() {
            return self.in_text(palette);
        }
        let inks = &palette.inks.board;
        match self {
            Sign::Wins | Sign::Best | Sign::Lit => palette.ink(BLACK).patch(palette.on(inks.win)),
            Sign::Good => palette.ink(inks.good).bold(),
            Sign::Even | Sign::Shade => palette.ink(BLACK),
            Sign::Caption => palette.ink(BLACK).bold(),
            Sign::Bad => palette.ink(inks.bad).bold(),
            Sign::Danger => palette.ink(WHITE).patch(palette.on(DANGER)).bold(),
            Sign::Move(side) => {
                let ground = if is_on_a_disc { inks.ghosts } else { [BLACK, WHITE] };
                palette.ink([WHITE, BLACK][side.index()]).patch(palette.on(ground[side.index()]))
            }
        }
    }
}
