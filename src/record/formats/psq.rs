//! Piskvork's psq format: a header, a line for each move, the players' names and an error code.
//! Gomocup adds a line with the result and the league.

use crate::engine::{Move, Point, Side};
use crate::record::common::coordinates::{checked_size, from_top_left, to_top_left};
use crate::record::common::lines::lines;
use crate::record::common::parsed::{Parsed, ParsedMove, UnnamedResult};
use crate::record::common::rule_names::league_rule;
use crate::record::model::{
    Ending, Overrides, ReadError, ReadErrorKind, Record, Remark, excerpt, printable,
};

const MAGIC: &str = "Piskvorky";
/// Piskvork's name for a human in each seat. Piskvork runs any other name line as a program,
/// whatever the header says.
const HUMANS: [&str; 2] = ["homo-1", "homo-2"];

/// Returns the offset of the first header.
pub(crate) fn find(text: &str) -> Option<usize> {
    headers(text).next()
}

/// Returns the offset of each header after the first.
pub(crate) fn starts(text: &str) -> Vec<usize> {
    headers(text).skip(1).collect()
}

fn headers(text: &str) -> impl Iterator<Item = usize> {
    lines(text).filter(|(_, line)| header_fields(line).is_some()).map(|(offset, _)| offset)
}

/// Parses one game.
pub(crate) fn read(text: &str, given: Overrides) -> Result<Parsed, ReadError> {
    let start = find(text).unwrap_or_default();
    let mut lines = lines(text).skip_while(|&(offset, _)| offset < start);
    let header = lines.next().and_then(|(_, line)| header_fields(line)).unwrap_or_default();
    let mut fields = header.split([',', ';']).map(str::trim);
    let size = fields.next().unwrap_or_default();
    let stated = Overrides::parse_size(size)
        .ok_or_else(|| ReadErrorKind::NotASize(excerpt(size)).at(text, start))?;
    let size = checked_size(given.size.unwrap_or(stated)).map_err(|it| it.at(text, start))?;

    let mut parsed = Parsed::default();
    parsed.stated.size = Some(size);
    let mut names = Vec::new();
    let (mut end_of_moves, mut past_names) = (None, false);
    let mut result = None;
    for (offset, line) in lines {
        let fail = |kind: ReadErrorKind, offset| kind.at(text, offset).in_move(parsed.moves.len());
        let human = HUMANS.iter().find_map(|it| line.strip_prefix(it));
        let human = human.filter(|name| name.is_empty() || name.starts_with(' '));
        if human.is_some() || !looks_like_move(line) {
            end_of_moves.get_or_insert((offset, line));
            if let Some((number, league)) = result_and_league(line) {
                (result, past_names) = (Some(number), true);
                if given.rule.is_none() {
                    parsed.expected_rule = league_rule(league);
                }
            }
            past_names |= line.parse::<i32>().is_ok() || names.len() == 2;
            names.extend((!past_names).then(|| printable(human.unwrap_or(line).trim())));
        } else if let Some((offset, broken)) = end_of_moves {
            // A move after other text means that the text was a damaged move, not the end of the
            // game.
            if parse_move(line, size).is_ok() {
                return Err(fail(ReadErrorKind::NotAMove(excerpt(broken)), offset));
            }
        } else {
            let point = parse_move(line, size).map_err(|kind| fail(kind, offset))?;
            parsed.moves.push(ParsedMove::at(Move::Place(point), offset));
        }
    }

    // A human has level 0. A game between two programs stops only when it is over.
    let levels = fields.next().and_then(|levels| levels.split_once(':'));
    let are_programs = levels.is_some_and(|(first, second)| first != "0" && second != "0");
    match result {
        Some(0) => parsed.ending = Some(Ending::Draw),
        Some(1 | 2) => parsed.unnamed_result = Some(UnnamedResult::Won),
        _ => parsed.unnamed_result = (are_programs && past_names).then_some(UnnamedResult::Over),
    }
    forfeit_on_a_taken_point(&mut parsed);

    // A human may have no name line. The header's last field is the seat that moved first.
    let first_is_human = levels.is_some_and(|(first, _)| first == "0");
    let seats = parsed.names.iter_mut().skip(usize::from(first_is_human && names.len() == 1));
    seats.zip(names).for_each(|(seat, name)| *seat = name);
    if fields.next() == Some("1") {
        parsed.names.reverse();
    }
    Ok(parsed)
}

