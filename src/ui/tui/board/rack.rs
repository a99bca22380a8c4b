//! Drawing a gravity board: discs in an upright frame, with the cursor above its column.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::geometry::Geometry;
use super::{disc, grid};
use crate::engine::{Point, Side};
use crate::picture::Scene;
use crate::picture::colours::{BLACK, RACK, WHITE};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::columns::width;

/// A hole's diameter as a fraction of the cell's height. The frame shows between the holes.
const DIAMETER: f32 = 0.82;
/// Discs of three rows as text, in Unicode and then in ASCII. Red's disc is solid and Yellow's is
/// hollow, so that they differ without colour.
const TEXT_DISCS: [[[&str; 3]; 2]; 2] = [
    [["▄███▄", "██R██", "▀███▀"], ["╭───╮", "│ Y │", "╰───╯"]],
    [[".###.", "##R##", "'###'"], [".---.", "| Y |", "'---'"]],
];

pub fn draw(canvas: &mut Canvas, grid: &Geometry, scene: &Scene) {
    let discs = Vec::from_iter(scene.pieces(grid.rows.end - 1).filter(|it| grid.shows(it.0)));
    draw_frame(canvas, grid);
    if canvas.palette.has_colour() {
        for point in scene.lit.iter().copied() {
            canvas.buffer.set_style(grid.cell(point), canvas.palette.bg(RACK.win));
        }
    }
    if grid.has_discs {
        draw_round_discs(canvas, grid, scene, &discs)
    } else {
        draw_text_discs(canvas, grid, scene, &discs)
    }
    scene.marks.iter().for_each(|mark| mark.draw(canvas, grid));
    draw_labels(canvas, grid, scene);
    grid::arrows(canvas, grid, scene.game.rules());
}

fn draw_frame(canvas: &mut Canvas, grid: &Geometry) {
    let (palette, outline) = (canvas.palette, grid.outline());
    let with_foot = Rect { height: outline.height + 1, ..outline };
    canvas.buffer.set_style(with_foot, palette.bg(RACK.frame));
    if !palette.has_colour() {
        let foot = palette.symbol("═", "=").repeat(outline.width.into());
        canvas.put(outline.x, outline.bottom(), &foot, Style::new());
    }
}

/// Draws round discs and holes. Each disc has a letter, for users who cannot tell the colours
/// apart.
fn draw_round_discs(canvas: &mut Canvas, grid: &Geometry, scene: &Scene, discs: &[(Point, Side)]) {
    let ghosts = Vec::from_iter(scene.ghosts());
    let colour = |point| {
        let side_in =
            |all: &[(Point, Side)]| all.iter().find(|it| it.0 == point).map(|it| it.1.index());
        let ghost = side_in(&ghosts).map(|side| RACK.ghosts[side]);
        side_in(discs).map(|side| RACK.discs[side]).or(ghost).unwrap_or(RACK.hole)
    };
    disc::draw(canvas, grid, DIAMETER, grid.points().map(|point| (point, colour(point))));
    for &(point, side) in discs {
        let (middle, palette) = (grid.middle(point), canvas.palette);
        let style =
            palette.fg([WHITE, BLACK][side.index()]).patch(palette.bg(RACK.discs[side.index()]));
        let letter = palette.letter(side);
        let letter =
            if scene.last == Some(point) { format!("({letter})") } else { letter.to_owned() };
        canvas.put(middle.x - letter.len() as u16 / 2, middle.y, &letter, style);
    }
}

