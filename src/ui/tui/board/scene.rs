//! The parts of a scene that several board styles draw with the same characters.

use ratatui::style::Style;

use super::geometry::Geometry;
use crate::picture::Scene;
use crate::ui::tui::canvas::Canvas;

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
}
