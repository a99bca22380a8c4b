//! Interprets the properties on an SGF's main line.

use std::collections::{BTreeMap, BTreeSet};

use super::go::GoEvidence;
use super::scan::{PropertyValue, Scanned, Token, quoted, scan};
use super::start::{find, find_move};
use super::tree;
use super::values::{
    self, Layout, WIN, coordinates, ending, letters, property, rectangle, time_control,
};
use crate::engine::tree::Property;
use crate::engine::{Point, Side};
use crate::record::common::coordinates::checked_size;
use crate::record::common::decode::Text;
use crate::record::common::parsed::{Parsed, ParsedMove, side_by_count};
use crate::record::common::rule_names::{OPENING_MOVES, has_opening, parse_rule, sgf_name};
use crate::record::model::{
    Format, IMPOSED, Overrides, ReadError, ReadErrorKind, Reading, Record, Remark, excerpt,
};

const DEFAULT_SIZE: (usize, usize) = (15, 15);
/// The number of letters that a coordinate can use.
const LETTERS: usize = 26;

/// Reads one game: first its main line, and then the whole tree if it has variations or notes.
pub(crate) fn read(file: Text, given: Overrides) -> Result<Reading, ReadError> {
    let text = file.text;
    let start = find(text).ok_or(ReadErrorKind::NoGame.without_location())?;
    let mut found = Properties::default();
    let scanned = scan(file, start, |token| {
        // Parentheses with no node in them are stray text.
        let is_stray = matches!(token, Token::Close { is_empty: true });
        found.has_setup_in_variation |= std::mem::take(&mut found.may_lack_setup) && !is_stray;
        match token {
            Token::Value(name, value) if value.is_on_main_line => {
                found.take(name, value).map_err(|kind| match kind {
                    ReadErrorKind::NotAMove(_) => {
                        kind.at(text, value.offset).in_move(found.moves.len())
                    }
                    _ => kind.at(text, value.offset),
                })?
            }
            Token::Value(..) => found.needs_tree = true,
            Token::Open => {
                found.depth += 1;
                found.needs_tree |= found.has_closed;
                found.may_lack_setup = Some(found.depth) <= found.setup_depth;
            }
            Token::Close { is_empty } => {
                found.depth -= 1;
                found.has_closed |= !is_empty;
            }
        }
        Ok(())
    })?;
    // An extra `)` ends the tree early. The moves after it must not be ignored as trailing text.
    let after = text[scanned.end..].trim_start_matches(|it: char| it.is_whitespace() || it == ')');
    if after.starts_with(";B[") || after.starts_with(";W[") {
        return Err(ReadErrorKind::Unexpected(")".to_owned()).at(text, scanned.end - 1));
    }

    let original =
        ["RU", "RE", "TM", "OT"].map(|name| property(name, &found.info.get(name)?.text()));
    let is_imposed = found.info.get("RU").is_some_and(|name| has_opening(name.raw));
    let go = std::mem::take(&mut found.go);
    let (needs_tree, has_setup_in_variation) = (found.needs_tree, found.has_setup_in_variation);
    let (mut parsed, layout) = found.into_parsed(text, given)?;
    if is_imposed {
        parsed.extras.entry(IMPOSED.to_owned()).or_insert(OPENING_MOVES.to_string());
    }
    parsed.remarks.extend(syntax_remarks(text, start, &scanned));
    let reading = parsed.replay(text, given, Format::Sgf);
    if given.rule.is_none() && go.is_go(reading.as_ref().ok().map(|it| &it.record.game)) {
        return Err(ReadErrorKind::Go.at(text, start));
    }
    let mut reading = reading?;
    let record = &reading.record;
    let root =
        Vec::from_iter(original.into_iter().flatten().filter(|it| must_be_preserved(it, record)));
    if needs_tree || has_setup_in_variation || !root.is_empty() {
        let known = tree::MainLine { record, layout, has_setup_in_variation };
        let tree = tree::read(file, start, known, root)?;
        reading.annotate(tree)?;
    }
    Ok(reading)
}

/// Returns whether a rule, result or time property differs from what would be written for the
/// record, and so must be preserved.
fn must_be_preserved(property: &Property, record: &Record) -> bool {
    match &*property.name {
        "RU" => property.escaped != sgf_name(record.game.rules().rule()),
        "RE" => property.escaped != values::result(record.finish()),
        _ => record.clock.is_none(),
    }
}

/// Returns the remarks about the game's syntax: repairs, a missing `)` and stray moves.
fn syntax_remarks(text: &str, start: usize, scanned: &Scanned) -> impl Iterator<Item = Remark> {
    let below = &text[scanned.end..];
    let stray_move = find_move(&text[..start])
        .or(scanned.stray_move)
        .or_else(|| find_move(below).map(|offset| scanned.end + offset));
    let remarks = [
        scanned.mended.map(|offset| Remark::Mended(quoted(text, offset))),
        (!scanned.is_closed).then_some(Remark::Unclosed),
        stray_move.map(|offset| Remark::StrayMove(quoted(text, offset))),
    ];
    remarks.into_iter().flatten()
}

