//! Where each point of a board lies in an image.

use crate::engine::{Point, Rules};

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn right(self) -> i32 {
        self.left + self.width
    }

    pub fn bottom(self) -> i32 {
        self.top + self.height
    }

    /// Returns the pixels that are in both areas, or `None` if there are none.
    pub fn overlap(self, other: Area) -> Option<Area> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let width = self.right().min(other.right()) - left;
        let height = self.bottom().min(other.bottom()) - top;
        (width > 0 && height > 0).then_some(Area { left, top, width, height })
    }

    /// Returns the smallest area that contains both areas.
    pub fn union(self, other: Area) -> Area {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Area { left, top, width: right - left, height: bottom - top }
    }
}

/// The size of a board's image and the places of its points. Each pair is across and then down, in
/// pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub rules: Rules,
    pub size: [i32; 2],
    /// The distance from one point to the next. Each point owns a cell of this size.
    pub pitch: [i32; 2],
    /// The top left corner of the top left cell. The labels are in the margin before it.
    pub origin: [i32; 2],
}

impl Layout {
    /// Returns a layout with square cells and the same margin on every side.
    pub fn with_margin(rules: Rules, pitch: i32, margin: i32) -> Layout {
        let size = [rules.width(), rules.height()].map(|count| count as i32 * pitch + 2 * margin);
        Layout { rules, size, pitch: [pitch; 2], origin: [margin; 2] }
    }

    /// Returns the area of the whole image.
    pub fn whole(self) -> Area {
        Area { left: 0, top: 0, width: self.size[0], height: self.size[1] }
    }

    /// Returns the cell of a point.
    pub fn cell(self, point: Point) -> Area {
        let ([width, height], down) = (self.pitch, self.rules.height() - 1 - point.row());
        let left = self.origin[0] + point.column() as i32 * width;
        Area { left, top: self.origin[1] + down as i32 * height, width, height }
    }

    /// Returns the area of all the cells.
    pub fn cells(self) -> Area {
        let far = Point::clamped(self.rules.width() - 1, self.rules.height() - 1);
        self.cell(Point::clamped(0, 0)).union(self.cell(far))
    }

    /// Returns the pixel at the centre of a point.
    pub fn centre(self, point: Point) -> [i32; 2] {
        let cell = self.cell(point);
        [cell.left + cell.width / 2, cell.top + cell.height / 2]
    }

    /// Returns the point whose cell has this pixel, or `None` in the margin.
    pub fn point_at(self, pixel: [i32; 2]) -> Option<Point> {
        let [column, down] =
            [0, 1].map(|at| (pixel[at] - self.origin[at]).div_euclid(self.pitch[at]));
        let row = self.rules.height() as i32 - 1 - down;
        let is_inside = (0..self.rules.width() as i32).contains(&column) && down >= 0 && row >= 0;
        is_inside.then(|| Point::clamped(column as usize, row as usize))
    }

    /// Returns a length as a percentage of the shorter side of a cell. It is at least one pixel.
    pub(super) fn percent(self, percent: i32) -> i32 {
        ((self.pitch[0].min(self.pitch[1]) * percent + 50) / 100).max(1)
    }
}
