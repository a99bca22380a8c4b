//! A board of black and white stones.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::disc;
use super::geometry::Geometry;
use super::mark::Sign;
use super::scene::Scene;
use crate::engine::{Point, Side};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::palette::{Depth, Palette};
use crate::ui::tui::skins::{BLACK, Ink, SPOT, WHITE};

/// So much of its cell's height leaves a gap between stones.
const DIAMETER: f32 = 0.93;

/// What stands out does so by its background, which leaves the stone as it is.
pub fn draw(canvas: &mut Canvas, grid: &Geometry, scene: &Scene) {
    let inks = &canvas.palette.inks.board;
    let last = if scene.is_flashing { inks.flash } else { inks.last };
    tint(canvas, grid, scene.cursor, inks.cursor);
    // Where both meet, a small stone has the cursor's brackets, and a large one the last move's spot.
    let yields =
        |&point: &Point| grid.has_discs && scene.cursor == Some(point) && !scene.is_flashing;
    tint(canvas, grid, scene.last.filter(|point| !yields(point)), last);
    tint(canvas, grid, scene.lit.iter().copied(), inks.win);
    if grid.has_discs { large(canvas, grid, scene) } else { small(canvas, grid, scene) }
}

/// A character to a stone.
fn small(canvas: &mut Canvas, grid: &Geometry, scene: &Scene) {
    let palette = canvas.palette;
    let stones = grid.points().filter_map(|at| Some((at, palette.stone(scene.game.stone(at)?))));
    for (point, (symbol, style)) in
        stones.chain(scene.ghost.map(|(at, side)| (at, ghost(palette, side))))
    {
        let middle = grid.middle(point);
        // With few colours the lines are as strong as the stones, and must keep clear of them.
        if matches!(palette.depth, Depth::None | Depth::Sixteen) {
            canvas.over(middle.x - 1, middle.y, "   ", Style::new());
        }
        canvas.over(middle.x, middle.y, symbol, style);
    }
    scene.marks.iter().for_each(|mark| mark.draw(canvas, grid));
    if palette.has_colour() {
        return scene.draw_brackets(canvas, grid, palette.ink(BLACK), palette.ink(BLACK));
    }
    scene.draw_brackets(canvas, grid, Style::new().bold(), palette.selected());
    // In reverse, a black stone would look white.
    for cell in scene.glowing().map(|point| grid.cell(point)) {
        for x in [cell.x, cell.right() - 1] {
            canvas.buffer.set_style(Rect { x, width: 1, ..cell }, Style::new().reversed());
        }
    }
}

/// The outline of a stone, or without colour a smaller one.
fn ghost(palette: Palette, side: Side) -> (&'static str, Style) {
    let round = if palette.has_colour() { "○" } else { ["•", "◦"][side.index()] };
    (palette.symbol(round, ["x", "o"][side.index()]), palette.stone(side).1.not_bold())
}

fn large(canvas: &mut Canvas, grid: &Geometry, scene: &Scene) {
    let (palette, inks) = (canvas.palette, &canvas.palette.inks.board);
    let solid = |side: Side| [BLACK, WHITE][side.index()];
    let numbered = scene.marks.iter().filter_map(|mark| match mark.sign {
        Sign::Move(side) => Some((mark.point, side)),
        _ => None,
    });
    let ghosts = numbered.chain(scene.ghost).map(|(at, side)| (at, inks.ghosts[side.index()]));
    let stones = grid.points().filter_map(|at| Some((at, solid(scene.game.stone(at)?))));
    disc::draw(canvas, grid, DIAMETER, stones.chain(ghosts));
    let last = scene.last.filter(|&at| scene.captions.iter().all(|it| it.0.point != at));
    if let Some((point, side)) = last.and_then(|at| Some((at, scene.game.stone(at)?))) {
        disc::dot(canvas, grid, point, SPOT, solid(side));
    }
    scene.marks.iter().for_each(|mark| mark.draw(canvas, grid));
    if let Some(cell) = scene.cursor.map(|point| grid.cell(point)).filter(|it| it.height > 2) {
        let style = palette.ink(BLACK);
        let (right, bottom) = (cell.right() - 1, cell.bottom() - 1);
        for (x, y, corner) in [
            (cell.x, cell.y, "┏"),
            (right, cell.y, "┓"),
            (cell.x, bottom, "┗"),
            (right, bottom, "┛"),
        ] {
            canvas.over(x, y, corner, style);
        }
    }
}

fn tint(canvas: &mut Canvas, grid: &Geometry, points: impl IntoIterator<Item = Point>, ink: Ink) {
    for point in points {
        canvas.buffer.set_style(grid.cell(point), canvas.palette.on(ink));
    }
}