/// Returns the first value of a property of the root node, even in a damaged file.
pub(crate) fn root_property(file: Text, wanted: &str) -> Option<String> {
    let mut found = None;
    // Ignore errors: the properties before the damage have already been visited.
    let _ = scan(file, find(file.text)?, |token| {
        if let Token::Value(name, value) = token
            && (value.node, name) == (0, wanted)
        {
            found.get_or_insert_with(|| value.text());
        }
        Ok(())
    });
    found
}

/// A move as the file writes it. The type is small because a file may hold millions.
#[derive(Clone, Copy)]
struct RawMove {
    side: Side,
    /// The column and the row from the top, or `None` for an empty value, which is a pass.
    place: Option<(u8, u8)>,
    offset: u32,
}

/// The state of reading the main line. Coordinates become points only at the end, because the
/// board's size may come after them.
#[derive(Default)]
struct Properties<'a> {
    /// The properties that describe the game as a whole, by name.
    info: BTreeMap<String, PropertyValue<'a>>,
    /// The set-up stones, indexed by row from the top and then by column.
    setup: [[Option<Side>; LETTERS]; LETTERS],
    moves: Vec<RawMove>,
    first_move_node: Option<usize>,
    /// The private properties that are repeated, empty or multi-line, and so must stay in the tree.
    complex_private: BTreeSet<String>,
    /// The number of open parentheses.
    depth: isize,
    /// The value of `depth` at the main line's last set-up stone, or `None` if it has none yet.
    setup_depth: Option<isize>,
    /// Whether the main line has ended.
    has_closed: bool,
    /// Whether the last token was a `(` that branches off before the main line's last set-up stone.
    /// It counts as a variation unless the parentheses turn out to be empty.
    may_lack_setup: bool,
    /// Whether any variation branches off before the main line's last set-up stone, and so does not
    /// share the main line's starting position.
    has_setup_in_variation: bool,
    /// Whether the file has content that only a game tree can hold.
    needs_tree: bool,
    go: GoEvidence,
}