/// Turns a last move on a taken point into a forfeit. A referee records such a move, and then ends
/// the game against its player.
fn forfeit_on_a_taken_point(parsed: &mut Parsed) {
    if let Some((last, earlier)) = parsed.moves.split_last()
        && parsed.unnamed_result.is_some()
        && earlier.iter().any(|it| it.played == last.played)
    {
        let number = parsed.moves.len();
        parsed.ending = Some(Ending::Forfeit(Side::BOTH[number % 2]));
        parsed.remarks.push(Remark::TakenPoint(number));
        parsed.moves.pop();
    }
}

/// Returns the psq text for a record whose moves are `points`.
pub(crate) fn write(record: &Record, points: &[Point]) -> String {
    let rules = record.game.rules();
    let names = record.names.each_ref().map(|name| printable(name).trim().to_owned());
    let mut lines = vec![format!("{MAGIC} {}x{}, 0:0, 0", rules.width(), rules.height())];
    for &point in points {
        let (column, row) = to_top_left(point, rules.height());
        lines.push(format!("{},{},0", column + 1, row + 1));
    }
    if names.iter().any(|name| !name.is_empty()) {
        let named = HUMANS.iter().zip(names).map(|(human, name)| format!("{human} {name}"));
        lines.extend(named.map(|line| line.trim_end().to_owned()));
    }
    lines.push("-1\r\n".to_owned());
    lines.join("\r\n")
}

/// Returns the text after the magic word, if the line is a header rather than a title that starts
/// with the same word.
fn header_fields(line: &str) -> Option<&str> {
    let (magic, fields) = line.split_at_checked(MAGIC.len())?;
    let is_title = fields.trim_start().starts_with(char::is_alphabetic) && !fields.contains(',');
    (magic.eq_ignore_ascii_case(MAGIC) && !is_title).then_some(fields)
}

/// Parses a line such as `1,Renju` into the result and the league's name. The result is 0 for a
/// draw, or else the winner's seat, which does not determine the colour.
fn result_and_league(line: &str) -> Option<(i32, &str)> {
    let [result, league] = fields(line).take(3).collect::<Vec<_>>()[..] else { return None };
    Some((result.parse().ok()?, league)).filter(|_| is_word(league))
}

fn is_word(field: &str) -> bool {
    field.len() > 2 && field.starts_with(char::is_alphabetic)
}

/// Returns whether a line looks like a move, even a damaged one. A result such as `1,Renju` does
/// not.
fn looks_like_move(line: &str) -> bool {
    let fields: Vec<&str> = fields(line).take(3).collect();
    let is_number = |field: &str| field.parse::<i64>().is_ok();
    match fields[..] {
        [_, league] if is_word(league) => false,
        [column, row] => is_number(column) || (is_number(row) && column.len() <= 2),
        [column, row, time] => is_number(column) || (is_number(row) && is_number(time)),
        _ => false,
    }
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';', '\t', '，']).map(str::trim)
}

/// Parses `column,row,time`, where the column and row count from 1 at the top left.
fn parse_move(line: &str, size: (usize, usize)) -> Result<Point, ReadErrorKind> {
    let mut numbers = fields(line).map(|field| field.parse::<i64>().ok());
    let (Some(Some(column)), Some(Some(row))) = (numbers.next(), numbers.next()) else {
        return Err(ReadErrorKind::NotAMove(excerpt(line)));
    };
    // More fields than a move has mean that a line break was lost.
    if fields(line).skip(3).any(|field| !field.is_empty()) {
        return Err(ReadErrorKind::NotAMove(excerpt(line)));
    }
    let from_zero = |number: i64| usize::try_from(number).ok()?.checked_sub(1);
    from_zero(column)
        .zip(from_zero(row))
        .and_then(|(column, row)| from_top_left(column, row, size))
        .ok_or_else(|| ReadErrorKind::OffBoard(excerpt(line)))
}
