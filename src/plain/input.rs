//! What a line of input means.

use std::io::{self, BufRead, Read};

use crate::engine::{Point, Rules};
use crate::text::typed::{self, NotAPoint};

/// No move is this long, so the rest of a longer line is skipped and not stored.
const LONGEST: u64 = 1024;

/// The next line, narrowed, or `None` at the end of input.
pub fn next_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(LONGEST).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() as u64 == LONGEST && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        // The part that was read must not pass for the whole.
        bytes.extend(b"...");
    }
    Ok(Some(typed::narrow(&String::from_utf8_lossy(&bytes))))
}

#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Place(Point),
    /// A row, counted from the top; its column is to follow.
    Row(usize),
    Undo,
    Redo,
    Hint,
    Help,
    Quit,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Unusable {
    Empty,
    NoSuchRow(String),
    NoSuchColumn(String),
    OffBoard,
    Other,
}

/// Reads a narrowed line. `row` is the number that the line before gave, if it gave only that.
pub fn parse(line: &str, row: Option<usize>, rules: Rules) -> Result<Request, Unusable> {
    let within = |word: &str, last| word.parse().ok().filter(|number| (1..=last).contains(number));
    let read_row = |word| within(word, rules.height()).ok_or(Unusable::NoSuchRow(word.into()));
    let place = |row: usize, word| {
        let column = within(word, rules.width()).ok_or(Unusable::NoSuchColumn(word.into()))?;
        Ok(Request::Place(Point::clamped(column - 1, rules.height() - row)))
    };
    let words: Vec<&str> = line.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
    match (words.as_slice(), row) {
        ([], _) => Err(Unusable::Empty),
        (["undo" | "u" | "悔棋"], _) => Ok(Request::Undo),
        (["redo" | "r" | "重做"], _) => Ok(Request::Redo),
        (["hint" | "t" | "提示"], _) => Ok(Request::Hint),
        (["help" | "?" | "帮助"], _) => Ok(Request::Help),
        (["quit" | "q" | "exit" | "退出"], _) => Ok(Request::Quit),
        (&[column], Some(row)) if is_number(column) => place(row, column),
        (&[row], None) if is_number(row) => read_row(row).map(Request::Row),
        (&[row, column], _) if is_number(row) && is_number(column) => place(read_row(row)?, column),
        _ => typed::point(line).map(Request::Place).map_err(|why| match why {
            NotAPoint::OffEveryBoard => Unusable::OffBoard,
            NotAPoint::Other => Unusable::Other,
        }),
    }
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}