/// Draws the discs and holes as text, for small cells, no colour or ASCII.
fn draw_text_discs(canvas: &mut Canvas, grid: &Geometry, scene: &Scene, discs: &[(Point, Side)]) {
    let palette = canvas.palette;
    let is_round = palette.has_colour() && !palette.ascii;
    let hole = if is_round { "●" } else { palette.symbol("·", ".") };
    for middle in grid.points().map(|point| grid.middle(point)) {
        canvas.put_over(
            middle.x,
            middle.y,
            hole,
            palette.fg(if is_round { RACK.hole } else { WHITE }),
        );
    }
    if let Some((point, side)) = scene.ghost {
        let (middle, letter) = (grid.middle(point), palette.letter(side).to_lowercase());
        let style = palette.fg(RACK.discs[side.index()]);
        canvas.put_over(middle.x, middle.y, if is_round { "○" } else { &letter }, style);
    }
    for &(point, side) in discs {
        let (middle, colour) = (grid.middle(point), RACK.discs[side.index()]);
        // Thin red letters are hard to read on the blue frame.
        let style = match palette.ascii && palette.has_colour() {
            true => palette.fg([WHITE, BLACK][side.index()]).patch(palette.bg(colour)),
            false => palette.fg(colour).bold(),
        };
        if grid.cell.height >= 3 {
            for (y, row) in
                (middle.y - 1..).zip(TEXT_DISCS[usize::from(palette.ascii)][side.index()])
            {
                canvas.put_over(middle.x - 2, y, row, style);
            }
        }
        let disc = if is_round { "●" } else { palette.letter(side) }.to_owned();
        let (text, style) = match (scene.lit.contains(&point), scene.last == Some(point)) {
            (true, _) if !palette.has_colour() && grid.is_tight() => (disc, style.reversed()),
            (true, _) if !palette.has_colour() => (format!("<{disc}>"), style.reversed()),
            (_, true) => (format!("({disc})"), style),
            _ => (disc, style),
        };
        canvas.put_over(middle.x - width(&text) / 2, middle.y, &text, style);
    }
}

/// Draws a column's number, and the cursor if it is in that column.
///
/// The number stands above the column, inside the cursor. A tight board has no room for both, so
/// its numbers stand below it, and those of two digits alternate between above and below.
fn draw_column_label(canvas: &mut Canvas, grid: &Geometry, scene: &Scene, column: usize) {
    let (palette, outline) = (canvas.palette, grid.outline());
    let (point, number) = (Point::clamped(column, grid.rows.start), column + 1);
    let (x, label) = (grid.middle(point).x, number.to_string());
    let is_above = !grid.is_tight() || (number >= 10 && number.is_multiple_of(2));
    if !is_above {
        canvas.put_over(x, outline.bottom(), &label, palette.fg(WHITE));
    }
    if scene.cursor.is_none_or(|it| it.column() != column) {
        if is_above {
            canvas.put(x, outline.y - 1, &label, Style::new());
        }
        return;
    }
    let side = scene.game.to_move().filter(|_| scene.is_holding);
    let style = side.map_or(palette.muted(), |side| palette.side(side).bold()).reversed();
    let arrow = palette.symbol("▼", "v");
    let (x, text) = match grid.is_tight() {
        true if is_above => (x, label),
        true => (x, arrow.to_owned()),
        false if width(&label) + 2 > grid.cell.width => (x - 1, format!("{arrow}{label}")),
        false => (x - 1, format!("{arrow}{label}{arrow}")),
    };
    canvas.put(x, outline.y - 1, &text, style);
}

/// Draws the numbers of the columns and the rows, the cursor, and the marks above the columns.
fn draw_labels(canvas: &mut Canvas, grid: &Geometry, scene: &Scene) {
    let (palette, outline) = (canvas.palette, grid.outline());
    let on_frame = palette.fg(WHITE);
    for column in grid.columns.clone() {
        draw_column_label(canvas, grid, scene, column);
    }
    for mark in scene.headings.iter().filter(|it| grid.columns.contains(&it.point.column())) {
        mark.draw_above(canvas, grid);
    }
    for row in grid.rows.clone() {
        let (y, number) =
            (grid.middle(Point::clamped(grid.columns.start, row)).y, (row + 1).to_string());
        match grid.has_numbers_inside(scene.game.rules()) {
            true => canvas.put_over(outline.x, y, &number, on_frame),
            false => canvas.put(outline.x - number.len() as u16, y, &number, palette.muted()),
        }
    }
}
