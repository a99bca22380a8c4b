//! Drawing a few points of a board, as the small picture on a game's card.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::engine::{Rules, Side};
use crate::picture::BoardStyle;
use crate::picture::colours::RACK;
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::palette::Palette;

pub const WIDTH: u16 = 11;

/// Draws `rows` at the top left of `area`, in the style of a board with these rules. `X` and `O`
/// are pieces, `#` is a forbidden point, and any other character is a free point.
pub fn draw(canvas: &mut Canvas, area: Rect, rules: Rules, rows: &[&str]) {
    let palette = canvas.palette.for_board(rules).on_paper();
    let area = Rect { width: WIDTH, height: rows.len() as u16, ..area };
    for (y, row) in (area.y..).zip(rows) {
        let pitch = if row.len() <= 3 { 4 } else { 2 };
        let (background, line) = ground(palette, pitch);
        // Letters stand in boxes, so an underline separates their rows.
        let is_boxed = palette.board_style() == BoardStyle::Letters && pitch > 2;
        let base = if (is_boxed || palette.has_paper()) && y + 1 < area.bottom() {
            Style::new().underlined()
        } else {
            Style::new()
        };
        canvas.put(area.x, y, line, background.patch(base));
        for (x, point) in (area.x + 1..).step_by(pitch).zip(row.chars()) {
            let span = match point {
                'X' => piece(palette, Side::X),
                'O' => piece(palette, Side::O),
                '#' => Span::styled(
                    palette.symbol("×", "#"),
                    palette.fg(palette.colours.board.bad).bold(),
                ),
                _ => continue,
            };
            canvas.put_over(x, y, &span.content, span.style.patch(base));
        }
    }
    palette.apply_page_colours(canvas.buffer, area);
}

/// Returns the style and the text of a row of free points that are `pitch` columns apart.
fn ground(palette: Palette, pitch: usize) -> (Style, &'static str) {
    let dots = palette.symbol(" · · · · · ", " . . . . . ");
    match palette.board_style() {
        BoardStyle::Letters if pitch > 2 => {
            (palette.muted(), palette.symbol("   │   │   ", "   |   |   "))
        }
        BoardStyle::Letters if palette.has_paper() => {
            (palette.muted(), palette.symbol("│ │ │ │ │ │", "| | | | | |"))
        }
        BoardStyle::Stones if palette.has_colour() => (
            palette.fg(palette.colours.board.line).patch(palette.board_background()),
            palette.symbol("─┼─┼─┼─┼─┼─", dots),
        ),
        BoardStyle::Rack if palette.has_colour() => (
            palette.fg(RACK.hole).patch(palette.bg(RACK.frame)),
            palette.symbol(" ● ● ● ● ● ", dots),
        ),
        BoardStyle::Letters | BoardStyle::Stones | BoardStyle::Rack => (palette.muted(), dots),
    }
}

fn piece(palette: Palette, side: Side) -> Span<'static> {
    let piece = palette.piece(side);
    match palette.board_style() {
        BoardStyle::Rack => piece.patch_style(palette.fg(RACK.discs[side.index()])),
        BoardStyle::Letters | BoardStyle::Stones => piece,
    }
}
