//! What the properties on an SGF's main line mean.

use std::collections::BTreeMap;
use std::time::Duration;

use super::WIN;
use super::scan::{PropertyValue, find, main_line};
use crate::clock::{TimeControl, parse_seconds};
use crate::engine::{Move, Point, Rule, Side};
use crate::record::parsed::{Parsed, checked_size, from_top_left};
use crate::record::{Cause, Ending, Overrides, ReadError, Remark, excerpt};

const DEFAULT_SIZE: (usize, usize) = (15, 15);
/// The letters that a coordinate can be.
const LETTERS: usize = 26;

pub(in crate::record) fn read(
    text: &str,
    start: usize,
    given: Overrides,
) -> Result<Parsed, ReadError> {
    let mut found = Properties::default();
    let end = main_line(text, start, |name, value| {
        found.take(name, value).map_err(|cause| cause.at(text, value.offset))
    })?;
    // A bracket too many ends the tree early, and what follows must not pass for a footnote.
    let after = text[end..].trim_start_matches(|it: char| it.is_whitespace() || it == ')');
    if after.starts_with(";B[") || after.starts_with(";W[") {
        return Err(Cause::Unexpected(")".to_owned()).at(text, end - 1));
    }
    let mut parsed = found.into_parsed(text, given)?;
    let games = 1 + count_trees(&text[end..]);
    parsed.remarks.extend((games > 1).then_some(Remark::FirstOf(games)));
    Ok(parsed)
}

pub(in crate::record) fn root_property(text: &str, wanted: &str) -> Option<String> {
    let mut found = None;
    // Whatever is wrong with the file, the properties before the damage have been seen.
    let _ = main_line(text, find(text)?, |name, value| {
        if value.node == 0 && name == wanted {
            found.get_or_insert_with(|| value.text());
        }
        Ok(())
    });
    found
}

fn count_trees(mut text: &str) -> usize {
    let mut count = 0;
    while let Some(start) = find(text) {
        count += 1;
        text = main_line(text, start, |_, _| Ok(())).map_or("", |end| &text[end..]);
    }
    count
}

/// The properties that matter. Points wait for the size, which may come after them.
#[derive(Default)]
struct Properties<'a> {
    info: BTreeMap<String, PropertyValue<'a>>,
    /// By row from the top, then by column.
    setup: [[Option<Side>; LETTERS]; LETTERS],
    moves: Vec<(Side, PropertyValue<'a>)>,
    /// Each with the index of its node.
    times: Vec<(usize, Side, Duration)>,
}

impl<'a> Properties<'a> {
    fn take(&mut self, name: &str, value: PropertyValue<'a>) -> Result<(), Cause> {
        match name {
            "B" => self.moves.push((Side::X, value)),
            "W" => self.moves.push((Side::O, value)),
            _ if value.raw.trim().is_empty() => {}
            "BL" | "WL" => {
                let side = if name == "BL" { Side::X } else { Side::O };
                self.times.extend(parse_seconds(value.raw).map(|left| (value.node, side, left)));
            }
            "AB" => self.set_up(name, value, Some(Side::X))?,
            "AW" => self.set_up(name, value, Some(Side::O))?,
            "AE" => self.set_up(name, value, None)?,
            "SZ" | "RU" | WIN => {
                let earlier = self.info.insert(name.to_owned(), value);
                if earlier.is_some_and(|it| it.raw != value.raw) {
                    return Err(Cause::Contradiction(name.to_owned()));
                }
            }
            "PL" if self.moves.is_empty() => drop(self.info.insert(name.to_owned(), value)),
            _ if matches!(name, "PB" | "PW" | "DT" | "RE" | "TM" | "OT")
                || is_private(name, value) =>
            {
                self.info.entry(name.to_owned()).or_insert(value);
            }
            _ => {}
        }
        Ok(())
    }

