//! The visible contents of a board in one frame, which each board style draws in its own way.

use ratatui::style::Style;

use super::geometry::Geometry;
use super::mark::Mark;
use crate::engine::{Game, Point, Side};
use crate::ui::tui::canvas::Canvas;

/// What to draw on a board. It contains no point that is scrolled out of view.
pub struct Scene<'a> {
    pub game: &'a Game,
    /// The marks on free points, at most one for each point.
    pub marks: Vec<Mark>,
    /// The text on stones, each with its stone's side.
    pub captions: Vec<(Mark, Side)>,
    /// The marks above the columns of a gravity board.
    pub headings: Vec<Mark>,
    /// The points where the next stone may go, if an opening rule restricts it.
    pub shaded: Vec<Point>,
    /// The point of the last move.
    pub last: Option<Point>,
    /// The number of rows that the last disc still has to fall.
    pub fall: usize,
    /// Whether the last move is highlighted in this frame of its animation.
    pub is_flashing: bool,
    /// The highlighted stones: the part of the winning line that the animation has reached, and any
    /// stones that the screen points out.
    pub lit: Vec<Point>,
    pub cursor: Option<Point>,
    /// Whether the user can move, so that the cursor shows a preview of the piece.
    pub is_holding: bool,
    /// The preview of the piece that Enter would place.
    pub ghost: Option<(Point, Side)>,
}

impl Scene<'_> {
    /// Draws the shaded points: as a background colour on a coloured board of stones, and otherwise
    /// as characters.
    pub fn draw_shade(&self, canvas: &mut Canvas, grid: &Geometry) {
        let palette = canvas.palette;
        for &point in &self.shaded {
            if palette.has_stones() && palette.has_colour() {
                canvas.buffer.set_style(grid.cell(point), palette.bg(palette.colours.board.shade));
            } else {
                let middle = grid.middle(point);
                canvas.put_over(middle.x, middle.y, palette.symbol("░", ":"), Style::new().bold());
            }
        }
    }

    /// Draws `( )` around the last move and `[ ]` around the cursor, in the styles `last` and
    /// `cursor`. The cells must be one row high.
    pub fn draw_brackets(&self, canvas: &mut Canvas, grid: &Geometry, last: Style, cursor: Style) {
        let unlit_last = self.last.filter(|point| !self.lit.contains(point));
        for (point, brackets, style) in
            [(unlit_last, ["(", ")"], last), (self.cursor, ["[", "]"], cursor)]
        {
            let Some(cell) = point.map(|point| grid.cell(point)) else { continue };
            for (x, bracket) in [cell.x, cell.x + 2].into_iter().zip(brackets) {
                // Underline the cell where the cursor's bracket would hide half of a mark.
                let is_text =
                    |x| canvas.buffer[(x, cell.y)].symbol().chars().all(char::is_alphanumeric);
                if is_text(x) && is_text(cell.x + 1) && point == self.cursor {
                    canvas.buffer.set_style(cell, Style::new().underlined());
                } else {
                    canvas.put_over(x, cell.y, bracket, style);
                }
            }
        }
    }

    /// Returns the points that are highlighted in this frame, including a flashing last move.
    pub fn highlighted(&self) -> impl Iterator<Item = Point> {
        self.lit.iter().copied().chain(self.last.filter(|_| self.is_flashing))
    }
}
