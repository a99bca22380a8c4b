//! Drawing X and O in the squares of a sheet of squared paper.

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use super::geometry::Geometry;
use super::{captions, grid, letters};
use crate::picture::Scene;
use crate::ui::tui::canvas::Canvas;

/// Draws the whole board inside `panel`, in the colours of the paper.
pub fn draw(canvas: &mut Canvas, panel: Rect, grid: &Geometry, scene: &Scene) {
    let (rules, around) = (scene.game.rules(), canvas.palette);
    canvas.palette = around.on_paper();
    grid::draw(canvas, grid, rules, scene.cursor);
    scene.draw_shade(canvas, grid);
    letters::draw(canvas, grid, scene);
    captions::draw(canvas, grid, scene);
    if !grid.has_boxes {
        rule_squares(canvas, grid);
    }
    let sheet = grid.background_area(rules).intersection(panel);
    canvas.palette.apply_page_colours(canvas.buffer, sheet);
    canvas.palette = around;
}

/// Draws squares that are one row high, around what is already written in them. No row is free for
/// the lines across, so they are underscores in an empty square and underlines elsewhere.
fn rule_squares(canvas: &mut Canvas, grid: &Geometry) {
    let (outline, palette, pitch) = (grid.outline(), canvas.palette, grid.pitch.width);
    // A line at the left edge of its character leaves the letter in the middle of a wide square.
    let upright = palette.symbol(if grid.is_tight() { "│" } else { "▏" }, "|");
    let (plain, underlined) = (palette.muted(), palette.muted().underlined());
    let right = outline.x + grid.columns.len() as u16 * pitch;
    for x in outline.x..right {
        put_if_blank(canvas, x, outline.y - 1, " ", underlined);
    }
    for point in grid.points() {
        let Rect { x, y, .. } = grid.cell(point);
        let (floor, style) =
            if is_blank(canvas, x + 1, y) { ("_", plain) } else { (" ", underlined) };
        put_if_blank(canvas, x, y, upright, underlined);
        (x + 1..x + pitch).for_each(|x| put_if_blank(canvas, x, y, floor, style));
    }
    for y in outline.top()..outline.bottom() {
        put_if_blank(canvas, right, y, upright, plain);
    }
}

fn is_blank(canvas: &Canvas, x: u16, y: u16) -> bool {
    let cell = canvas.buffer.cell((x, y));
    cell.is_some_and(|it| it.symbol() == " " && !it.modifier.contains(Modifier::REVERSED))
}

fn put_if_blank(canvas: &mut Canvas, x: u16, y: u16, symbol: &str, style: Style) {
    if is_blank(canvas, x, y) {
        canvas.put_over(x, y, symbol, style);
    }
}
