//! The format of China's computer games competitions:
//! `{[C5][first][second][result][date and place][event];B(H,8);W(I,9)}`.

use super::sgf::property;
use crate::engine::{Move, Rule, Side};
use crate::record::common::parsed::{Parsed, ParsedMove};
use crate::record::common::{list, result_names};
use crate::record::model::{ReadError, ReadErrorKind, excerpt, printable};

/// Returns the offset of each game. Some programs write the game code as `{C5}` instead of `[C5]`.
fn offsets(text: &str) -> impl Iterator<Item = usize> {
    let has_code = |&offset: &usize| {
        let code = text[offset + 1..].trim_start().as_bytes();
        matches!(code, [b'[' | b'{', b'C' | b'c', b'5', b']' | b'}', ..])
    };
    text.match_indices('{').map(|(offset, _)| offset).filter(has_code)
}

/// Returns the offset of the first game.
pub(crate) fn find(text: &str) -> Option<usize> {
    offsets(text).next()
}

/// Returns the offset of each game after the first.
pub(crate) fn starts(text: &str) -> Vec<usize> {
    offsets(text).skip(1).collect()
}

/// Parses the first game in the text.
pub(crate) fn read(text: &str) -> Result<Parsed, ReadError> {
    let start = find(text).ok_or(ReadErrorKind::NoGame.without_location())?;
    let offset = |rest: &str| text.len() - rest.len();
    let mut rest = text[start + 1..].trim_start()["[C5]".len()..].trim_start();
    let mut fields = Vec::new();
    while let Some(field) = rest.strip_prefix('[') {
        let (field, after) =
            field.split_once(']').ok_or_else(|| ReadErrorKind::Unclosed.at(text, offset(rest)))?;
        fields.push(printable(field.trim()));
        rest = after.trim_start();
    }
    let mut parsed = heading(fields);
    loop {
        rest = rest.trim_start_matches(|it: char| it.is_whitespace() || it == ';' || it == '；');
        if rest.starts_with('}') {
            return Ok(parsed);
        }
        let index = parsed.moves.len();
        let fail = |kind: ReadErrorKind| {
            kind.at(text, offset(rest).min(text.trim_end().len())).in_move(index)
        };
        let end = rest.find([';', '；', '}']).ok_or_else(|| fail(ReadErrorKind::CutOff))?;
        let (side, turn) = turn(&rest[..end])
            .ok_or_else(|| fail(ReadErrorKind::NotAMove(excerpt(&rest[..end]))))?;
        if side != Side::BOTH[index % 2] {
            return Err(fail(ReadErrorKind::OutOfTurn(side)));
        }
        parsed.moves.push(ParsedMove::at(turn, offset(rest)));
        rest = &rest[end..];
    }
}

/// Parses the bracketed fields before the moves. Unrecognised fields become the game's comment.
fn heading(fields: Vec<String>) -> Parsed {
    let mut fields = fields.into_iter();
    let [first, second, result, when, event] = [(); 5].map(|()| fields.next().unwrap_or_default());
    let is_date = |word: &&str| word.starts_with(|it: char| it.is_ascii_digit());
    let date = when.split_whitespace().next().filter(is_date).unwrap_or_default();
    let mut parsed = Parsed {
        names: [first, second],
        date: date.replace(['.', '/'], "-"),
        ending: result_names::ending(&result),
        expected_rule: Some(Rule::Renju),
        ..Parsed::default()
    };
    parsed.stated.size = Some((15, 15));
    parsed.remark_if_result_unknown(&result);
    let unknown = parsed.ending.is_none().then_some(result).into_iter().chain(fields);
    let info = [("PC", &when[date.len()..]), ("EV", &event), ("GC", &list::join(unknown))];
    parsed.info.extend(info.into_iter().filter_map(|(name, text)| property(name, text)));
    parsed
}

/// Parses a move such as `B(H,8)`, which may be followed by `MARK[1]`.
fn turn(word: &str) -> Option<(Side, Move)> {
    let word = list::narrow(word).replace(char::is_whitespace, "").to_ascii_lowercase();
    let (colour, rest) = word.split_once('(')?;
    let (place, after) = rest.split_once(')')?;
    let side = [("b", Side::X), ("w", Side::O)].into_iter().find(|it| it.0 == colour)?.1;
    let point = place.replacen(',', "", 1).parse().ok()?;
    (after.is_empty()
        || (after.starts_with("mark[") && after.ends_with(']') && !after.contains('(')))
    .then_some((side, Move::Place(point)))
}
