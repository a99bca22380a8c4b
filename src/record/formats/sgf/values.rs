//! Converts points, text, times and results to and from their SGF spelling.

use std::time::Duration;

use crate::engine::clock::{TimeControl, parse_seconds};
use crate::engine::tree::{Figure, Property};
use crate::engine::{Move, Point, Side};
use crate::record::common::coordinates::{from_top_left, to_top_left};
use crate::record::common::result_names;
use crate::record::model::{Ending, Finish, printable};

/// The private property that stores the k of k in a row, for which SGF has no standard property.
pub const WIN: &str = "XK";

/// The markup property for each shape, in the order of [`Figure`]'s variants.
pub const FIGURES: [(&str, Figure); 4] = [
    ("TR", Figure::Triangle),
    ("SQ", Figure::Square),
    ("CR", Figure::Circle),
    ("MA", Figure::Cross),
];

/// Parses two letters into a column and a row from the top, both counted from 0.
pub fn coordinates(letters: &str) -> Option<(usize, usize)> {
    let index = |letter: u8| {
        letter.is_ascii_alphabetic().then(|| usize::from(letter.to_ascii_lowercase() - b'a'))
    };
    match *letters.trim().as_bytes() {
        [column, row] => index(column).zip(index(row)),
        _ => None,
    }
}

/// Parses a point, or a rectangle given as `aa:cc`, into its top left and bottom right corners.
pub fn rectangle(raw: &str) -> Option<[(usize, usize); 2]> {
    let (from, to) = raw.split_once(':').unwrap_or((raw, raw));
    let (from, to) = coordinates(from).zip(coordinates(to))?;
    Some([(from.0.min(to.0), from.1.min(to.1)), (from.0.max(to.0), from.1.max(to.1))])
}

/// Returns the two letters for a column and a row from the top.
pub fn letters(column: usize, row: usize) -> String {
    [column, row].map(letter).into_iter().collect()
}

pub fn letter(index: usize) -> char {
    char::from(b'a' + index as u8)
}

/// Returns the two letters for a point on a board with `height` rows.
pub fn point(point: Point, height: usize) -> String {
    let (column, row) = to_top_left(point, height);
    letters(column, row)
}

pub fn colour(side: Side) -> &'static str {
    ["B", "W"][side.index()]
}

/// Replaces any control character other than a line break.
fn without_control(character: char) -> char {
    match character {
        '\n' => '\n',
        '\t' | '\r' => ' ',
        _ if character.is_control() => '?',
        _ => character,
    }
}

/// Escapes text for use as a value.
pub fn escaped(text: &str) -> String {
    let escape =
        |it| matches!(it, '\\' | ']').then_some('\\').into_iter().chain([without_control(it)]);
    text.chars().flat_map(escape).collect()
}

/// Removes a value's escapes and soft line breaks.
pub fn unescaped(raw: &str) -> String {
    let (mut text, mut characters) = (String::new(), raw.chars());
    while let Some(character) = characters.next() {
        match character {
            '\\' => text.extend(characters.next().filter(|&it| it != '\n').map(without_control)),
            _ => text.push(without_control(character)),
        }
    }
    text
}

/// Returns a raw value with any missing escapes added and control characters replaced.
pub fn mended(raw: &str) -> String {
    let (mut text, mut characters) = (String::new(), raw.chars());
    while let Some(character) = characters.next() {
        match character {
            '\\' => text.extend(['\\', characters.next().map_or('\\', without_control)]),
            ']' => text += "\\]",
            _ => text.push(without_control(character)),
        }
    }
    text
}

/// Makes a property with one printable line of text, or returns `None` if the text is blank.
pub fn property(name: &str, text: &str) -> Option<Property> {
    let escaped = escaped(printable(text).trim());
    (!escaped.is_empty()).then(|| Property { name: name.to_owned(), escaped })
}

/// Parses the `TM` and `OT` properties. `OT` is free text, and only its Fischer forms, `3 fischer`
/// and `Fischer 3`, are supported.
pub fn time_control(main: &str, overtime: &str) -> Option<TimeControl> {
    let increment = match overtime.to_ascii_lowercase().split_once("fischer") {
        Some((before, after)) => parse_seconds(before).or_else(|| parse_seconds(after))?,
        None if overtime.is_empty() => Duration::ZERO,
        None => return None,
    };
    TimeControl::new(parse_seconds(main)?, increment)
}

/// Parses an `RE` value such as `B+R`, or a result in words.
pub fn ending(result: &str) -> Option<Ending> {
    let upper = result.to_ascii_uppercase();
    let (winner, reason) = match upper.split_once('+').map(|it| (it.0.trim(), it.1.trim())) {
        Some(("B" | "BLACK", reason)) => (Side::X, reason),
        Some(("W" | "WHITE", reason)) => (Side::O, reason),
        _ if upper == "0" => return Some(Ending::Draw),
        _ => return result_names::ending(result),
    };
    Some(match reason {
        // RenLib writes a draw as `B+Draw`.
        "DRAW" => Ending::Draw,
        "R" | "RESIGN" => Ending::Resignation(winner),
        "T" | "TIME" => Ending::Time(winner),
        "F" | "FORFEIT" => Ending::Forfeit(winner),
        _ => Ending::Win(winner),
    })
}

/// Returns the `RE` value for a result, or an empty string for an unfinished game.
pub fn result(finish: Option<Finish>) -> String {
    let Some(Finish { winner, ending }) = finish else { return String::new() };
    let reason = match ending {
        Some(Ending::Resignation(_)) => "R",
        Some(Ending::Time(_)) => "T",
        Some(Ending::Forfeit(_)) => "F",
        Some(Ending::Win(_) | Ending::Draw) | None => "",
    };
    winner.map_or("0".to_owned(), |side| format!("{}+{reason}", colour(side)))
}

/// The facts about a file's board that are needed to convert its coordinates to points.
#[derive(Clone, Copy)]
pub struct Layout {
    pub size: (usize, usize),
    /// Whether `tt` is a pass, as it is in files whose stated size is at most 19.
    pub has_old_pass: bool,
}

impl Layout {
    pub fn point(self, (column, row): (usize, usize)) -> Option<Point> {
        from_top_left(column, row, self.size)
    }

    /// Converts a move's coordinates, where `None` is a pass. Returns `None` if they are off the
    /// board.
    pub fn turn(self, place: Option<(usize, usize)>) -> Option<Move> {
        match place {
            None => Some(Move::Pass),
            Some((19, 19)) if self.has_old_pass => Some(Move::Pass),
            Some(place) => self.point(place).map(Move::Place),
        }
    }
}
