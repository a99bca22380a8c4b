//! Where each cell lies on the screen. Drawing and clicks both go by this.

use std::ops::Range;

use ratatui::layout::{Position, Rect, Size};

use crate::engine::{Point, Rules};
use crate::ui::tui::canvas::scrolled;
use crate::ui::tui::palette::Palette;

const TALLEST_CELL: u16 = 13;

pub struct Geometry {
    /// Whether marks stand in boxes, or on the crossings of lines as in go.
    pub boxed: bool,
    /// Whether stones are several characters across.
    pub has_discs: bool,
    /// Whether it is the frame of a board with gravity, which has two rows above it and one below.
    is_rack: bool,
    pub cell: Size,
    /// From one cell to the next. On a tight grid, neighbours share their outer columns.
    pub pitch: Size,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    /// The top left corner of the top left cell that shows.
    origin: Position,
}

impl Geometry {
    /// The largest grid that fits. If none does, `scroll` moves to bring each point of `focus` into
    /// view in turn, so that the last is sure to show.
    pub fn fit(
        area: Rect,
        rules: Rules,
        palette: Palette,
        focus: &[Point],
        scroll: &mut (usize, usize),
    ) -> Geometry {
        let whole = |cell: (u16, u16), pitch: (u16, u16)| Geometry {
            boxed: false,
            has_discs: false,
            is_rack: palette.has_rack,
            cell: cell.into(),
            pitch: pitch.into(),
            columns: 0..rules.width(),
            rows: 0..rules.height(),
            origin: Position::ORIGIN,
        };
        // Characters are about twice as tall as wide, so all of these look square.
        let larger = (1..=TALLEST_CELL).rev().filter_map(|height| {
            let width = 2 * height + 1;
            if palette.has_rack {
                let has_discs = palette.has_colour() && !palette.ascii && height >= 3;
                let grid = Geometry { has_discs, ..whole((width, height), (width, height)) };
                (height <= 3 || (has_discs && height % 2 == 1)).then_some(grid)
            } else if !palette.has_stones {
                let width = if height == 1 { 3 } else { width + 1 };
                Some(Geometry { boxed: true, ..whole((width, height), (width + 1, height + 1)) })
            } else if palette.has_colour() && !palette.ascii {
                // Lines join up best where a cell has a middle row for them to run through.
                let grid = whole((width, height), (width, height));
                (height == 2 || (height > 2 && height % 2 == 1))
                    .then_some(Geometry { has_discs: true, ..grid })
            } else {
                (2..=3).contains(&height).then(|| whole((3, 1), (width - 1, height)))
            }
        });
        let crossings = |pitch| whole((3, 1), (pitch, 1));
        let label_rows = crossings(2).label_rows();
        let fits = |grid: &Geometry| {
            let size = grid.size(rules);
            size.width <= area.width && size.height <= area.height
        };
        let mut grid = larger.chain([crossings(3), crossings(2)]).find(fits).unwrap_or_else(|| {
            // Room is kept for the labels, and for the arrows that show there is more.
            let columns = usize::from(area.width.saturating_sub(4) / 2).clamp(1, rules.width());
            let rows = usize::from(area.height.saturating_sub(label_rows)).clamp(1, rules.height());
            for point in focus {
                scroll.0 = scrolled(scroll.0, point.column(), columns, rules.width());
                scroll.1 = scrolled(scroll.1, point.row(), rows, rules.height());
            }
            let (columns, rows) = (scroll.0..scroll.0 + columns, scroll.1..scroll.1 + rows);
            Geometry { columns, rows, ..crossings(2) }
        });
        let size = grid.size(rules);
        grid.origin = Position {
            x: area.x + area.width.saturating_sub(size.width) / 2 + grid.left_margin(rules),
            y: area.y
                + area.height.saturating_sub(size.height) / 2
                + 1
                + u16::from(grid.is_rack)
                + grid.frame(),
        };
        grid
    }

    pub fn is_tight(&self) -> bool {
        self.pitch.width < self.cell.width
    }

    /// Whether a line across runs between two rows of characters: along the foot of the "middle" one.
    pub fn is_between_rows(&self) -> bool {
        self.has_discs && self.cell.height.is_multiple_of(2)
    }

    pub fn shows(&self, point: Point) -> bool {
        self.columns.contains(&point.column()) && self.rows.contains(&point.row())
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        let row = |row| self.columns.clone().map(move |column| Point::clamped(column, row));
        self.rows.clone().flat_map(row)
    }

    /// The inside of a cell that shows.
    pub fn cell(&self, point: Point) -> Rect {
        let across = (point.column() - self.columns.start) as u16;
        let down = (self.rows.end - 1 - point.row()) as u16;
        let (x, y) = (across * self.pitch.width, down * self.pitch.height);
        Rect::new(self.origin.x + x, self.origin.y + y, self.cell.width, self.cell.height)
    }

    /// Where a cell's lines cross, or its word stands.
    pub fn middle(&self, point: Point) -> Position {
        let cell = self.cell(point);
        Position::new(cell.x + (cell.width - 1) / 2, cell.y + (cell.height - 1) / 2)
    }

    /// The outline with the labels, and as much again on the other sides.
    pub fn slab(&self, rules: Rules) -> Rect {
        let (outline, margin) = (self.outline(), self.left_margin(rules) + 1);
        let x = outline.x.saturating_sub(margin);
        Rect::new(x, outline.y - 1, outline.right() + margin - 1 - x, outline.height + 2)
    }

    /// The cells that show, with the frame around them.
    pub fn outline(&self) -> Rect {
        let extent = self.extent();
        let (x, y) = (self.origin.x - self.frame(), self.origin.y - self.frame());
        Rect::new(x, y, extent.width, extent.height)
    }

    /// Whether a rack's frame is wide enough to bear the rows' numbers.
    pub fn has_numbers_inside(&self, rules: Rules) -> bool {
        self.is_rack && self.cell.width >= 5 && rules.height() < 10
    }

    fn label_rows(&self) -> u16 {
        if self.is_rack { 3 } else { 1 }
    }

    fn frame(&self) -> u16 {
        self.boxed.into()
    }

    /// The row labels, then for boxes a space and the frame.
    fn left_margin(&self, rules: Rules) -> u16 {
        if self.has_numbers_inside(rules) {
            return 0;
        }
        (if rules.height() < 10 { 1 } else { 2 }) + 2 * self.frame()
    }

    fn extent(&self) -> Size {
        let along =
            |count: usize, pitch, cell| (count as u16 - 1) * pitch + cell + 2 * self.frame();
        Size::new(
            along(self.columns.len(), self.pitch.width, self.cell.width),
            along(self.rows.len(), self.pitch.height, self.cell.height),
        )
    }

    fn size(&self, rules: Rules) -> Size {
        let extent = self.extent();
        Size::new(
            extent.width + self.left_margin(rules) - self.frame(),
            extent.height + self.label_rows(),
        )
    }
}
