//! The syntax of one line of moves: `h8i9`, `H8, I9` or `Moves: 1. h8 i9 1-0`.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use super::lines::lines;
use crate::engine::{Game, Move, Rules, Side};
use crate::record::model::{Ending, ReadError, ReadErrorKind, excerpt};

/// The label that `inarow show` prints before the moves in each language, in lower case and with an
/// ASCII colon.
const SHOW_LABELS: [&str; 2] = ["moves:", "着法:"];
/// Labels after which a single point is not a move, as in `Table: B12`.
const HEADINGS: [&str; 10] =
    ["table", "room", "board", "round", "seat", "group", "opening", "台", "轮", "开局"];
/// Characters that may connect two moves, but that also occur inside results and words.
pub(crate) const CONNECTORS: [char; 7] = ['_', '-', '–', '/', '>', '→', '·'];
/// The results that may follow the moves. `*` ends a game without giving a result.
const RESULTS: [(&str, Option<Ending>); 6] = [
    ("1-0", Some(Ending::Win(Side::X))),
    ("0-1", Some(Ending::Win(Side::O))),
    ("1/2-1/2", Some(Ending::Draw)),
    ("0.5-0.5", Some(Ending::Draw)),
    ("½-½", Some(Ending::Draw)),
    ("*", None),
];

/// Parses text that holds only moves, perhaps with a label, move numbers, a result or a comment.
pub(crate) fn parse(text: &str) -> Result<Vec<Move>, ReadError> {
    let mut moves = Vec::new();
    for word in words(bare(&narrow(text))) {
        push_moves(word, &mut moves)
            .map_err(|kind| kind.without_location().in_move(moves.len()))?;
    }
    Ok(moves)
}

/// Plays the moves from the empty board and returns the game.
pub(crate) fn replay(rules: Rules, moves: &[Move]) -> Result<Game, ReadError> {
    let mut game = Game::new(rules);
    for (index, &turn) in moves.iter().enumerate() {
        game.apply(turn)
            .map_err(|error| ReadErrorKind::from(error).without_location().in_move(index))?;
    }
    Ok(game)
}

/// Joins the items, usually moves, with spaces.
pub(crate) fn join(moves: impl IntoIterator<Item = impl Display>) -> String {
    let mut text = String::new();
    for (index, turn) in moves.into_iter().enumerate() {
        let _ = write!(text, "{}{turn}", if index == 0 { "" } else { " " });
    }
    text
}

/// Returns whether a line is a title or a note rather than moves. A line of moves with a typo in it
/// is not prose.
pub(crate) fn is_prose(line: &str) -> bool {
    let line = narrow(line);
    if is_heading(&line) {
        return true;
    }
    let mut scratch = Vec::new();
    let (mut all, mut good, mut first_good, mut first_is_typo) = (0, 0, false, false);
    for word in words(bare(&line)) {
        scratch.clear();
        let is_good = push_moves(word, &mut scratch).is_ok();
        if all == 0 {
            first_good = !scratch.is_empty();
            first_is_typo = word.len() <= 4 && word.contains(|it: char| it.is_ascii_digit());
        }
        all += 1;
        good += usize::from(is_good);
    }
    let moves = first_good || (all == 1 && first_is_typo) || 2 * good >= all;
    line.starts_with('#') || line.starts_with("//") || !moves
}

/// Returns whether any line of the text is a valid, non-empty list of moves.
pub(crate) fn has_moves(text: &str) -> bool {
    lines(text).any(|(_, line)| !is_prose(line) && parse(line).is_ok_and(|moves| !moves.is_empty()))
}

/// Parses a result such as `1-0`. Returns `None` if the word is not a result, and `Some(None)` for
/// `*`.
pub(crate) fn result(word: &str) -> Option<Option<Ending>> {
    RESULTS.into_iter().find(|(result, _)| *result == word).map(|(_, ending)| ending)
}

/// Parses the result at the end of a line of moves, with the same return values as [`result`].
pub(crate) fn result_on(line: &str) -> Option<Option<Ending>> {
    split_result(uncommented(&narrow(line))).map(|(_, ending)| ending)
}

/// Returns whether a line is a heading whose value looks like a point, such as `Table: B12`.
fn is_heading(line: &str) -> bool {
    line.split_once(':').is_some_and(|(label, rest)| {
        HEADINGS.iter().any(|word| label.to_lowercase().contains(word))
            && count_words(rest) == (1, 0)
    })
}