    /// Fills or empties a point, or a rectangle given as `aa:cc`.
    fn set_up(
        &mut self,
        name: &str,
        value: PropertyValue,
        stone: Option<Side>,
    ) -> Result<(), Cause> {
        if self.moves.first().is_some_and(|(_, first)| first.node < value.node) {
            return Err(Cause::LateSetup);
        }
        let (from, to) = value.raw.split_once(':').unwrap_or((value.raw, value.raw));
        let bad = || Cause::BadValue(name.to_owned(), excerpt(value.raw));
        let (from, to) = coordinates(from).zip(coordinates(to)).ok_or_else(bad)?;
        for row in &mut self.setup[from.1.min(to.1)..=from.1.max(to.1)] {
            let cells = &mut row[from.0.min(to.0)..=from.0.max(to.0)];
            if stone.is_some_and(|side| cells.contains(&Some(side.opponent()))) {
                return Err(Cause::Contradiction(format!("{name}[{}]", excerpt(value.raw))));
            }
            cells.fill(stone);
        }
        Ok(())
    }

    fn into_parsed(mut self, text: &str, given: Overrides) -> Result<Parsed, ReadError> {
        let stated_size = self.parse("SZ", text, |size| {
            let stated = Overrides::parse_size(size).ok_or_else(|| Cause::NotASize(excerpt(size)));
            given
                .size
                .map_or_else(|| checked_size(stated.clone()?), |size| stated.clone().or(Ok(size)))
        })?;
        let size = given.size.or(stated_size).unwrap_or(DEFAULT_SIZE);
        let size = checked_size(size).map_err(Cause::nowhere)?;
        let rule =
            self.parse("RU", text, |name| given.rule.map_or_else(|| rule(name), |_| Ok(None)))?;
        let win = self.parse(WIN, text, |win| {
            win.parse().map_err(|_| Cause::BadValue(WIN.to_owned(), excerpt(win)))
        })?;
        let to_play = self.parse("PL", text, |colour| match &*colour.to_ascii_uppercase() {
            "B" | "1" => Ok(Side::X),
            "W" | "2" => Ok(Side::O),
            _ => Err(Cause::BadValue("PL".to_owned(), excerpt(colour))),
        })?;
        let rule = rule.flatten();
        let win = win.or((given.rule.or(rule) == Some(Rule::Renju)).then_some(5));

        let setup = self.stones(size)?;
        let crosses = setup.iter().filter(|(_, side)| *side == Side::X).count();
        let by_count = if 2 * crosses > setup.len() { Side::O } else { Side::X };
        let first = self.moves.first().map(|&(side, _)| side).or(to_play).unwrap_or(by_count);
        let mut plain = |name| self.info.remove(name).map(PropertyValue::text).unwrap_or_default();
        Ok(Parsed {
            stated: Overrides { size: Some(size), win, rule },
            setup,
            first: Some(first),
            names: [plain("PB"), plain("PW")],
            date: plain("DT"),
            ending: ending(&plain("RE")),
            clock: time_control(&plain("TM"), &plain("OT")),
            times: self.times_by_move(),
            moves: self.turns(text, size, stated_size.unwrap_or(size))?,
            extras: self.info.into_iter().map(|(name, value)| (name, value.text())).collect(),
            remarks: Vec::new(),
        })
    }

    fn parse<T>(
        &mut self,
        name: &str,
        text: &str,
        parse: impl Fn(&str) -> Result<T, Cause>,
    ) -> Result<Option<T>, ReadError> {
        let parsed =
            |value: PropertyValue| parse(&value.text()).map_err(|it| it.at(text, value.offset));
        self.info.remove(name).map(parsed).transpose()
    }

    fn times_by_move(&self) -> Vec<(usize, Side, Duration)> {
        let moves_up_to = |node| self.moves.partition_point(|(_, turn)| turn.node <= node);
        self.times.iter().map(|&(node, side, left)| (moves_up_to(node), side, left)).collect()
    }

    fn stones(&self, size: (usize, usize)) -> Result<Vec<(Point, Side)>, ReadError> {
        let mut stones = Vec::new();
        for (row, cells) in self.setup.iter().enumerate() {
            for (column, side) in cells.iter().enumerate() {
                let Some(side) = *side else { continue };
                let point = from_top_left(column, row, size)
                    .ok_or_else(|| Cause::OffBoard(super::write::letters(column, row)).nowhere())?;
                stones.push((point, side));
            }
        }
        Ok(stones)
    }

