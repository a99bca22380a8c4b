//! The marks that screens put on their boards, and how marks are drawn with characters.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::geometry::Geometry;
use crate::coach::Warning;
use crate::engine::{Game, Point};
use crate::picture::BoardStyle;
use crate::picture::colours::{BLACK, DANGER, RACK, WHITE};
use crate::picture::{Mark, MarkKind};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::columns::width;
use crate::ui::tui::palette::Palette;

impl Mark {
    /// Marks the point that the coach recommends, with `word` if that fits and otherwise a symbol.
    pub fn hint(palette: Palette, point: Point, word: &str) -> Mark {
        Mark::new(point, palette.hint_symbol(), MarkKind::Best).with_long_text(word)
    }

    /// Marks a point where a move would be a foul.
    pub fn forbidden(palette: Palette, point: Point) -> Mark {
        Mark::new(point, palette.symbol("×", "#"), MarkKind::Bad)
    }

    /// Returns the long text if it fits in `room` columns, and otherwise the short text.
    pub(super) fn text_within(&self, room: u16) -> &str {
        if width(&self.long) <= room { &self.long } else { &self.short }
    }

    /// Marks each of the opponent's threats with `!`.
    pub fn warnings(warnings: &[Warning]) -> Vec<Mark> {
        warnings.iter().map(|warning| Mark::danger(warning.point)).collect()
    }

    /// Marks a point where the opponent would do harm with `!`.
    pub fn danger(point: Point) -> Mark {
        Mark::new(point, "!", MarkKind::Danger).with_long_text(" ! ")
    }

    /// Marks a line of play from this position with numbers in the sides' colours.
    pub fn line(palette: Palette, game: &Game, line: &[Point]) -> Vec<Mark> {
        let numbered = |(index, &point): (usize, &Point)| {
            let (side, number) = (game.mover(game.moves().len() + index), index + 1);
            let mark = Mark::new(point, number.to_string(), MarkKind::Move(side));
            match palette.board_style() {
                BoardStyle::Letters => mark.with_long_text(format!(" {side} {number} ")),
                BoardStyle::Stones | BoardStyle::Rack => mark,
            }
        };
        Mark::numbered(line).iter().enumerate().map(numbered).collect()
    }

    /// Returns the moves of `line` that get numbers. A long line is cut short, because its numbers
    /// would crowd out the stones.
    fn numbered(line: &[Point]) -> &[Point] {
        if line.len() > 15 { &line[..9] } else { line }
    }

    /// Draws the mark above its column of a gravity board.
    pub(super) fn draw_above(&self, canvas: &mut Canvas, grid: &Geometry) {
        let cell = grid.cell(Point::clamped(self.point.column(), grid.rows.start));
        let text = self.text_within(grid.pitch.width - 1);
        let place = Rect { y: grid.outline().y - 2, ..cell };
        canvas.centred(place, 0, Line::styled(text.to_owned(), self.kind.in_text(canvas.palette)));
    }

    /// Draws the mark on its point.
    pub(super) fn draw(&self, canvas: &mut Canvas, grid: &Geometry) {
        let (cell, middle) = (grid.cell(self.point), grid.middle(self.point));
        let board_style = canvas.palette.board_style();
        // On a gravity board, the text must fit inside the hole.
        let is_in_hole = board_style == BoardStyle::Rack && cell.width > 3;
        let room = if is_in_hole { cell.width - 2 } else { cell.width };
        let is_long = !grid.is_tight() && width(&self.long) <= room;
        let text = if is_long { &self.long } else { &self.short };
        // Shift a double-width character so that the cursor's left bracket does not overlap it.
        let is_wide = cell.height == 1 && text.chars().count() < width(text).into();
        let indent = if grid.is_tight() || is_wide { 1 } else { (cell.width - width(text)) / 2 };
        if !grid.is_tight() && board_style == BoardStyle::Letters {
            canvas.put(cell.x, middle.y, &" ".repeat(cell.width.into()), Style::new());
        }
        let style = self.kind.style(canvas.palette, grid.has_discs);
        canvas.put_over(cell.x + indent, middle.y, text, style);
    }
}

impl MarkKind {
    /// Returns the style for this kind of mark in a panel or on a board of letters.
    pub fn in_text(self, palette: Palette) -> Style {
        match self {
            MarkKind::Wins | MarkKind::Lit => palette.good().reversed(),
            MarkKind::Best => palette.good(),
            MarkKind::Good => palette.good().not_bold(),
            MarkKind::Even | MarkKind::Caption | MarkKind::Shade => Style::new().bold(),
            MarkKind::Bad | MarkKind::Danger => palette.bad(),
            MarkKind::Move(side) => palette.side(side).bold(),
        }
    }

    /// Returns the style on the board. `is_on_a_disc` is true where pieces are drawn as large
    /// discs.
    fn style(self, palette: Palette, is_on_a_disc: bool) -> Style {
        match palette.board_style() {
            BoardStyle::Rack if palette.has_colour() => self.on_rack(palette, is_on_a_disc),
            BoardStyle::Stones if palette.has_colour() => self.among_stones(palette, is_on_a_disc),
            BoardStyle::Rack | BoardStyle::Stones | BoardStyle::Letters => self.in_text(palette),
        }
    }

    fn on_rack(self, palette: Palette, is_on_a_disc: bool) -> Style {
        match self {
            MarkKind::Move(side) if !is_on_a_disc => {
                palette.fg(RACK.discs[side.index()]).patch(palette.bg(RACK.hole))
            }
            MarkKind::Danger | MarkKind::Bad => palette.fg(WHITE).patch(palette.bg(DANGER)).bold(),
            MarkKind::Move(_) => palette.fg(WHITE).bold(),
            _ => palette.fg(BLACK).patch(palette.bg(RACK.win)),
        }
    }

    fn among_stones(self, palette: Palette, is_on_a_disc: bool) -> Style {
        let colours = &palette.colours.board;
        match self {
            MarkKind::Wins | MarkKind::Best | MarkKind::Lit => {
                palette.fg(BLACK).patch(palette.bg(colours.win))
            }
            MarkKind::Good => palette.fg(colours.good).bold(),
            MarkKind::Even | MarkKind::Shade => palette.fg(BLACK),
            MarkKind::Caption => palette.fg(BLACK).bold(),
            MarkKind::Bad => palette.fg(colours.bad).bold(),
            MarkKind::Danger => palette.fg(WHITE).patch(palette.bg(DANGER)).bold(),
            MarkKind::Move(side) => {
                let background = if is_on_a_disc { colours.ghosts } else { [BLACK, WHITE] };
                palette.fg([WHITE, BLACK][side.index()]).patch(palette.bg(background[side.index()]))
            }
        }
    }
}
