//! Piskvork's format: a header, a line for each move, the names and an error code. Gomocup adds the
//! result and the league.

use super::parsed::{Parsed, ParsedMove, Verdict, checked_size, from_top_left, lines, to_top_left};
use super::rule_names::rule;
use super::{Ending, Flaw, Overrides, ReadError, Record, Remark, excerpt, printable};
use crate::engine::{Move, Point, Rule, Side};

const MAGIC: &str = "Piskvorky";
/// What Piskvork calls the person in each seat. It takes a name line that starts otherwise for a
/// program to run, whatever the header says.
const PEOPLE: [&str; 2] = ["homo-1", "homo-2"];

/// The offset of the first header.
pub(super) fn find(text: &str) -> Option<usize> {
    headers(text).next()
}

/// The offset of each header after the first.
pub(super) fn starts(text: &str) -> Vec<usize> {
    headers(text).skip(1).collect()
}

fn headers(text: &str) -> impl Iterator<Item = usize> {
    lines(text).filter(|(_, line)| header_fields(line).is_some()).map(|(offset, _)| offset)
}

pub(super) fn read(text: &str, given: Overrides) -> Result<Parsed, ReadError> {
    let start = find(text).unwrap_or_default();
    let mut lines = lines(text).skip_while(|&(offset, _)| offset < start);
    let header = lines.next().and_then(|(_, line)| header_fields(line)).unwrap_or_default();
    let mut fields = header.split([',', ';']).map(str::trim);
    let size = fields.next().unwrap_or_default();
    let stated =
        Overrides::parse_size(size).ok_or_else(|| Flaw::NotASize(excerpt(size)).at(text, start))?;
    let size = checked_size(given.size.unwrap_or(stated)).map_err(|it| it.at(text, start))?;

    let mut parsed = Parsed::default();
    parsed.stated.size = Some(size);
    let mut names = Vec::new();
    let (mut end_of_moves, mut past_names) = (None, false);
    let mut result = None;
    for (offset, line) in lines {
        let fail = |flaw: Flaw, offset| flaw.at(text, offset).in_move(parsed.moves.len());
        let person = PEOPLE.iter().find_map(|it| line.strip_prefix(it));
        let person = person.filter(|name| name.is_empty() || name.starts_with(' '));
        if person.is_some() || !is_meant_as_move(line) {
            end_of_moves.get_or_insert((offset, line));
            if let Some((number, league)) = result_and_league(line) {
                (result, past_names) = (Some(number), true);
                if given.rule.is_none() {
                    parsed.league = league_rule(league).map_err(|flaw| flaw.at(text, offset))?;
                }
            }
            past_names |= line.parse::<i32>().is_ok() || names.len() == 2;
            names.extend((!past_names).then(|| printable(person.unwrap_or(line).trim())));
        } else if let Some((offset, broken)) = end_of_moves {
            // Moves after other text mean that the text is a damaged move, not the end of the game.
            if parse_move(line, size).is_ok() {
                return Err(fail(Flaw::NotAMove(excerpt(broken)), offset));
            }
        } else {
            let point = parse_move(line, size).map_err(|flaw| fail(flaw, offset))?;
            parsed.moves.push(ParsedMove::at(Move::Place(point), offset));
        }
    }

    // A person has the level 0. Between two programs, play stops only when the game is over.
    let levels = fields.next().and_then(|levels| levels.split_once(':'));
    let are_programs = levels.is_some_and(|(first, second)| first != "0" && second != "0");
    match result {
        Some(0) => parsed.ending = Some(Ending::Draw),
        Some(1 | 2) => parsed.verdict = Some(Verdict::Won),
        _ => parsed.verdict = (are_programs && past_names).then_some(Verdict::Over),
    }
    forfeit_on_a_taken_point(&mut parsed);

    // A person may lack a name line, and the header's last field is the seat that began.
    let first_is_person = levels.is_some_and(|(first, _)| first == "0");
    let seats = parsed.names.iter_mut().skip(usize::from(first_is_person && names.len() == 1));
    seats.zip(names).for_each(|(seat, name)| *seat = name);
    if fields.next() == Some("1") {
        parsed.names.reverse();
    }
    Ok(parsed)
}

/// A referee writes a move on a taken point down, and ends the game against its player.
fn forfeit_on_a_taken_point(parsed: &mut Parsed) {
    if let Some((last, earlier)) = parsed.moves.split_last()
        && parsed.verdict.is_some()
        && earlier.iter().any(|it| it.played == last.played)
    {
        let number = parsed.moves.len();
        parsed.ending = Some(Ending::Forfeit(Side::BOTH[number % 2]));
        parsed.remarks.push(Remark::TakenPoint(number));
        parsed.moves.pop();
    }
}

pub(super) fn write(record: &Record, points: &[Point]) -> String {
    let rules = record.game.rules();
    let names = record.names.each_ref().map(|name| printable(name).trim().to_owned());
    let mut lines = vec![format!("{MAGIC} {}x{}, 0:0, 0", rules.width(), rules.height())];
    for &point in points {
        let (column, row) = to_top_left(point, rules.height());
        lines.push(format!("{},{},0", column + 1, row + 1));
    }
    if names.iter().any(|name| !name.is_empty()) {
        let named = PEOPLE.iter().zip(names).map(|(person, name)| format!("{person} {name}"));
        lines.extend(named.map(|line| line.trim_end().to_owned()));
    }
    lines.push("-1\r\n".to_owned());
    lines.join("\r\n")
}

/// What follows the magic word, if the line is a header and not a title that starts the same way.
fn header_fields(line: &str) -> Option<&str> {
    let (magic, fields) = line.split_at_checked(MAGIC.len())?;
    let is_title = fields.trim_start().starts_with(char::is_alphabetic) && !fields.contains(',');
    (magic.eq_ignore_ascii_case(MAGIC) && !is_title).then_some(fields)
}

/// Reads a line such as `1,Renju`. The result is 0 for a draw, and otherwise the winner's seat, which
/// does not tell its colour.
fn result_and_league(line: &str) -> Option<(i32, &str)> {
    let [result, league] = fields(line).take(3).collect::<Vec<_>>()[..] else { return None };
    Some((result.parse().ok()?, league)).filter(|_| is_word(league))
}

/// Organisers name leagues freely, so only caro is known to be a rule that we lack.
fn league_rule(league: &str) -> Result<Option<Rule>, Flaw> {
    let is_caro = league.to_lowercase().starts_with("caro");
    rule(league).or_else(|unknown| if is_caro { Err(unknown) } else { Ok(None) })
}

fn is_word(field: &str) -> bool {
    field.len() > 2 && field.starts_with(char::is_alphabetic)
}

/// Whether a line is numbers, or starts as a move does, and is not a result such as `1,Renju`.
fn is_meant_as_move(line: &str) -> bool {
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

fn parse_move(line: &str, size: (usize, usize)) -> Result<Point, Flaw> {
    let mut numbers = fields(line).map(|field| field.parse::<i64>().ok());
    let (Some(Some(column)), Some(Some(row))) = (numbers.next(), numbers.next()) else {
        return Err(Flaw::NotAMove(excerpt(line)));
    };
    // More fields than a move has mean that a line break was lost.
    if fields(line).skip(3).any(|field| !field.is_empty()) {
        return Err(Flaw::NotAMove(excerpt(line)));
    }
    let from_zero = |number: i64| usize::try_from(number).ok()?.checked_sub(1);
    from_zero(column)
        .zip(from_zero(row))
        .and_then(|(column, row)| from_top_left(column, row, size))
        .ok_or_else(|| Flaw::OffBoard(excerpt(line)))
}
