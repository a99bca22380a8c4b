//! Reading what a person types.

use crate::engine::Point;
use crate::record::list;

/// The text in lower case, with a Chinese keyboard's full-width forms as their ASCII twins.
pub fn narrow(text: &str) -> String {
    list::narrow(text).replace(['\u{3000}', '\u{feff}'], " ").trim().to_ascii_lowercase()
}

/// Why text is not a point on any board.
#[derive(Debug, PartialEq, Eq)]
pub enum NotAPoint {
    /// It has a point's shape, such as `a0` or `h99`.
    OffEveryBoard,
    Other,
}

/// Reads narrowed text such as `h8` or `h 8`.
pub fn point(text: &str) -> Result<Point, NotAPoint> {
    let mut characters = text.chars();
    let letter = characters.next().filter(char::is_ascii_alphabetic).ok_or(NotAPoint::Other)?;
    let number = characters.as_str().trim_start();
    if number.is_empty() || !number.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NotAPoint::Other);
    }
    format!("{letter}{number}").parse().map_err(|_| NotAPoint::OffEveryBoard)
}
