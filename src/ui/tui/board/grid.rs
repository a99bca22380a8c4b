//! Drawing the empty board: its lines, labels and scroll arrows.

use ratatui::style::Style;

use super::disc;
use super::geometry::Geometry;
use crate::engine::{Point, Rules};
use crate::picture::colours::BLACK;
use crate::picture::is_star;
use crate::ui::tui::canvas::Canvas;

/// Draws the lines and labels. The labels of the cursor's row and column are highlighted.
pub fn draw(canvas: &mut Canvas, grid: &Geometry, rules: Rules, cursor: Option<Point>) {
    if grid.has_boxes {
        boxes(canvas, grid);
    } else {
        // Small squares of paper are ruled last, around what is written in them.
        if !canvas.palette.has_paper() {
            crossings(canvas, grid, rules);
        }
        arrows(canvas, grid, rules);
    }
    labels(canvas, grid, cursor);
}

/// Returns the character for a point from which lines run in the given directions.
fn junction(canvas: &Canvas, up: bool, down: bool, left: bool, right: bool) -> &'static str {
    const JUNCTIONS: [[&str; 4]; 4] =
        [["·", "╶", "╴", "─"], ["╷", "┌", "┐", "┬"], ["╵", "└", "┘", "┴"], ["│", "├", "┤", "┼"]];
    let index = |first: bool, second: bool| 2 * usize::from(first) + usize::from(second);
    canvas.palette.symbol(JUNCTIONS[index(up, down)][index(left, right)], "+")
}

/// Draws a box around each cell.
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

/// Draws lines through the middle of each cell, and on a board of stones the star points.
fn crossings(canvas: &mut Canvas, grid: &Geometry, rules: Rules) {
    let (outline, palette) = (grid.outline(), canvas.palette);
    let colours = &palette.colours.board;
    let style = match palette.has_stones() && palette.has_colour() {
        true => palette
            .fg(if palette.ascii { colours.star } else { colours.line })
            .patch(palette.board_background()),
        false => palette.muted(),
    };
    let first = grid.middle(Point::clamped(grid.columns.start, grid.rows.end - 1));
    // For an offset from the first line: the index of the line at or before that offset, and
    // whether the offset is exactly on the line.
    let line =
        |offset: i32, pitch: u16| (offset.div_euclid(pitch.into()), offset % i32::from(pitch) == 0);
    let (width, height) = (rules.width() as i32, rules.height() as i32);
    for y in outline.top()..outline.bottom() {
        let (down, is_on_row) = line(i32::from(y) - i32::from(first.y), grid.pitch.height);
        let row = grid.rows.end as i32 - 1 - down;
        let symbol = |x: u16| {
            let (across, is_on_column) = line(i32::from(x) - i32::from(first.x), grid.pitch.width);
            let column = grid.columns.start as i32 + across;
            match (is_on_column, is_on_row) {
                // Dots are easier to look at than a field of plus signs.
                (true, true) if palette.ascii => ".",
                _ if palette.ascii => " ",
                (true, true) => {
                    junction(canvas, row + 1 < height, row > 0, column > 0, column + 1 < width)
                }
                (true, false) if (1..height).contains(&row) => "│",
                (false, true) if (0..width - 1).contains(&column) => "─",
                _ => " ",
            }
        };
        let text: String = (outline.left()..outline.right()).map(symbol).collect();
        canvas.put(outline.x, y, &text, style);
    }
    for point in grid.points().filter(|_| palette.has_stones()) {
        let middle = grid.middle(point);
        if is_star(rules, point) && grid.has_discs {
            disc::dot(canvas, grid, point, colours.star, colours.background);
        } else if is_star(rules, point) {
            // A dot would look like a one-character stone.
            canvas.put_over(middle.x, middle.y, palette.symbol("╋", "+"), palette.fg(colours.star));
        }
    }
}

/// Draws the column letters and the row numbers.
fn labels(canvas: &mut Canvas, grid: &Geometry, cursor: Option<Point>) {
    let outline = grid.outline();
    for column in grid.columns.clone() {
        let x = grid.middle(Point::clamped(column, grid.rows.start)).x;
        let style = label_style(canvas, cursor.is_some_and(|cursor| cursor.column() == column));
        canvas.put_over(x, outline.y - 1, &Point::clamped(column, 0).letter().to_string(), style);
    }
    for row in grid.rows.clone() {
        let (y, number) =
            (grid.middle(Point::clamped(grid.columns.start, row)).y, (row + 1).to_string());
        let style = label_style(canvas, cursor.is_some_and(|cursor| cursor.row() == row));
        canvas.put_over(
            outline.x - u16::from(grid.has_boxes) - number.len() as u16,
            y,
            &number,
            style,
        );
    }
}

fn label_style(canvas: &Canvas, is_highlighted: bool) -> Style {
    let palette = canvas.palette;
    match (palette.has_stones() && palette.has_colour(), is_highlighted) {
        (true, true) => palette.fg(BLACK).patch(palette.bg(palette.colours.board.cursor)),
        (true, false) => palette.fg(palette.colours.board.label),
        (false, true) => palette.accent(),
        (false, false) => Style::new(),
    }
}

/// Draws an arrow for each direction in which the board continues out of view.
pub fn arrows(canvas: &mut Canvas, grid: &Geometry, rules: Rules) {
    let (outline, palette) = (grid.outline(), canvas.palette);
    let (top, right) = (outline.y, outline.right());
    for (more, x, y, arrow) in [
        (grid.columns.start > 0, outline.x - 1, top - 1, palette.symbol("◂", "<")),
        (grid.columns.end < rules.width(), right, top - 1, palette.symbol("▸", ">")),
        (grid.rows.end < rules.height(), right, top, palette.symbol("▴", "^")),
        (grid.rows.start > 0, right, outline.bottom() - 1, palette.symbol("▾", "v")),
    ] {
        if more {
            canvas.put_over(x, y, arrow, label_style(canvas, true));
        }
    }
}
