//! Drawing the pieces as black and white stones.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::geometry::Geometry;
use super::{disc, overhang};
use crate::engine::{Point, Side};
use crate::picture::Scene;
use crate::picture::colours::{BLACK, Colour, SPOT, WHITE};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::palette::{ColourDepth, Palette};

/// A stone's diameter as a fraction of the cell's height, which leaves a gap between stones.
const DIAMETER: f32 = 0.93;

/// Draws the stones, marks and cursor. Highlights change a cell's background, never its stone.
pub fn draw(canvas: &mut Canvas, grid: &Geometry, scene: &Scene) {
    let colours = &canvas.palette.colours.board;
    let last = if scene.is_flashing { colours.flash } else { colours.last };
    tint(canvas, grid, scene.cursor, colours.cursor);
    // When the cursor is on the last move, only one background can show. A large stone takes the
    // cursor's, since a dot on it marks the last move. A small stone takes the last move's, since
    // brackets mark the cursor.
    let has_cursor_background =
        |&point: &Point| grid.has_discs && scene.cursor == Some(point) && !scene.is_flashing;
    tint(canvas, grid, scene.last.filter(|point| !has_cursor_background(point)), last);
    tint(canvas, grid, scene.lit.iter().copied(), colours.win);
    if grid.has_discs { draw_large(canvas, grid, scene) } else { draw_small(canvas, grid, scene) }
}

/// Draws each stone as one character.
fn draw_small(canvas: &mut Canvas, grid: &Geometry, scene: &Scene) {
    let palette = canvas.palette;
    let stones = grid.points().filter_map(|at| Some((at, palette.stone(scene.game.stone(at)?))));
    for (point, (symbol, style)) in
        stones.chain(scene.ghost.map(|(at, side)| (at, ghost(palette, side))))
    {
        let middle = grid.middle(point);
        // With few colours the lines are as dark as the stones, so erase them beside a stone.
        if matches!(palette.depth, ColourDepth::None | ColourDepth::Sixteen) {
            canvas.put_over(middle.x - 1, middle.y, "   ", Style::new());
        }
        canvas.put_over(middle.x, middle.y, symbol, style);
    }
    scene.marks.iter().for_each(|mark| mark.draw(canvas, grid));
    if palette.has_colour() {
        return scene.draw_brackets(canvas, grid, palette.fg(BLACK), palette.fg(BLACK));
    }
    scene.draw_brackets(canvas, grid, Style::new().bold(), palette.selected());
    // Reverse only the cell's edges, because a reversed black stone would look white.
    for cell in scene.highlighted().map(|point| grid.cell(point)) {
        for x in [cell.x, cell.right() - 1] {
            canvas.buffer.set_style(Rect { x, width: 1, ..cell }, Style::new().reversed());
        }
    }
}

/// Returns the symbol and style for a preview of a stone: an outline, or without colour a smaller
/// stone.
fn ghost(palette: Palette, side: Side) -> (&'static str, Style) {
    let round = if palette.has_colour() { "○" } else { ["•", "◦"][side.index()] };
    (palette.symbol(round, ["x", "o"][side.index()]), palette.stone(side).1.not_bold())
}

/// Draws each stone as a disc of block characters, with a dot on the last move.
fn draw_large(canvas: &mut Canvas, grid: &Geometry, scene: &Scene) {
    let (palette, colours) = (canvas.palette, &canvas.palette.colours.board);
    let solid = |side: Side| [BLACK, WHITE][side.index()];
    let ghosts = scene.ghosts().map(|(at, side)| (at, colours.ghosts[side.index()]));
    let stones = grid.points().filter_map(|at| Some((at, solid(scene.game.stone(at)?))));
    if grid.has_overhang() {
        overhang::draw(canvas, grid, stones.chain(ghosts));
    } else {
        disc::draw(canvas, grid, DIAMETER, stones.chain(ghosts));
    }
    let last = scene.last.filter(|&at| scene.captions.iter().all(|it| it.0.point != at));
    if let Some((point, side)) = last.and_then(|at| Some((at, scene.game.stone(at)?))) {
        disc::dot(canvas, grid, point, SPOT, solid(side));
    }
    scene.marks.iter().for_each(|mark| mark.draw(canvas, grid));
    if let Some(cell) = scene.cursor.map(|point| grid.cell(point)).filter(|it| it.height > 2) {
        let style = palette.fg(BLACK);
        let (right, bottom) = (cell.right() - 1, cell.bottom() - 1);
        for (x, y, corner) in [
            (cell.x, cell.y, "┏"),
            (right, cell.y, "┓"),
            (cell.x, bottom, "┗"),
            (right, bottom, "┛"),
        ] {
            canvas.put_over(x, y, corner, style);
        }
    }
}

/// Sets the background colour of the cells of `points`.
fn tint(
    canvas: &mut Canvas,
    grid: &Geometry,
    points: impl IntoIterator<Item = Point>,
    colour: Colour,
) {
    for point in points {
        canvas.buffer.set_style(grid.cell(point), canvas.palette.bg(colour));
    }
}
