//! The empty board: its lines, labels and scroll arrows.

use ratatui::layout::Rect;

use super::geometry::Geometry;
use crate::engine::{Point, Rules};
use crate::tui::canvas::Canvas;

pub fn draw(canvas: &mut Canvas, grid: &Geometry, rules: Rules, cursor: Option<Point>) {
    if grid.boxed {
        boxes(canvas, grid);
    } else {
        crossings(canvas, grid, rules);
        arrows(canvas, grid, rules);
    }
    labels(canvas, grid, cursor);
}

/// The character where lines meet, given whether they run up, down, left and right from it.
fn junction(canvas: &Canvas, up: bool, down: bool, left: bool, right: bool) -> &'static str {
    const JUNCTIONS: [[&str; 4]; 4] =
        [["·", "╶", "╴", "─"], ["╷", "┌", "┐", "┬"], ["╵", "└", "┘", "┴"], ["│", "├", "┤", "┼"]];
    let index = |first: bool, second: bool| 2 * usize::from(first) + usize::from(second);
    canvas.palette.symbol(JUNCTIONS[index(up, down)][index(left, right)], "+")
}

fn boxes(canvas: &mut Canvas, grid: &Geometry) {
    let (outline, palette) = (grid.outline(), canvas.palette);
    let (last_x, last_y) = (outline.width - 1, outline.height - 1);
    for y in 0..=last_y {
        let symbol = |x: u16| match (x % grid.pitch.width, y % grid.pitch.height) {
            (0, 0) => junction(canvas, y > 0, y < last_y, x > 0, x < last_x),
            (0, _) => palette.symbol("│", "|"),
            (_, 0) => palette.symbol("─", "-"),
            _ => " ",
        };
        let row: String = (0..=last_x).map(symbol).collect();
        canvas.put(outline.x, outline.y + y, &row, palette.muted());
    }
}

fn crossings(canvas: &mut Canvas, grid: &Geometry, rules: Rules) {
    let palette = canvas.palette;
    for point in grid.points() {
        let (left, right) = (point.column() > 0, point.column() + 1 < rules.width());
        let (up, down) = (point.row() + 1 < rules.height(), point.row() > 0);
        let arm = |present| if present { palette.symbol("─", " ") } else { " " };
        // Dots are kinder to the eye than a field of plus signs.
        let middle = palette.symbol(junction(canvas, up, down, left, right), ".");
        let Rect { x, y, .. } = grid.cell(point);
        canvas.put(x, y, &[arm(left), middle, arm(right)].concat(), palette.muted());
    }
}

fn labels(canvas: &mut Canvas, grid: &Geometry, cursor: Option<Point>) {
    let (outline, palette) = (grid.outline(), canvas.palette);
    let style = |at_cursor| if at_cursor { palette.accent() } else { Default::default() };
    for column in grid.columns.clone() {
        let cell = grid.cell(Point::clamped(column, grid.rows.start));
        let letter = char::from(b'a' + column as u8).to_string();
        let style = style(cursor.is_some_and(|cursor| cursor.column() == column));
        canvas.put(cell.x + (cell.width - 1) / 2, outline.y - 1, &letter, style);
    }
    for row in grid.rows.clone() {
        let cell = grid.cell(Point::clamped(grid.columns.start, row));
        let number = (row + 1).to_string();
        let x = outline.x - u16::from(grid.boxed) - number.len() as u16;
        let style = style(cursor.is_some_and(|cursor| cursor.row() == row));
        canvas.put(x, cell.y + (cell.height - 1) / 2, &number, style);
    }
}

fn arrows(canvas: &mut Canvas, grid: &Geometry, rules: Rules) {
    let (outline, palette) = (grid.outline(), canvas.palette);
    let (top, right) = (outline.y, outline.right());
    for (more, x, y, arrow) in [
        (grid.columns.start > 0, outline.x - 1, top - 1, palette.symbol("◂", "<")),
        (grid.columns.end < rules.width(), right, top - 1, palette.symbol("▸", ">")),
        (grid.rows.end < rules.height(), right, top, palette.symbol("▴", "^")),
        (grid.rows.start > 0, right, outline.bottom() - 1, palette.symbol("▾", "v")),
    ] {
        if more {
            canvas.put(x, y, arrow, palette.accent());
        }
    }
}