/// Returns the text after the label that `inarow show` prints, if the line starts with that label.
/// Full-width characters must already have been converted to ASCII by [`narrow`].
pub(crate) fn after_show_label(line: &str) -> Option<&str> {
    SHOW_LABELS.into_iter().find_map(|label| {
        let (start, rest) = line.trim_start().split_at_checked(label.len())?;
        start.eq_ignore_ascii_case(label).then_some(rest)
    })
}

/// Returns the text after a label that `inarow show` does not print, such as `Game 2:`, if that
/// text has more moves than other words.
fn after_other_label(line: &str) -> Option<&str> {
    let (label, rest) = line.rsplit_once(':')?;
    let (moves, others) = count_words(split_result(rest).map_or(rest, |(moves, _)| moves));
    // The name of a game or an opening may look like a point, as in `D4: h8 h9 i9`.
    let is_name = || {
        count_words(label).0 == 1
            && moves > 1
            && !label.contains(':')
            && label != label.to_lowercase()
    };
    (moves > others && (!has_move(label) || is_name())).then_some(rest)
}

/// Returns the number of moves in a text, and the number of words that are not moves.
fn count_words(text: &str) -> (usize, usize) {
    let mut moves = Vec::new();
    let others = words(text).filter(|word| push_moves(word, &mut moves).is_err()).count();
    (moves.len(), others)
}

fn has_move(text: &str) -> bool {
    text.split(':').flat_map(words).any(|word| push_moves(word, &mut Vec::new()).is_ok())
}

/// Removes a comment that follows a line's moves. A `#` before the moves, as in `Game #2: h8 i9`,
/// does not start a comment.
fn uncommented(line: &str) -> &str {
    let starts = line.match_indices('#').take(2).map(|(start, _)| start).chain(line.find("//"));
    let before = starts.map(|start| &line[..start]).filter(|moves| has_move(moves));
    before.min_by_key(|moves| moves.len()).unwrap_or(line)
}

/// Splits a line into the text before its final result, and that result. Returns `None` if the line
/// does not end with a result.
fn split_result(line: &str) -> Option<(&str, Option<Ending>)> {
    let line = line.trim_end();
    let (rest, last) = line.rsplit_once(char::is_whitespace).unwrap_or(("", line));
    result(last).map(|ending| (rest, ending))
}

/// Strips a line's label, result and comment. Full-width characters must already have been
/// converted to ASCII by [`narrow`].
pub(crate) fn bare(line: &str) -> &str {
    let line = uncommented(line);
    let line = after_show_label(line).or_else(|| after_other_label(line)).unwrap_or(line);
    split_result(line).map_or(line, |(rest, _)| rest)
}

/// Converts the full-width letters, digits and punctuation of a Chinese keyboard to their narrow
/// (ASCII) forms, such as `ｈ８` to `h8`.
pub(crate) fn narrow(text: &str) -> Cow<'_, str> {
    let to_ascii = |character| match character {
        '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
        '、' => ',',
        _ => character,
    };
    if text.is_ascii() { text.into() } else { text.chars().map(to_ascii).collect() }
}

/// Splits text into words, dropping quotes and move numbers such as `12.`.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| it.is_whitespace() || ",;|\"'“”\u{200b}".contains(it))
        .map(|word| match word.split_once(['.', ')']) {
            Some((number, rest)) if number.parse::<u32>().is_ok() => rest,
            _ => word,
        })
        .map(|word| word.trim_end_matches('.').trim_matches(CONNECTORS))
        .filter(|word| !word.is_empty())
}

/// Appends the moves in one word, which may hold several, as `h8i9` does.
fn push_moves(word: &str, moves: &mut Vec<Move>) -> Result<(), ReadErrorKind> {
    let mut rest = word;
    while !rest.is_empty() {
        let (turn, length) = if rest.get(..4).is_some_and(|it| it.eq_ignore_ascii_case("pass")) {
            (Some(Move::Pass), 4)
        } else {
            let length = 1 + rest.bytes().skip(1).take_while(u8::is_ascii_digit).count();
            (rest.get(..length).and_then(|point| point.parse().ok()).map(Move::Place), length)
        };
        moves.push(turn.ok_or_else(|| ReadErrorKind::NotAMove(excerpt(word)))?);
        rest = rest[length..].trim_start_matches(CONNECTORS);
    }
    Ok(())
}
