//! Move lists under gravity, in which a column's letter or number stands for a move: `d d e`, `4453`.

use std::borrow::Cow;

use super::parsed::lines;
use super::{Flaw, Overrides, ReadError, excerpt, list};
use crate::engine::{Move, Point, Rule, Rules};

/// Up to this width, each digit is a move of its own.
const MOST_DIGIT_COLUMNS: usize = 9;

/// Under gravity, the text with points in place of columns, line for line. A line with anything else
/// among its moves is left as it is.
pub(crate) fn as_points(text: &str, given: Overrides) -> Cow<'_, str> {
    let Some(rules) = given.rules([]).ok().filter(|rules| rules.has_gravity()) else {
        return text.into();
    };
    let mut heights = [0; Rules::MAX_SIDE];
    let convert = |line: &str| {
        let narrowed = list::narrow(line);
        let bare = list::bare(&narrowed);
        let (mut moves, mut later) = (Vec::new(), heights);
        if list::words(bare).all(|word| push_moves(word, rules, &mut later, &mut moves).is_some()) {
            // The next game has an empty board.
            heights = if list::result_on(line).is_some() { [0; Rules::MAX_SIDE] } else { later };
            // A label, a result or a comment stays where it was.
            let (before, after) = narrowed.split_at(narrowed.rfind(bare).unwrap_or(0));
            return format!("{before} {} {}", list::join(moves), &after[bare.len()..])
                .trim()
                .to_owned();
        }
        line.to_owned()
    };
    Vec::from_iter(text.split('\n').map(convert)).join("\n").into()
}

/// As [`as_points`], for a file. Solvers keep a position on each line as a run of digits, often with
/// a score after it. Such lines would mostly pass for one long game, so each is ended here, and a
/// number after a run is left to be refused.
pub(super) fn file_as_points(text: &str, given: Overrides) -> Cow<'_, str> {
    fn run_and_score(line: &str) -> Option<(&str, &str)> {
        let (run, score) =
            line.trim().split_once([' ', '\t', ',', ';']).unwrap_or((line.trim(), "*"));
        let is_run = run.len() > 2 && run.bytes().all(|byte| matches!(byte, b'1'..=b'9'));
        (is_run && (score == "*" || score.trim().parse::<i8>().is_ok())).then_some((run, score))
    }
    let first = text.lines().find(|line| line.trim().starts_with(char::is_numeric));
    if given.rule != Some(Rule::Gravity) || first.and_then(run_and_score).is_none() {
        return as_points(text, given);
    }
    let convert = |line| match run_and_score(line) {
        Some((run, score)) => format!("{} {score}", as_points(run, given)),
        None => as_points(line, given).into_owned(),
    };
    Vec::from_iter(text.split('\n').map(convert)).join("\n").into()
}

/// Refuses a file that counts its columns from 0. Its lines without a 0 would be read one column off.
pub(super) fn refuse_zero(text: &str, given: Overrides) -> Result<(), ReadError> {
    let Some(rules) = given.rules([]).ok().filter(|rules| rules.has_gravity()) else {
        return Ok(());
    };
    let has_zero = |line: &str| {
        let narrowed = list::narrow(line);
        let mut words = Vec::from_iter(list::words(list::bare(&narrowed)));
        // A number after a run of digits is a score.
        if matches!(words[..], [run, score] if run.len() > 2 && score.len() <= 2) {
            words.pop();
        }
        let is_zero = |word: &&str| match rules.width() {
            ..=MOST_DIGIT_COLUMNS => word.contains('0'),
            _ => *word == "0",
        };
        words.iter().all(|word| word.bytes().all(|it| it.is_ascii_digit()))
            && words.iter().any(is_zero)
    };
    match lines(text).find(|(_, line)| has_zero(line)) {
        Some((offset, _)) => Err(Flaw::ColumnZero.at(text, offset)),
        None => Ok(()),
    }
}

/// Where a text that is no move list would be one under gravity, the error says so.
pub(crate) fn suggest_gravity(error: ReadError, text: &str, given: Overrides) -> ReadError {
    let under_gravity = Overrides { rule: Some(Rule::Gravity), ..given };
    let are_columns = |line: &str| {
        let first = line.split([' ', '\t', ',', ';']).next().filter(|run| run.len() > 2);
        // A run of digits may have a score after it.
        let run = first.filter(|run| run.bytes().all(|byte| byte.is_ascii_digit()));
        list::has_moves(&as_points(run.unwrap_or(line), under_gravity))
    };
    let is_unread = matches!(error.flaw, Flaw::NoGame | Flaw::NotAMove(_))
        && given.rule != Some(Rule::Gravity)
        && !list::has_moves(text);
    // Under a title, the second or third line is the first with moves.
    match lines(text).take(3).find(|(_, line)| is_unread && are_columns(line)) {
        Some((offset, line)) => {
            let found = Flaw::Columns(excerpt(line)).at(text, offset);
            ReadError { line: error.line.and(found.line), ..found }
        }
        None => error,
    }
}

/// The column that a word names: a letter, or a number from 1. It may be off the board.
pub(crate) fn column(word: &str) -> Option<usize> {
    match word.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some((letter.to_ascii_lowercase() - b'a').into())
        }
        [b'1'..=b'9', ..] => {
            Some(word.parse::<usize>().ok()? - 1).filter(|&it| it < Rules::MAX_SIDE)
        }
        _ => None,
    }
}

/// A full column gives its top point, which the game then refuses with that reason.
fn push_moves(
    word: &str,
    rules: Rules,
    heights: &mut [usize],
    moves: &mut Vec<Move>,
) -> Option<()> {
    let mut push = |turn: Result<Move, usize>| {
        let top = rules.height() - 1;
        let turn = turn
            .unwrap_or_else(|column| Move::Place(Point::clamped(column, heights[column].min(top))));
        turn.point().into_iter().for_each(|point| heights[point.column()] = point.row() + 1);
        moves.push(turn);
    };
    let is_digits = word.bytes().all(|byte| byte.is_ascii_digit());
    if let Ok(points) = list::parse(word)
        && !points.is_empty()
    {
        points.into_iter().for_each(|turn| push(Ok(turn)));
    } else if word.len() == 1 || (is_digits && rules.width() > MOST_DIGIT_COLUMNS) {
        push(Err(column(word)?));
    } else {
        for sign in word.matches(|it| !list::JOINTS.contains(&it)) {
            // A word with a later letter in it is prose.
            push(Err(column(sign).filter(|&column| is_digits || column < rules.width())?));
        }
    }
    Some(())
}
