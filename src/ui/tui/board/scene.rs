//! All that stands on a board in one frame, for every style to draw.

use ratatui::style::Style;

use super::geometry::Geometry;
use super::mark::Mark;
use crate::engine::{Game, Point, Side};
use crate::ui::tui::canvas::Canvas;

/// Every point in it is one that shows.
pub struct Scene<'a> {
    pub game: &'a Game,
    pub marks: Vec<Mark>,
    /// What is written on stones, each with its stone's side.
    pub captions: Vec<(Mark, Side)>,
    /// Under gravity, the marks above the columns.
    pub headings: Vec<Mark>,
    /// Where the next stone may go, if that is not everywhere.
    pub shaded: Vec<Point>,
    pub last: Option<Point>,
    /// How many rows the last disc has yet to fall.
    pub fall: usize,
    /// Whether the last move is lit up in this frame.
    pub is_flashing: bool,
    /// As much of the winning line as has lit up.
    pub lit: Vec<Point>,
    pub cursor: Option<Point>,
    pub is_holding: bool,
    /// The piece that Enter would place.
    pub ghost: Option<(Point, Side)>,
}

impl Scene<'_> {
    /// As a background on a coloured board of stones, and elsewhere as characters.
    pub fn draw_shade(&self, canvas: &mut Canvas, grid: &Geometry) {
        let palette = canvas.palette;
        for &point in &self.shaded {
            if palette.has_stones && palette.has_colour() {
                canvas.buffer.set_style(grid.cell(point), palette.on(palette.inks.board.shade));
            } else {
                let middle = grid.middle(point);
                canvas.over(middle.x, middle.y, palette.symbol("░", ":"), Style::new().bold());
            }
        }
    }

    /// In cells of one row: `( )` around the last move and `[ ]` around the cursor, in these styles.
    pub fn draw_brackets(&self, canvas: &mut Canvas, grid: &Geometry, last: Style, cursor: Style) {
        let unlit_last = self.last.filter(|point| !self.lit.contains(point));
        for (point, brackets, style) in
            [(unlit_last, ["(", ")"], last), (self.cursor, ["[", "]"], cursor)]
        {
            let Some(cell) = point.map(|point| grid.cell(point)) else { continue };
            for (x, bracket) in [cell.x, cell.x + 2].into_iter().zip(brackets) {
                // A bracket gives way to half of a two-column mark.
                let is_text =
                    |x| canvas.buffer[(x, cell.y)].symbol().chars().all(char::is_alphanumeric);
                if is_text(x) && is_text(cell.x + 1) && point == self.cursor {
                    canvas.buffer.set_style(cell, Style::new().underlined());
                } else {
                    canvas.over(x, cell.y, bracket, style);
                }
            }
        }
    }

    /// The points that stand out in this frame.
    pub fn glowing(&self) -> impl Iterator<Item = Point> {
        self.lit.iter().copied().chain(self.last.filter(|_| self.is_flashing))
    }
}
