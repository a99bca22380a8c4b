//! Parses a line that is typed during a game or a puzzle.

use crate::engine::{Game, Point};
use crate::referee::Act;
use crate::ui::actions::{Action, Scope};
use crate::ui::text::PlacementText;
use crate::ui::text::typed::{self, NotAPoint};

/// What a line asks for.
#[derive(Debug, PartialEq, Eq)]
pub enum Meaning {
    /// A move, or the number or letter that a step of an opening asks for.
    Act(Act),
    /// A row, counted from 1 at the top. Its column is to follow on the next line.
    Row(usize),
    Action(Action),
}

/// Why a line cannot be used.
#[derive(Debug, PartialEq, Eq)]
pub enum InputError {
    Empty,
    NoSuchRow(String),
    NoSuchColumn(String),
    OffBoard,
    Other,
}

/// Parses a line that is the output of [`typed::normalise`]. `row` is the row that the previous
/// line gave without a column, if it did.
pub fn parse(
    line: &str,
    row: Option<usize>,
    game: &Game,
    scopes: &[Scope],
) -> Result<Meaning, InputError> {
    let rules = game.rules();
    let within = |word: &str, last| word.parse().ok().filter(|number| (1..=last).contains(number));
    let read_row = |word| within(word, rules.height()).ok_or(InputError::NoSuchRow(word.into()));
    let place = |row: usize, word| {
        let column = within(word, rules.width()).ok_or(InputError::NoSuchColumn(word.into()))?;
        Ok(Meaning::Act(Act::Place(Point::clamped(column - 1, rules.height() - row))))
    };
    let words: Vec<&str> = line.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
    match (words.as_slice(), row) {
        ([], _) => Err(InputError::Empty),
        // On a wide board a column's letter may also be a word. The word wins, so that column must
        // be typed as a number.
        ([word], _) if let Some(action) = Action::for_word(word, scopes) => {
            Ok(Meaning::Action(action))
        }
        ([word], _)
            if let Some(column) = typed::column(word, rules).filter(|&it| it < rules.width()) =>
        {
            Ok(Meaning::Act(Act::Place(game.landing(column))))
        }
        (&[number], _) if is_number(number) => match row {
            _ if PlacementText::of(rules.rule()).column_is_a_move => {
                Err(InputError::NoSuchColumn(number.into()))
            }
            None => read_row(number).map(Meaning::Row),
            Some(row) => place(row, number),
        },
        (&[row, column], _) if is_number(row) && is_number(column) => place(read_row(row)?, column),
        _ => typed::point(line).map(Act::Place).map(Meaning::Act).map_err(|why| match why {
            NotAPoint::OffEveryBoard => InputError::OffBoard,
            NotAPoint::Other => InputError::Other,
        }),
    }
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}
