//! Drawing stones that are two rows high, centred on a line that runs through a row of text.
//!
//! Such a stone fills the row of its line, and up to half of the rows above and below. A row
//! between two lines therefore shows the edges of two stones. A character has only two colours, so
//! each character of that row is chosen for both stones at once.

use ratatui::layout::Position;
use ratatui::style::Color;

use super::geometry::Geometry;
use crate::engine::Point;
use crate::picture::colours::Colour;
use crate::ui::tui::canvas::Canvas;

/// A stone's characters in the row of its line.
const BODY: [&str; 5] = ["▐", "█", "█", "█", "▌"];

/// The characters for one column of a row between two lines. Block characters grow from below, so a
/// stone's lower edge is drawn as the board that covers it.
struct Edge {
    /// The upper edge of a stone.
    top: &'static str,
    /// The board below the lower edge of a stone.
    under: &'static str,
    /// The board between two stones of one colour, which would otherwise merge.
    seam: &'static str,
}

const SHOULDER: Edge = Edge { top: "▃", under: "▅", seam: "━" };
const CROWN: Edge = Edge { top: "▄", under: "▄", seam: "─" };
/// The edges above and below each character of [`BODY`]. A stone does not reach the corners.
const EDGES: [Option<Edge>; 5] = [None, Some(SHOULDER), Some(CROWN), Some(SHOULDER), None];

/// The colours of one point.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    background: Color,
    stone: Option<Color>,
}

/// Draws a stone of the given colour on each point. Any highlight must already be the background of
/// its cell, and is extended by half a row above and below.
pub fn draw(canvas: &mut Canvas, grid: &Geometry, stones: impl Iterator<Item = (Point, Colour)>) {
    let palette = canvas.palette;
    let on_screen = |colour| palette.bg(colour).bg.unwrap_or_default();
    let empty = Look { background: on_screen(palette.colours.board.background), stone: None };
    // Each column of looks has an empty one beyond each end, and runs from the bottom to the top.
    let length = grid.rows.len() + 2;
    let index = |point: Point| {
        (point.column() - grid.columns.start) * length + point.row() - grid.rows.start + 1
    };
    let mut looks = vec![empty; grid.columns.len() * length];
    for point in grid.points() {
        looks[index(point)].background = canvas.buffer[grid.middle(point)].bg;
    }
    for (point, colour) in stones {
        looks[index(point)].stone = Some(on_screen(colour));
    }
    for point in grid.points() {
        let (Position { x, y }, at) = (grid.cell(point).as_position(), index(point));
        draw_body(canvas, x, y, looks[at]);
        if [looks[at + 1], looks[at]] != [empty; 2] {
            draw_between(canvas, x, y - 1, looks[at + 1], looks[at]);
        }
        if point.row() == grid.rows.start {
            draw_between(canvas, x, y + 1, looks[at], empty);
        }
    }
}

/// Draws the part of a point's stone that is in the row of its line, if it has a stone.
fn draw_body(canvas: &mut Canvas, left: u16, y: u16, look: Look) {
    let Some(stone) = look.stone else { return };
    for (x, symbol) in (left..).zip(BODY) {
        // A background of the same colour hides any gap that a font leaves between rows.
        let background = if symbol == "█" { stone } else { look.background };
        canvas.buffer[(x, y)].set_symbol(symbol).set_fg(stone).set_bg(background);
    }
}

/// Draws the row that the points `upper` and `lower` share.
fn draw_between(canvas: &mut Canvas, left: u16, y: u16, upper: Look, lower: Look) {
    for (x, edge) in (left..).zip(EDGES) {
        let cell = &mut canvas.buffer[(x, y)];
        let (symbol, colour, background) = match (edge, upper.stone, lower.stone) {
            (Some(edge), Some(above), Some(below)) if above == below => {
                (edge.seam, lower.background, above)
            }
            (Some(_), Some(above), Some(below)) => ("▄", below, above),
            (Some(edge), Some(above), None) => (edge.under, lower.background, above),
            (Some(edge), None, Some(below)) => (edge.top, below, upper.background),
            _ if upper.background != lower.background => ("▄", lower.background, upper.background),
            _ => {
                cell.set_bg(upper.background);
                continue;
            }
        };
        cell.set_symbol(symbol).set_fg(colour).set_bg(background);
    }
}
