//! Converts between points and the coordinates that files use, which count from the top left.

use crate::engine::{Point, Rule, Rules};
use crate::record::model::ReadErrorKind;

/// Returns the point at a column from the left and a row from the top, both counted from 0, or
/// `None` if it is off a board of `size`.
pub(crate) fn from_top_left(column: usize, row: usize, size: (usize, usize)) -> Option<Point> {
    let (width, height) = size;
    if column < width && row < height { Point::new(column, height - 1 - row) } else { None }
}

/// Returns a point's column from the left and row from the top, both counted from 0.
pub(crate) fn to_top_left(point: Point, height: usize) -> (usize, usize) {
    (point.column(), height - 1 - point.row())
}

/// Rejects an invalid board size early, so that the error names the size rather than a move.
pub(crate) fn checked_size(size: (usize, usize)) -> Result<(usize, usize), ReadErrorKind> {
    Rules::new(size.0, size.1, Rules::MIN_WIN, Rule::Freestyle)?;
    Ok(size)
}
