//! Numbers and labels on stones.

use ratatui::style::Style;

use super::geometry::Geometry;
use super::scene::Scene;
use crate::engine::Side;
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::columns::width;
use crate::ui::tui::palette::Palette;
use crate::ui::tui::skins::{BLACK, RACK, WHITE};

pub fn draw(canvas: &mut Canvas, grid: &Geometry, scene: &Scene) {
    let palette = canvas.palette;
    for (mark, side) in &scene.captions {
        let (cell, middle) = (grid.cell(mark.point), grid.middle(mark.point));
        let room = if grid.is_tight() { 2 } else { 3 };
        let text = mark.text_within(room);
        // Where a letter is all that tells the sides apart, it stays if there is room.
        let is_letter = !palette.has_stones && (!palette.has_rack || !palette.has_colour());
        if is_letter && !palette.has_rack && cell.height > 1 {
            canvas.over(cell.x, cell.y, text, palette.accent());
            continue;
        }
        let text = match width(text) {
            used if is_letter && used < room => format!("{side}{text}"),
            // A stone of one column would be a thin bar.
            1 if cell.height == 1 && palette.has_colour() => format!(" {text}"),
            _ => text.to_owned(),
        };
        let is_lit = scene.lit.contains(&mark.point);
        let style = match style(palette, *side) {
            _ if is_lit && is_letter => palette.good().reversed(),
            // It covers a bracket of the cursor, and most of a lit point.
            style if cell.height == 1 && (is_lit || scene.cursor == Some(mark.point)) => {
                style.underlined()
            }
            style => style,
        };
        canvas.over(middle.x - width(&text) / 2, middle.y, &text, style);
    }
}

fn style(palette: Palette, side: Side) -> Style {
    let ink = palette.ink([WHITE, BLACK][side.index()]);
    match (palette.has_colour(), palette.has_stones, palette.has_rack) {
        (true, true, _) => ink.patch(palette.on([BLACK, WHITE][side.index()])),
        (true, _, true) => ink.patch(palette.on(RACK.discs[side.index()])),
        (false, true, _) if side == Side::X => Style::new().reversed(),
        _ => palette.side(side).bold(),
    }
}
