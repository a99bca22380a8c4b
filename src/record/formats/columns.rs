//! Move lists under gravity, where a column's letter or number stands for a move: `d d e`, `4453`.

use std::borrow::Cow;

use crate::engine::{Game, Move, Point, Rules};
use crate::record::common::lines::lines;
use crate::record::common::list;
use crate::record::model::{
    COLUMN_RULE, Conventions, Overrides, ReadError, ReadErrorKind, excerpt,
};

/// On a board with at most this many columns, each digit of a number is a separate move.
const MAX_DIGIT_COLUMNS: usize = 9;

fn has_column_moves(given: Overrides) -> bool {
    Conventions::of(given.rule.unwrap_or_default()).has_column_moves
}

/// Returns the rules that `given` selects, if they are valid and a column names a move under them.
fn column_rules(given: Overrides) -> Option<Rules> {
    given.rules([]).ok().filter(|_| has_column_moves(given))
}

/// Replaces the columns in a move list with points, line for line, if the rule allows columns as
/// moves. A line with anything else among its moves is left unchanged.
pub(crate) fn as_points(text: &str, given: Overrides) -> Cow<'_, str> {
    let Some(rules) = column_rules(given) else {
        return text.into();
    };
    let mut heights = [0; Rules::MAX_SIDE];
    let convert = |line: &str| {
        let narrowed = list::narrow(line);
        let bare = list::bare(&narrowed);
        let (mut moves, mut new_heights) = (Vec::new(), heights);
        if list::words(bare)
            .all(|word| push_moves(word, rules, &mut new_heights, &mut moves).is_some())
        {
            // The next game has an empty board.
            heights =
                if list::result_on(line).is_some() { [0; Rules::MAX_SIDE] } else { new_heights };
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

/// Parses the columns that a person typed to play on from `game`, such as `4 5` or `45`. Returns
/// `None` if the rule has no column moves, or if the text has a word such as `bad`.
pub(crate) fn typed_moves(text: &str, game: &Game) -> Option<Vec<Move>> {
    let (rules, text, mut moves) = (game.rules(), list::narrow(text), Vec::new());
    let mut heights = [0; Rules::MAX_SIDE];
    for point in game.occupied() {
        heights[point.column()] = heights[point.column()].max(point.row() + 1);
    }
    let is_short = |word: &str| word.matches(char::is_alphabetic).count() <= 1;
    let are_moves = Conventions::of(rules.rule()).has_column_moves
        && list::words(&text).all(|word| {
            is_short(word) && push_moves(word, rules, &mut heights, &mut moves).is_some()
        });
    are_moves.then_some(moves)
}

/// Converts a whole file with [`as_points`].
///
/// Solvers store one position per line as a run of digits, often followed by a score. Most such
/// files would be read as one long game, so each run gets `*` to end its game. A run that has a
/// score keeps it and gets no `*`, so that the parser rejects the line.
pub(crate) fn file_as_points(text: &str, given: Overrides) -> Cow<'_, str> {
    fn run_and_score(line: &str) -> Option<(&str, &str)> {
        let (run, score) =
            line.trim().split_once([' ', '\t', ',', ';']).unwrap_or((line.trim(), "*"));
        let is_run = run.len() > 2 && run.bytes().all(|byte| matches!(byte, b'1'..=b'9'));
        (is_run && (score == "*" || score.trim().parse::<i8>().is_ok())).then_some((run, score))
    }
    let first = text.lines().find(|line| line.trim().starts_with(char::is_numeric));
    if !has_column_moves(given) || first.and_then(run_and_score).is_none() {
        return as_points(text, given);
    }
    let convert = |line| match run_and_score(line) {
        Some((run, score)) => format!("{} {score}", as_points(run, given)),
        None => as_points(line, given).into_owned(),
    };
    Vec::from_iter(text.split('\n').map(convert)).join("\n").into()
}

/// Rejects a file that counts its columns from 0, because its lines without a 0 would be read one
/// column off.
pub(crate) fn refuse_zero(text: &str, given: Overrides) -> Result<(), ReadError> {
    let Some(rules) = column_rules(given) else {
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
            ..=MAX_DIGIT_COLUMNS => word.contains('0'),
            _ => *word == "0",
        };
        words.iter().all(|word| word.bytes().all(|it| it.is_ascii_digit()))
            && words.iter().any(is_zero)
    };
    match lines(text).find(|(_, line)| has_zero(line)) {
        Some((offset, _)) => Err(ReadErrorKind::ColumnZero.at(text, offset)),
        None => Ok(()),
    }
}

/// Replaces the error with a suggestion of `--rule gravity` if the text is not a move list but
/// would be one under gravity. Returns any other error unchanged.
pub(crate) fn suggest_gravity(error: ReadError, text: &str, given: Overrides) -> ReadError {
    let under_gravity = Overrides { rule: Some(COLUMN_RULE), ..given };
    let are_columns = |line: &str| {
        let first = line.split([' ', '\t', ',', ';']).next().filter(|run| run.len() > 2);
        // A run of digits may have a score after it.
        let run = first.filter(|run| run.bytes().all(|byte| byte.is_ascii_digit()));
        list::has_moves(&as_points(run.unwrap_or(line), under_gravity))
    };
    let may_be_columns = matches!(error.kind, ReadErrorKind::NoGame | ReadErrorKind::NotAMove(_))
        && !has_column_moves(given)
        && !list::has_moves(text);
    // A title may come first, so look at the first three lines.
    match lines(text).take(3).find(|(_, line)| may_be_columns && are_columns(line)) {
        Some((offset, line)) => {
            let found = ReadErrorKind::Columns(excerpt(line)).at(text, offset);
            ReadError { line: error.line.and(found.line), ..found }
        }
        None => error,
    }
}

/// Returns the index, from 0, of the column that a letter or a number from 1 names. The column may
/// be off the board.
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

/// Appends the moves in one word and updates the column `heights`. Returns `None` if the word is
/// neither points nor columns.
///
/// A move in a full column becomes the column's top point, which the game later rejects as taken.
fn push_moves(
    word: &str,
    rules: Rules,
    heights: &mut [usize],
    moves: &mut Vec<Move>,
) -> Option<()> {
    // Takes a complete move as `Ok`, or a column to drop a stone into as `Err`.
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
    } else if word.len() == 1 || (is_digits && rules.width() > MAX_DIGIT_COLUMNS) {
        push(Err(column(word)?));
    } else {
        for symbol in word.matches(|it| !list::CONNECTORS.contains(&it)) {
            // A letter beyond the last column means that the word is prose.
            push(Err(column(symbol).filter(|&column| is_digits || column < rules.width())?));
        }
    }
    Some(())
}
