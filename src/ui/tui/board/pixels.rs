//! Lays a board out in pixels, and puts it into a frame.

use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use super::steering::Steering;
use crate::engine::Rules;
use crate::picture::colours::{BLACK, PAPER, RACK, WHITE};
use crate::picture::{BoardStyle, Drawing, Layout, Scene};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::columns::width;
use crate::ui::tui::graphics::{PixelBoard, Pixels};
use crate::ui::tui::input::Input;
use crate::ui::tui::palette::Palette;

/// The least distance between points, in pixels, at which a stone can carry a number.
const MIN_PITCH: i32 = 13;
/// The greatest distance between points, in rows and in pixels.
const MAX_PITCH_ROWS: i32 = 7;
const MAX_PITCH: i32 = 200;

/// The place of a board's image on the screen.
pub struct Placement {
    pub cells: Rect,
    layout: Layout,
    pixels: Pixels,
}

impl Placement {
    /// Returns the largest board that fits in `area`, or `None` if characters must draw it: the
    /// terminal has no pixels, the pieces are letters in boxes, or the pieces would be too small.
    pub fn fit(area: Rect, rules: Rules, palette: Palette) -> Option<Placement> {
        let pixels = palette.pixels?;
        let area = match palette.board_style() {
            BoardStyle::Letters if !palette.has_paper() => return None,
            BoardStyle::Letters | BoardStyle::Stones => area,
            // The first row is kept for the marks above the columns.
            BoardStyle::Rack => Rect { y: area.y + 1, height: area.height.checked_sub(1)?, ..area },
        };
        let cell = [pixels.cell.width, pixels.cell.height].map(i32::from);
        let room = [i32::from(area.width) * cell[0], i32::from(area.height) * cell[1]];
        let least = MIN_PITCH.max(cell[1] * 4 / 5);
        let mut pitches = (least..=MAX_PITCH.min(MAX_PITCH_ROWS * cell[1])).rev();
        let layout = pitches.find_map(|pitch| match pixels.has_pixel_mouse {
            true => free_layout(rules, pitch, cell, room),
            false => aligned_layout(rules, pitch, cell, room),
        })?;
        let [width, height] = [0, 1].map(|at| (layout.size[at] / cell[at]) as u16);
        let (x, y) = (area.x + (area.width - width) / 2, area.y + (area.height - height) / 2);
        Some(Placement { cells: Rect { x, y, width, height }, layout, pixels })
    }

    /// Returns a row where a banner hides no stone and no label: the bottom margin if that is high
    /// enough, and otherwise the row above the image.
    pub fn banner_row(&self) -> u16 {
        let bottom_margin = self.layout.size[1] - self.layout.cells().bottom();
        let has_room = bottom_margin >= self.pixels.cell.height.into();
        if has_room { self.cells.bottom() - 1 } else { self.cells.y - 1 }
    }

    /// Reserves the board's cells, and draws the text that goes with the image.
    pub fn draw(&self, canvas: &mut Canvas, scene: &Scene) {
        let (palette, cells) = (canvas.palette, self.cells);
        let (style, colours) = (palette.board_style(), &palette.colours.board);
        let drawing = Drawing::new(scene, style, colours, self.layout);
        let board = PixelBoard { cells, drawing, pixels: self.pixels };
        board.reserve(canvas.buffer);
        canvas.targets.push((cells, Input::PixelBoard));

        let room = (self.layout.pitch[0] / i32::from(self.pixels.cell.width)) as u16;
        for mark in &scene.headings {
            let (x, text) = (board.cell_of(mark.point).x, mark.text_within(room.saturating_sub(1)));
            let line = Line::styled(text.to_owned(), mark.kind.in_text(palette));
            let x = x.saturating_sub(width(text) / 2);
            canvas.line(Rect::new(x, cells.y - 1, room.max(2), 1), 0, line);
        }
        // The terminal writes the labels that the picture's font cannot.
        let on_ground = match style {
            BoardStyle::Letters => (BLACK, PAPER),
            BoardStyle::Stones => (colours.label, colours.background),
            BoardStyle::Rack => (colours.label, RACK.frame),
        };
        for mark in &board.drawing.unwritten {
            let Position { x, y } = board.cell_of(mark.point);
            let side = scene.game.stone(mark.point).filter(|_| style == BoardStyle::Stones);
            let (text, back) =
                side.map_or(on_ground, |side| [(WHITE, BLACK), (BLACK, WHITE)][side.index()]);
            let style = palette.fg(text).patch(palette.bg(back));
            let is_wide = width(&mark.short) > 1;
            canvas.put(x - u16::from(is_wide), y, &mark.short, style);
        }
        canvas.pixel_board = Some(board);
    }
}

/// Returns the input for a click on a pixel of the board's image, or `None` in its margin.
pub fn click(board: &PixelBoard, [x, y]: [i32; 2]) -> Option<Input> {
    let layout = board.drawing.layout;
    let steering = Steering::of(layout.rules);
    // A column also takes the clicks on its label, which lies above the first row.
    let y = if steering == Steering::Columns { y.max(layout.origin[1]) } else { y };
    layout.point_at([x, y]).map(|point| steering.click(point))
}

/// Returns the margin that the labels need beside points this far apart.
fn margin(pitch: i32, cell: [i32; 2]) -> i32 {
    (pitch / 2).clamp(cell[1], 2 * cell[1])
}

/// Returns the layout with square cells of this pitch, if it fits in `room`.
fn free_layout(rules: Rules, pitch: i32, cell: [i32; 2], room: [i32; 2]) -> Option<Layout> {
    with_margins(rules, [pitch; 2], [margin(pitch, cell); 2], cell, room)
}

/// Returns the layout in which each point owns whole cells of the screen, if `pitch` is a whole
/// number of rows and the layout fits. A mouse that reports only cells needs this.
fn aligned_layout(rules: Rules, pitch: i32, cell: [i32; 2], room: [i32; 2]) -> Option<Layout> {
    let rounded = |length: i32| cell.map(|step| ((length + step / 2) / step).max(1) * step);
    (pitch % cell[1] == 0)
        .then(|| with_margins(rules, rounded(pitch), rounded(margin(pitch, cell)), cell, room))?
}

/// Surrounds the points with margins, up to a whole number of the screen's cells. A small board
/// gives up its right and bottom margins before its stones shrink further.
fn with_margins(
    rules: Rules,
    pitch: [i32; 2],
    margin: [i32; 2],
    cell: [i32; 2],
    room: [i32; 2],
) -> Option<Layout> {
    let (counts, is_small) = ([rules.width(), rules.height()], 2 * pitch[1] < 3 * cell[1]);
    let along = |at: usize| {
        let points = counts[at] as i32 * pitch[at];
        let length = (points + 2 * margin[at] + cell[at] - 1) / cell[at] * cell[at];
        let fits = length <= room[at] || (is_small && points + margin[at] <= room[at]);
        let length = length.min(room[at]);
        fits.then_some((length, margin[at].max((length - points) / 2)))
    };
    let (across, down) = (along(0)?, along(1)?);
    Some(Layout { rules, size: [across.0, down.0], pitch, origin: [across.1, down.1] })
}