impl<'a> Properties<'a> {
    /// Records one property value of the main line.
    fn take(&mut self, name: &str, value: PropertyValue<'a>) -> Result<(), ReadErrorKind> {
        self.needs_tree |= !matches!(name, "B" | "W" | "AB" | "AW" | "AE")
            && !tree::is_stored_in_record(name, !self.moves.is_empty())
            && !is_private(name, value);
        if value.node == 0 {
            self.go.take(name, value.raw);
        }
        match name {
            "B" => self.play(Side::X, value)?,
            "W" => self.play(Side::O, value)?,
            _ if is_private(name, value) => {
                let is_repeated = self.info.insert(name.to_owned(), value).is_some();
                if is_repeated || value.raw.contains('\n') || value.raw.trim().is_empty() {
                    self.complex_private.insert(name.to_owned());
                    self.needs_tree = true;
                }
            }
            _ if value.raw.trim().is_empty() => {}
            "AB" => self.set_up(name, value, Some(Side::X))?,
            "AW" => self.set_up(name, value, Some(Side::O))?,
            "AE" => self.set_up(name, value, None)?,
            "SZ" | "RU" | WIN => {
                let earlier = self.info.insert(name.to_owned(), value);
                if earlier.is_some_and(|it| it.raw != value.raw) {
                    return Err(ReadErrorKind::Contradiction(name.to_owned()));
                }
            }
            "PL" if self.moves.is_empty() => drop(self.info.insert(name.to_owned(), value)),
            "PB" | "PW" | "DT" | "RE" | "TM" | "OT" => {
                self.info.entry(name.to_owned()).or_insert(value);
            }
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, side: Side, value: PropertyValue) -> Result<(), ReadErrorKind> {
        let place = coordinates(value.raw).map(|(column, row)| (column as u8, row as u8));
        if place.is_none() && !value.raw.trim().is_empty() {
            return Err(ReadErrorKind::NotAMove(excerpt(value.raw)));
        }
        self.moves.push(RawMove { side, place, offset: value.offset as u32 });
        self.first_move_node.get_or_insert(value.node);
        Ok(())
    }

    /// Places or removes set-up stones on a point, or on a rectangle given as `aa:cc`.
    fn set_up(
        &mut self,
        name: &str,
        value: PropertyValue,
        stone: Option<Side>,
    ) -> Result<(), ReadErrorKind> {
        if self.first_move_node.is_some_and(|first| first < value.node) {
            return Err(ReadErrorKind::LateSetup);
        }
        self.setup_depth = Some(self.depth);
        let bad = || ReadErrorKind::BadValue(name.to_owned(), excerpt(value.raw));
        let [from, to] = rectangle(value.raw).ok_or_else(bad)?;
        for row in &mut self.setup[from.1..=to.1] {
            let cells = &mut row[from.0..=to.0];
            if stone.is_some_and(|side| cells.contains(&Some(side.opponent()))) {
                return Err(ReadErrorKind::Contradiction(format!(
                    "{name}[{}]",
                    excerpt(value.raw)
                )));
            }
            cells.fill(stone);
        }
        Ok(())
    }

    /// Interprets the collected properties, now that the board's size can be known.
    fn into_parsed(mut self, text: &str, given: Overrides) -> Result<(Parsed, Layout), ReadError> {
        let stated_size = self.parse("SZ", text, |size| {
            let stated =
                Overrides::parse_size(size).ok_or_else(|| ReadErrorKind::NotASize(excerpt(size)));
            given
                .size
                .map_or_else(|| checked_size(stated.clone()?), |size| stated.clone().or(Ok(size)))
        })?;
        let size = given.size.or(stated_size).unwrap_or(DEFAULT_SIZE);
        let size = checked_size(size).map_err(ReadErrorKind::without_location)?;
        let rule = self
            .parse("RU", text, |name| given.rule.map_or_else(|| parse_rule(name), |_| Ok(None)))?;
        let win = self.parse(WIN, text, |win| {
            win.parse().map_err(|_| ReadErrorKind::BadValue(WIN.to_owned(), excerpt(win)))
        })?;
        let colour = self.info.remove("PL").map(PropertyValue::text);
        let to_play = colour.as_ref().and_then(|colour| match &*colour.to_ascii_uppercase() {
            "B" | "1" | "BLACK" => Some(Side::X),
            "W" | "2" | "WHITE" => Some(Side::O),
            _ => None,
        });
        let ignored = colour.filter(|_| to_play.is_none());

        let written_for = stated_size.unwrap_or(size);
        let layout = Layout { size, has_old_pass: written_for.0.max(written_for.1) <= 19 };
        self.info.retain(|name, _| !self.complex_private.contains(name));
        let setup = self.stones(layout)?;
        let first =
            self.moves.first().map(|turn| turn.side).or(to_play).unwrap_or(side_by_count(&setup));
        let mut plain = |name| self.info.remove(name).map(PropertyValue::text).unwrap_or_default();
        let result = plain("RE");
        let mut parsed = Parsed {
            stated: Overrides {
                size: Some(size),
                win,
                rule: rule.flatten(),
                ..Overrides::default()
            },
            setup,
            first: Some(first),
            names: [plain("PB"), plain("PW")],
            date: plain("DT"),
            ending: ending(&result),
            clock: time_control(&plain("TM"), &plain("OT")),
            moves: turns(self.moves, text, layout)?,
            extras: self.info.into_iter().map(|(name, value)| (name, value.text())).collect(),
            ..Parsed::default()
        };
        parsed.remarks.extend(ignored.map(|it| Remark::Ignored(format!("PL[{}]", excerpt(&it)))));
        parsed.remark_if_result_unknown(&result);
        Ok((parsed, layout))
    }

    /// Removes a property from `info` and parses it. Returns `Ok(None)` if the file lacks it.
    fn parse<T>(
        &mut self,
        name: &str,
        text: &str,
        parse: impl Fn(&str) -> Result<T, ReadErrorKind>,
    ) -> Result<Option<T>, ReadError> {
        let parsed =
            |value: PropertyValue| parse(&value.text()).map_err(|it| it.at(text, value.offset));
        self.info.remove(name).map(parsed).transpose()
    }

    fn stones(&self, layout: Layout) -> Result<Vec<(Point, Side)>, ReadError> {
        let mut stones = Vec::new();
        for (row, cells) in self.setup.iter().enumerate() {
            for (column, side) in cells.iter().enumerate() {
                let Some(side) = *side else { continue };
                let point = layout.point((column, row)).ok_or_else(|| {
                    ReadErrorKind::OffBoard(letters(column, row)).without_location()
                })?;
                stones.push((point, side));
            }
        }
        Ok(stones)
    }
}

/// Converts the raw moves to moves on the board, and checks that the sides alternate.
fn turns(moves: Vec<RawMove>, text: &str, layout: Layout) -> Result<Vec<ParsedMove>, ReadError> {
    let mut last_side = None;
    let mut turn = |written: RawMove| {
        if last_side.replace(written.side) == Some(written.side) {
            return Err(ReadErrorKind::OutOfTurn(written.side));
        }
        let place = written.place.map(|it| (it.0.into(), it.1.into()));
        let (column, row) = place.unwrap_or_default();
        layout.turn(place).ok_or_else(|| ReadErrorKind::OffBoard(letters(column, row)))
    };
    let turns = moves.into_iter().enumerate().map(|(index, written)| {
        let offset = written.offset as usize;
        Ok(ParsedMove::at(turn(written).map_err(|it| it.at(text, offset).in_move(index))?, offset))
    });
    turns.collect()
}

/// Returns whether a value belongs in `Record::extras`: a root property with a two-letter name that
/// starts with `X`, other than `XK`.
fn is_private(name: &str, value: PropertyValue) -> bool {
    value.node == 0 && name.len() == 2 && name.starts_with('X') && name != WIN
}
