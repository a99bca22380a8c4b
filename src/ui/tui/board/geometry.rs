//! Where each cell of the board lies on the screen, for drawing and for mouse clicks.

use std::ops::Range;

use ratatui::layout::{Position, Rect, Size};

use crate::engine::{Point, Rules};
use crate::picture::BoardStyle;
use crate::ui::tui::canvas::scrolled;
use crate::ui::tui::palette::Palette;

/// The maximum height of a cell, in screen rows.
const MAX_CELL_HEIGHT: u16 = 13;

/// The size and position of the visible part of a board. Sizes are in characters.
pub struct Geometry {
    /// True puts the pieces in boxes, and false on the intersections of lines, as in go.
    pub has_boxes: bool,
    /// Whether pieces are drawn as round discs that are several characters wide.
    pub has_discs: bool,
    /// Whether the board is a gravity board's upright frame, which has two rows of labels above it
    /// and one below.
    is_rack: bool,
    /// The size of the inside of a cell.
    pub cell: Size,
    /// The distance from one cell to the next.
    pub pitch: Size,
    /// The board's visible columns.
    pub columns: Range<usize>,
    /// The board's visible rows, counted from the bottom.
    pub rows: Range<usize>,
    /// The top left corner of the top left visible cell.
    origin: Position,
}

impl Geometry {
    /// Returns the largest grid that fits in `area`. If the whole board does not fit, moves
    /// `scroll` to bring each point of `focus` into view in turn, so the last point is always
    /// visible.
    pub fn fit(
        area: Rect,
        rules: Rules,
        palette: Palette,
        focus: &[Point],
        scroll: &mut (usize, usize),
    ) -> Geometry {
        let whole = |cell: (u16, u16), pitch: (u16, u16)| Geometry {
            has_boxes: false,
            has_discs: false,
            is_rack: palette.board_style() == BoardStyle::Rack,
            cell: cell.into(),
            pitch: pitch.into(),
            columns: 0..rules.width(),
            rows: 0..rules.height(),
            origin: Position::ORIGIN,
        };
        // Characters are about twice as tall as wide, so these cells all look square.
        let larger = (1..=MAX_CELL_HEIGHT).rev().filter_map(|height| {
            let width = 2 * height + 1;
            match palette.board_style() {
                BoardStyle::Rack => {
                    let has_discs = palette.has_colour() && !palette.ascii && height >= 3;
                    let grid = Geometry { has_discs, ..whole((width, height), (width, height)) };
                    (height <= 3 || (has_discs && height % 2 == 1)).then_some(grid)
                }
                BoardStyle::Letters => {
                    let width = if height == 1 { 3 } else { width + 1 };
                    let grid = whole((width, height), (width + 1, height + 1));
                    // A row's label needs a middle row to be level with. Boxes of two rows have
                    // none, but the next size down is too small for a drawn letter.
                    (height == 2 || height % 2 == 1).then_some(Geometry { has_boxes: true, ..grid })
                }
                BoardStyle::Stones if palette.has_colour() && !palette.ascii => {
                    // A line and its label need a middle row. Stones that are two rows apart have
                    // none, so their cell is the line's row alone and they overhang it.
                    let rows = if height == 2 { 1 } else { height };
                    let grid =
                        Geometry { has_discs: true, ..whole((width, rows), (width, height)) };
                    (height > 1 && rows % 2 == 1).then_some(grid)
                }
                BoardStyle::Stones => {
                    (2..=3).contains(&height).then(|| whole((3, 1), (width - 1, height)))
                }
            }
        });
        let crossings = |pitch| whole((3, 1), (pitch, 1));
        let label_rows = crossings(2).label_rows();
        let fits = |grid: &Geometry| {
            let size = grid.size(rules);
            size.width <= area.width && size.height <= area.height
        };
        let mut grid = larger.chain([crossings(3), crossings(2)]).find(fits).unwrap_or_else(|| {
            // Leave room for the labels and the scroll arrows.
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
                + grid.top_margin(),
        };
        grid
    }

    /// Returns whether neighbouring cells overlap by one screen column.
    pub fn is_tight(&self) -> bool {
        self.pitch.width < self.cell.width
    }

    /// Returns whether each stone reaches half a row above and below its cell. Two neighbours in a
    /// column then share the screen row between their cells.
    pub fn has_overhang(&self) -> bool {
        self.has_discs && self.cell.height < self.pitch.height
    }

    /// Returns whether `point` is scrolled into view.
    pub fn shows(&self, point: Point) -> bool {
        self.columns.contains(&point.column()) && self.rows.contains(&point.row())
    }

    /// Returns the visible points.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let row = |row| self.columns.clone().map(move |column| Point::clamped(column, row));
        self.rows.clone().flat_map(row)
    }

