//! Drawing the pieces as the letters X and O.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::symbols::border;
use ratatui::text::Line;
use ratatui::widgets::{Block, Widget};

use super::art;
use super::geometry::Geometry;
use crate::engine::Point;
use crate::picture::Scene;
use crate::ui::tui::canvas::Canvas;

pub fn draw(canvas: &mut Canvas, grid: &Geometry, scene: &Scene) {
    let (palette, height) = (canvas.palette, grid.cell.height);
    let style_at =
        |point| scene.game.stone(point).map_or(Style::new(), |it| palette.side(it).bold());
    for point in grid.points() {
        if let Some(side) = scene.game.stone(point) {
            fill(canvas, grid, point, art::letter(side, height, palette.ascii), style_at(point));
        }
    }
    if let Some((point, side)) = scene.ghost {
        fill(canvas, grid, point, art::ghost(side, height, palette.ascii), palette.side(side));
    }
    scene.marks.iter().for_each(|mark| mark.draw(canvas, grid));
    for point in scene.highlighted() {
        let style = if scene.lit.contains(&point) { palette.good() } else { style_at(point) };
        canvas.buffer.set_style(grid.cell(point), Style::reset().patch(style.reversed()));
    }

    let last_style = scene.last.map_or(Style::new(), style_at);
    if height == 1 {
        return scene.draw_brackets(canvas, grid, last_style, palette.selected());
    }
    if let Some(last) = scene.last.filter(|point| !scene.lit.contains(point)) {
        frame(canvas, grid.cell(last), palette.last_move_border(), last_style.not_bold());
    }
    if let Some(cursor) = scene.cursor {
        let style = if scene.last == Some(cursor) { last_style } else { palette.accent() };
        frame(canvas, grid.cell(cursor), palette.cursor_border(), style);
    }
}

/// Draws `rows` of text in the centre of a point's cell.
fn fill(canvas: &mut Canvas, grid: &Geometry, point: Point, rows: Vec<String>, style: Style) {
    let cell = grid.cell(point);
    for (row, text) in ((cell.height - rows.len() as u16) / 2..).zip(rows) {
        canvas.centred(cell, row, Line::styled(text, style));
    }
}

/// Draws a border just outside `cell`, over the lines of the grid.
fn frame(canvas: &mut Canvas, cell: Rect, set: border::Set, style: Style) {
    let around = Rect::new(cell.x - 1, cell.y - 1, cell.width + 2, cell.height + 2);
    let block = Block::bordered().border_set(set).border_style(Style::reset().patch(style));
    block.render(around, canvas.buffer);
}
