//! A board in pixels, at its place on the screen.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use fnv::FnvBuildHasher;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;

use super::support::Pixels;
use crate::engine::Point;
use crate::picture::{Area, Drawing};

/// The modifier that marks a blank cell as part of the image. Anything that is drawn over the cell
/// later removes the mark, and so cuts a hole in the image.
const RESERVED: Modifier = Modifier::HIDDEN;

/// A number for each cell that shows a part of the image, keyed by row and then column. The number
/// changes whenever the cell's pixels do.
pub(super) type Fingerprints = BTreeMap<(u16, u16), u64>;

pub struct PixelBoard {
    /// The cells that the image fills.
    pub cells: Rect,
    pub drawing: Drawing,
    pub pixels: Pixels,
}

impl PixelBoard {
    /// Reserves the image's cells in a frame. They get no colour of their own, because xterm would
    /// spread it to the other half of a wide character that they overwrite.
    pub fn reserve(&self, buffer: &mut Buffer) {
        for at in self.cells.positions() {
            buffer[at].reset();
            buffer[at].modifier = RESERVED;
        }
    }

    /// Returns the cell that shows the centre of a point.
    pub fn cell_of(&self, point: Point) -> Position {
        let ([x, y], cell) = (self.drawing.layout.centre(point), self.pixels.cell);
        Position::new(self.cells.x + x as u16 / cell.width, self.cells.y + y as u16 / cell.height)
    }

    /// Converts the position in a mouse event, which is a pixel if the terminal can report one and
    /// otherwise a cell. Returns the cell on the screen, and the pixel of the image.
    pub fn locate(&self, mouse: Position) -> (Position, [i32; 2]) {
        let size = self.pixels.cell;
        if self.pixels.has_pixel_mouse {
            let corner = self.area(Rect::ZERO);
            let pixel = [corner.left + i32::from(mouse.x), corner.top + i32::from(mouse.y)];
            return (Position::new(mouse.x / size.width, mouse.y / size.height), pixel);
        }
        let cell = self.area(Rect { x: mouse.x, y: mouse.y, width: 1, height: 1 });
        (mouse, [cell.left + cell.width / 2, cell.top + cell.height / 2])
    }

    /// Returns the pixels of the image that lie in these cells of the screen.
    pub(super) fn area(&self, cells: Rect) -> Area {
        let [width, height] = [self.pixels.cell.width, self.pixels.cell.height].map(i32::from);
        Area {
            left: (i32::from(cells.x) - i32::from(self.cells.x)) * width,
            top: (i32::from(cells.y) - i32::from(self.cells.y)) * height,
            width: i32::from(cells.width) * width,
            height: i32::from(cells.height) * height,
        }
    }

    /// Returns the fingerprints of the cells that are still reserved in the finished frame.
    pub(super) fn fingerprints(&self, buffer: &Buffer) -> Fingerprints {
        let (columns, cell) = (usize::from(self.cells.width), self.pixels.cell);
        let [width, height] = [cell.width, cell.height].map(usize::from);
        // Each cell starts from its place in the image, so that a board that moves is sent again.
        let mut prints = Vec::from_iter(0..u64::from(self.cells.area()));
        let whole = self.drawing.layout.whole();
        for (area, hash) in self.drawing.layers() {
            let Some(area) = area.overlap(whole) else { continue };
            let across = area.left as usize / width..(area.right() as usize).div_ceil(width);
            for row in area.top as usize / height..(area.bottom() as usize).div_ceil(height) {
                for print in &mut prints[row * columns..][across.clone()] {
                    *print = (print.rotate_left(23) ^ hash).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                }
            }
        }
        let is_reserved = |cell: &Cell| cell.modifier == RESERVED && cell.symbol() == " ";
        let reserved =
            self.cells.positions().zip(prints).filter(|&(at, _)| is_reserved(&buffer[at]));
        // A cell whose colours change is written again, and that wipes its part of the image.
        let colours =
            |at: Position| FnvBuildHasher::default().hash_one((buffer[at].fg, buffer[at].bg));
        reserved.map(|(at, print)| ((at.y, at.x), print ^ colours(at))).collect()
    }
}
