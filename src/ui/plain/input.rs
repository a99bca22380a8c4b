//! What a line of input means.

use crate::engine::{Game, Point};
use crate::record::columns;
use crate::referee::Act;
use crate::ui::text::typed::{self, NotAPoint};

#[derive(Debug, PartialEq, Eq)]
pub enum Meaning {
    Act(Act),
    /// A row, counted from the top; its column is to follow.
    Row(usize),
    Board,
    Hint,
    Review,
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
pub fn parse(line: &str, row: Option<usize>, game: &Game) -> Result<Meaning, Unusable> {
    let rules = game.rules();
    let within = |word: &str, last| word.parse().ok().filter(|number| (1..=last).contains(number));
    let read_row = |word| within(word, rules.height()).ok_or(Unusable::NoSuchRow(word.into()));
    let place = |row: usize, word| {
        let column = within(word, rules.width()).ok_or(Unusable::NoSuchColumn(word.into()))?;
        Ok(Meaning::Act(Act::Place(Point::clamped(column - 1, rules.height() - row))))
    };
    let words: Vec<&str> = line.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
    match (words.as_slice(), row) {
        ([], _) => Err(Unusable::Empty),
        // On a wide board a letter may be a word too, and then the column needs its number.
        ([word], _)
            if let Some(column) = columns::column(word)
                .filter(|&it| rules.has_gravity() && it < rules.width() && !is_a_word(word)) =>
        {
            Ok(Meaning::Act(Act::Place(game.landing(column))))
        }
        (&[word], _) if rules.has_gravity() && is_number(word) => {
            Err(Unusable::NoSuchColumn(word.into()))
        }
        ([word], _) if let Some(act) = typed::act(word) => Ok(Meaning::Act(act)),
        ([word], _) if is_board(word) => Ok(Meaning::Board),
        ([word], _) if typed::is_hint(word) => Ok(Meaning::Hint),
        ([word], _) if typed::is_review(word) => Ok(Meaning::Review),
        ([word], _) if typed::is_help(word) => Ok(Meaning::Help),
        ([word], _) if typed::is_quit(word) => Ok(Meaning::Quit),
        (&[column], Some(row)) if is_number(column) => place(row, column),
        (&[row], None) if is_number(row) => read_row(row).map(Meaning::Row),
        (&[row, column], _) if is_number(row) && is_number(column) => place(read_row(row)?, column),
        _ => typed::point(line).map(Act::Place).map(Meaning::Act).map_err(|why| match why {
            NotAPoint::OffEveryBoard => Unusable::OffBoard,
            NotAPoint::Other => Unusable::Other,
        }),
    }
}

fn is_a_word(word: &str) -> bool {
    typed::act(word).is_some() || typed::is_hint(word) || word == "q"
}

pub fn is_board(word: &str) -> bool {
    matches!(word, "board" | "棋盘")
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}
