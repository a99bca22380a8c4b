//! Drawing move numbers and labels on stones.

use ratatui::style::Style;

use super::geometry::Geometry;
use crate::engine::Side;
use crate::picture::BoardStyle;
use crate::picture::Scene;
use crate::picture::colours::{BLACK, RACK, WHITE};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::columns::width;
use crate::ui::tui::palette::Palette;

pub fn draw(canvas: &mut Canvas, grid: &Geometry, scene: &Scene) {
    let (palette, is_small) = (canvas.palette, grid.cell.height == 1 && !grid.has_discs);
    for (mark, side) in &scene.captions {
        let (cell, middle) = (grid.cell(mark.point), grid.middle(mark.point));
        let room = if grid.is_tight() { 2 } else { 3 };
        let text = mark.text_within(room);
        // Where only the letter tells the sides apart, the letter stays visible if there is room.
        let is_letter = match palette.board_style() {
            BoardStyle::Letters => true,
            BoardStyle::Stones => false,
            BoardStyle::Rack => !palette.has_colour(),
        };
        if palette.board_style() == BoardStyle::Letters && cell.height > 1 {
            canvas.put_over(cell.x, cell.y, text, palette.accent());
            continue;
        }
        let text = match width(text) {
            used if is_letter && used < room => format!("{}{text}", palette.letter(*side)),
            // Pad the text, because a stone that is one column wide would look like a thin bar.
            1 if is_small && palette.has_colour() => format!(" {text}"),
            _ => text.to_owned(),
        };
        let is_lit = scene.lit.contains(&mark.point);
        let style = match style(palette, *side) {
            _ if is_lit && is_letter => palette.good().reversed(),
            // The text hides a cursor bracket and most of a highlight, so underline it instead.
            style if is_small && (is_lit || scene.cursor == Some(mark.point)) => style.underlined(),
            style => style,
        };
        canvas.put_over(middle.x - width(&text) / 2, middle.y, &text, style);
    }
}

/// Returns the style for text on a piece of `side`.
fn style(palette: Palette, side: Side) -> Style {
    let colour = palette.fg([WHITE, BLACK][side.index()]);
    match (palette.board_style(), palette.has_colour()) {
        (BoardStyle::Stones, true) => colour.patch(palette.bg([BLACK, WHITE][side.index()])),
        (BoardStyle::Rack, true) => colour.patch(palette.bg(RACK.discs[side.index()])),
        (BoardStyle::Stones, false) if side == Side::X => Style::new().reversed(),
        (BoardStyle::Stones | BoardStyle::Rack, false) | (BoardStyle::Letters, _) => {
            palette.side(side).bold()
        }
    }
}
