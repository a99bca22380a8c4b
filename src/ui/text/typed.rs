//! Parses typed values: points, columns, sizes and clocks. Typed words are in `ui::actions`.

use super::PlacementText;
use crate::engine::clock::{ParseClockError, TimeControl};
use crate::engine::{Point, Rules};
use crate::record::{columns, list};

/// Normalises typed text: trims it, puts it in lower case, and replaces the full-width characters
/// of a Chinese keyboard with their ASCII forms.
pub fn normalise(text: &str) -> String {
    list::narrow(text).replace(['\u{3000}', '\u{feff}'], " ").trim().to_ascii_lowercase()
}

/// Parses a time control such as `5+3`. The word `off` gives `Ok(None)`, for no clock.
pub fn clock(text: &str) -> Result<Option<TimeControl>, ParseClockError> {
    Some(normalise(text)).filter(|text| text != "off").map(|text| text.parse()).transpose()
}

/// Parses a column's letter or number, if a column is a whole move under these rules. The index
/// counts from 0 and may be off the board. The word must be the output of [`normalise`].
pub fn column(word: &str, rules: Rules) -> Option<usize> {
    columns::column(word).filter(|_| PlacementText::of(rules.rule()).column_is_a_move)
}

/// Parses a row and a column, such as `2 3` or `2,3`, counted from 1 at the top left. Returns
/// `None` if the board has no such point. The text must be the output of [`normalise`].
pub fn row_and_column(text: &str, rules: Rules) -> Option<Point> {
    let (row, column) = two_numbers(text, &[' ', ','])?;
    let is_on_board = (1..=rules.height()).contains(&row) && (1..=rules.width()).contains(&column);
    is_on_board.then(|| Point::clamped(column - 1, rules.height() - row))
}

/// Parses a width and a height, such as `9x9`. The text must be the output of [`normalise`].
pub fn size(text: &str) -> Option<(usize, usize)> {
    two_numbers(text, &['x', '×', '*'])
}

fn two_numbers(text: &str, separators: &[char]) -> Option<(usize, usize)> {
    let (first, second) = text.split_once(separators)?;
    first.trim().parse().ok().zip(second.trim_start_matches(separators).trim().parse().ok())
}

/// Why text is not a point on any board.
#[derive(Debug, PartialEq, Eq)]
pub enum NotAPoint {
    /// The text has the form of a point, such as `a0` or `h99`, but no board has that point.
    OffEveryBoard,
    Other,
}

/// Parses a point such as `h8` or `h 8`. The text must be the output of [`normalise`].
pub fn point(text: &str) -> Result<Point, NotAPoint> {
    let mut characters = text.chars();
    let letter = characters.next().filter(char::is_ascii_alphabetic).ok_or(NotAPoint::Other)?;
    let number = characters.as_str().trim_start();
    if number.is_empty() || !number.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NotAPoint::Other);
    }
    format!("{letter}{number}").parse().map_err(|_| NotAPoint::OffEveryBoard)
}