    /// Returns the inside of the cell of `point`, which must be visible.
    pub fn cell(&self, point: Point) -> Rect {
        let across = (point.column() - self.columns.start) as u16;
        let down = (self.rows.end - 1 - point.row()) as u16;
        let (x, y) = (across * self.pitch.width, down * self.pitch.height);
        Rect::new(self.origin.x + x, self.origin.y + y, self.cell.width, self.cell.height)
    }

    /// Returns the position where a cell's lines cross and its text is centred.
    pub fn middle(&self, point: Point) -> Position {
        let cell = self.cell(point);
        Position::new(cell.x + (cell.width - 1) / 2, cell.y + (cell.height - 1) / 2)
    }

    /// Returns the area to fill with the colour of the board: the outline, the labels, and an equal
    /// margin on the other two sides.
    pub fn background_area(&self, rules: Rules) -> Rect {
        let (outline, margin) = (self.outline(), self.left_margin(rules) + 1);
        let x = outline.x.saturating_sub(margin);
        Rect::new(x, outline.y - 1, outline.right() + margin - 1 - x, outline.height + 2)
    }

    /// Returns the area of the visible cells, including any border around them.
    pub fn outline(&self) -> Rect {
        let extent = self.extent();
        let (x, y) = (self.origin.x - self.border(), self.origin.y - self.top_margin());
        Rect::new(x, y, extent.width, extent.height)
    }

    /// Returns whether the row numbers are drawn on a gravity board's frame, which needs wide
    /// cells.
    pub fn has_numbers_inside(&self, rules: Rules) -> bool {
        self.is_rack && self.cell.width >= 5 && rules.height() < 10
    }

    /// Returns the number of screen rows that the column labels take.
    fn label_rows(&self) -> u16 {
        if self.is_rack { 3 } else { 1 }
    }

    /// Returns the thickness of the border around the cells.
    fn border(&self) -> u16 {
        self.has_boxes.into()
    }

    /// Returns the number of rows in the outline above the cells, which is also the number below.
    fn top_margin(&self) -> u16 {
        self.border() + u16::from(self.has_overhang())
    }

    /// Returns the width left of the cells: the row numbers, and for boxes a space and the border.
    fn left_margin(&self, rules: Rules) -> u16 {
        if self.has_numbers_inside(rules) {
            return 0;
        }
        (if rules.height() < 10 { 1 } else { 2 }) + 2 * self.border()
    }

    /// Returns the size of the visible cells with their border.
    fn extent(&self) -> Size {
        let along = |count: usize, pitch, cell| (count as u16 - 1) * pitch + cell;
        Size::new(
            along(self.columns.len(), self.pitch.width, self.cell.width) + 2 * self.border(),
            along(self.rows.len(), self.pitch.height, self.cell.height) + 2 * self.top_margin(),
        )
    }

    /// Returns the size of the visible cells with their border and labels.
    fn size(&self, rules: Rules) -> Size {
        let extent = self.extent();
        Size::new(
            extent.width + self.left_margin(rules) - self.border(),
            extent.height + self.label_rows(),
        )
    }
}