    fn turns(
        &self,
        text: &str,
        size: (usize, usize),
        written_for: (usize, usize),
    ) -> Result<Vec<(Move, usize)>, ReadError> {
        let turn = |index: usize, side: Side, raw: &str| match coordinates(raw) {
            _ if index > 0 && self.moves[index - 1].0 == side => Err(Cause::OutOfTurn(side)),
            None if raw.trim().is_empty() => Ok(Move::Pass),
            None => Err(Cause::NotAMove(excerpt(raw))),
            Some((19, 19)) if written_for.0.max(written_for.1) <= 19 => Ok(Move::Pass),
            Some((column, row)) => from_top_left(column, row, size)
                .map(Move::Place)
                .ok_or_else(|| Cause::OffBoard(excerpt(raw))),
        };
        let turns = self.moves.iter().enumerate().map(|(index, &(side, value))| {
            let turn = turn(index, side, value.raw);
            Ok((turn.map_err(|it| it.at(text, value.offset).in_move(index))?, value.offset))
        });
        turns.collect()
    }
}

fn is_private(name: &str, value: PropertyValue) -> bool {
    value.node == 0 && name.len() == 2 && name.starts_with('X')
}

/// The column and the row from the top.
fn coordinates(letters: &str) -> Option<(usize, usize)> {
    let index = |letter: u8| {
        letter.is_ascii_alphabetic().then(|| usize::from(letter.to_ascii_lowercase() - b'a'))
    };
    match *letters.trim().as_bytes() {
        [column, row] => index(column).zip(index(row)),
        _ => None,
    }
}

fn rule(name: &str) -> Result<Option<Rule>, Cause> {
    let word: String = name.to_lowercase().replace([' ', '-', '_'], "");
    match word.trim_end_matches("rules").trim_end_matches("rule") {
        "0" | "free" | "freestyle" | "freestylegomoku" | "无禁手" => Ok(Some(Rule::Freestyle)),
        "1" | "exact" | "standard" | "standardgomoku" => Ok(Some(Rule::Exact)),
        "4" | "5" | "renju" | "rif" | "yamaguchi" | "soosyrv" | "soosyrv8" | "taraguchi"
        | "taraguchi10" | "有禁手" | "连珠" => Ok(Some(Rule::Renju)),
        // Go editors fill in a way of scoring, which says nothing about this game.
        "gomoku" | "japanese" | "chinese" | "korean" | "aga" | "goe" | "nz" => Ok(None),
        "8" | "9" => Err(Cause::UnknownRule("caro".to_owned())),
        _ => Err(Cause::UnknownRule(excerpt(name))),
    }
}

/// `OT` is free text. Of its usual forms only Fischer's, `3 fischer` or `Fischer 3`, is a clock of ours.
fn time_control(main: &str, overtime: &str) -> Option<TimeControl> {
    let increment = match overtime.to_ascii_lowercase().split_once("fischer") {
        Some((before, after)) => parse_seconds(before).or_else(|| parse_seconds(after))?,
        None if overtime.is_empty() => Duration::ZERO,
        None => return None,
    };
    TimeControl::new(parse_seconds(main)?, increment)
}

fn ending(result: &str) -> Option<Ending> {
    let result = result.to_ascii_uppercase();
    let (winner, reason) = match result.split_once('+') {
        Some(("B", reason)) => (Side::X, reason),
        Some(("W", reason)) => (Side::O, reason),
        _ => return matches!(&*result, "0" | "DRAW").then_some(Ending::Draw),
    };
    Some(match reason {
        "R" | "RESIGN" => Ending::Resignation(winner),
        "T" | "TIME" => Ending::Time(winner),
        "F" | "FORFEIT" => Ending::Forfeit(winner),
        _ => Ending::Win(winner),
    })
}
