//! Points and moves, and their text form.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, de};

/// The maximum width and height of a board. Columns are named by the letters `a` to `z`.
pub(super) const MAX_SIDE: usize = 26;

/// A cell of the largest board, written as a column letter and a row number: `a1` is bottom left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Point {
    #[serde(deserialize_with = "coordinate")]
    column: u8,
    #[serde(deserialize_with = "coordinate")]
    row: u8,
}

/// Deserialises a column or a row, and refuses one that is beyond the largest board.
fn coordinate<'a, D: Deserializer<'a>>(deserializer: D) -> Result<u8, D::Error> {
    let value = Some(u8::deserialize(deserializer)?).filter(|&it| usize::from(it) < MAX_SIDE);
    value.ok_or_else(|| de::Error::custom("a point is beyond the largest board"))
}

impl Point {
    /// Creates a point from coordinates counted from 0 at the bottom left. Returns `None` if the
    /// point is beyond the largest board.
    pub const fn new(column: usize, row: usize) -> Option<Point> {
        if column < MAX_SIDE && row < MAX_SIDE { Some(Point::clamped(column, row)) } else { None }
    }

    /// Creates a point from coordinates that the caller knows to be in range. Larger coordinates
    /// are clamped to the largest board.
    pub(crate) const fn clamped(column: usize, row: usize) -> Point {
        const LAST: usize = MAX_SIDE - 1;
        Point {
            column: if column < LAST { column } else { LAST } as u8,
            row: if row < LAST { row } else { LAST } as u8,
        }
    }

    /// Returns the column, counted from 0 at the left.
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// Returns the row, counted from 0 at the bottom.
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// Returns the letter that names the point's column.
    pub(crate) const fn letter(self) -> char {
        (b'a' + self.column) as char
    }

    /// Returns the Chebyshev distance to `other`: the greater of the column and row differences.
    pub(crate) fn distance(self, other: Point) -> usize {
        self.column().abs_diff(other.column()).max(self.row().abs_diff(other.row()))
    }

    /// Returns the point `steps` steps along `direction`, which is (columns, rows). Returns `None`
    /// beyond the largest board.
    pub(crate) fn step(self, direction: (isize, isize), steps: isize) -> Option<Point> {
        Point::new(
            self.column().checked_add_signed(direction.0 * steps)?,
            self.row().checked_add_signed(direction.1 * steps)?,
        )
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.letter(), self.row + 1))
    }
}

/// The error for text that is not a letter followed by a number from 1 to 26.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a point is a column letter and a row number from 1 to 26, such as h8")]
#[non_exhaustive]
pub struct ParsePointError;

impl FromStr for Point {
    type Err = ParsePointError;

    fn from_str(text: &str) -> Result<Point, ParsePointError> {
        let (letter, digits) = text.as_bytes().split_first().ok_or(ParsePointError)?;
        if !letter.is_ascii_alphabetic() || !digits.iter().all(u8::is_ascii_digit) {
            return Err(ParsePointError);
        }
        let column = usize::from(letter.to_ascii_lowercase() - b'a');
        let number: usize = text[1..].parse().map_err(|_| ParsePointError)?;
        let row = number.checked_sub(1).ok_or(ParsePointError)?;
        Point::new(column, row).ok_or(ParsePointError)
    }
}

/// One turn of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Move {
    /// The player puts a stone on this point.
    Place(Point),
    /// The player gives up the turn. Any record may contain a pass, but only renju lets a player
    /// choose to pass.
    Pass,
}

impl Move {
    /// Returns the point played, or `None` for a pass.
    pub const fn point(self) -> Option<Point> {
        match self {
            Move::Place(point) => Some(point),
            Move::Pass => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(point) => point.fmt(f),
            Move::Pass => f.pad("pass"),
        }
    }
}
