//! PlayOK's format: tags as in chess's PGN, then numbered turns that include the choice of colour.

use std::time::Duration;

use super::sgf::property;
use crate::engine::clock::{TimeControl, parse_seconds};
use crate::engine::opening::{Choice, OpeningRule};
use crate::engine::{Rule, Side};
use crate::record::common::coordinates::checked_size;
use crate::record::common::lines::lines;
use crate::record::common::list;
use crate::record::common::parsed::{Parsed, ParsedMove};
use crate::record::model::{
    Ending, IMPOSED, ReadError, ReadErrorKind, Remark, START, excerpt, printable,
};

/// The first number of the `GameType` tag when the game is gomoku.
const GOMOKU: &str = "61";
/// The `GameType` to assume for a game without tags: gomoku on 15x15.
const USUAL_GAME: &str = "61,15";
/// The tags that map directly to SGF properties, each with its property. The players' tags are
/// handled separately.
const PROPERTIES: [(&str, &str); 3] = [("event", "EV"), ("site", "PC"), ("round", "RO")];

/// Returns the offset of the first tag.
pub(crate) fn find(text: &str) -> Option<usize> {
    lines(text).find(|(_, line)| tag(line).is_some()).map(|(offset, _)| offset)
}

/// Returns whether a line starts a game's turns and includes a choice of colour. This identifies
/// turns that were copied without their tags.
pub(crate) fn starts_turns(line: &str) -> bool {
    line.starts_with("1.")
        && line.split_whitespace().skip(4).any(|word| chosen(word).is_some())
        && !line.contains('#')
}

/// Parses a choice of colour.
fn chosen(word: &str) -> Option<Side> {
    let colours = [("black", Side::X), ("white", Side::O)];
    colours.into_iter().find(|colour| colour.0.eq_ignore_ascii_case(word)).map(|colour| colour.1)
}

/// Returns the steps of Swap2, in the form that a record stores, for these moves followed by the
/// choice of `chosen`. Returns `None` unless there are three or five moves.
fn swap2(moves: &[ParsedMove], chosen: Side) -> Option<String> {
    let stones = |moves: &[ParsedMove]| list::join(moves.iter().map(|turn| turn.played));
    let (steps, held) = match moves.split_at_checked(3)? {
        (first, []) => (stones(first), Side::O),
        (first, more @ [_, _]) => {
            (list::join([&stones(first), Choice::Add.name(), &stones(more)]), Side::X)
        }
        _ => return None,
    };
    Some(list::join([OpeningRule::Swap2.name(), &steps, Choice::taking(chosen, held).name()]))
}

/// Returns the offset of each game after the first. A game starts at a tag that follows moves, or
/// that repeats the previous game's first tag.
pub(crate) fn starts(text: &str) -> Vec<usize> {
    let (mut starts, mut first, mut has_moves) = (Vec::new(), None, false);
    for (offset, line) in lines(text) {
        match tag(line) {
            Some((name, _)) if has_moves || first == Some(name) => {
                starts.push(offset);
                (first, has_moves) = (Some(name), false);
            }
            Some((name, _)) => drop(first.get_or_insert(name)),
            // A damaged tag does not count as moves.
            None => has_moves |= first.is_some() && !line.starts_with('['),
        }
    }
    starts
}

/// Parses a tag such as `[Site "PlayOK"]` into its name and value.
fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) =
        line.strip_prefix('[')?.strip_suffix(']')?.split_once(char::is_whitespace)?;
    let value = value.trim().strip_prefix(['"', '“'])?.strip_suffix(['"', '”'])?;
    name.bytes().all(|byte| byte.is_ascii_alphanumeric()).then_some((name, value))
}

/// Parses text that is known to come from PlayOK, and so needs neither tags nor a choice of colour.
pub(crate) fn read_copied(text: &str) -> Result<Parsed, ReadError> {
    match find(text) {
        Some(_) => read(text),
        None => read(&format!("[GameType \"{USUAL_GAME}\"]\n{text}")),
    }
}

/// Parses one game.
pub(crate) fn read(text: &str) -> Result<Parsed, ReadError> {
    let (mut turns, mut tags) = (TurnParser::default(), Vec::new());
    for (offset, line) in lines(text) {
        match tag(line) {
            Some((name, value)) => tags.push((name, value.trim(), offset)),
            None if turns.result.is_some() => turns.skip(line),
            None if tags.is_empty() && turns.words == 0 && !starts_turns(line) => turns.skip(line),
            None if line.starts_with('[') => {
                return Err(ReadErrorKind::Unexpected(excerpt(line)).at(text, offset));
            }
            None => turns
                .take_line(line, offset)
                .map_err(|kind| kind.at(text, offset).in_move(turns.parsed.moves.len()))?,
        }
    }
    let TurnParser { mut parsed, chosen: by_choice, by_turns, result, .. } = turns;
    if tags.is_empty() {
        tags.push(("GameType", USUAL_GAME, 0));
    }
    let mut take = |wanted: &str| {
        let (_, value, offset) =
            tags.remove(tags.iter().position(|it| it.0.eq_ignore_ascii_case(wanted))?);
        let value = printable(&value.replace("\\\"", "\"").replace("\\\\", "\\"));
        Some((value, offset)).filter(|(value, _)| !matches!(&**value, "" | "?" | "-"))
    };
    if let Some((game_type, offset)) = take("gametype") {
        parsed.stated.size = Some(size(&game_type).map_err(|kind| kind.at(text, offset))?);
        parsed.expected_rule = Some(Rule::Exact);
    }
    let mut value = |name: &str| take(name).map(|(value, _)| value).unwrap_or_default();
    // The tags and the result refer to seats, not colours, and the second seat may have taken
    // Black.
    let is_swapped = by_choice.unwrap_or(by_turns) == 1;
    let mut by_colour = |names: [&str; 2]| {
        let [first, second] = names.map(&mut value);
        if is_swapped { [second, first] } else { [first, second] }
    };
    parsed.names = by_colour(["black", "white"]);
    let ratings = by_colour(["blackelo", "whiteelo"]);
    parsed
        .info
        .extend(["BR", "WR"].iter().zip(ratings).filter_map(|(name, it)| property(name, &it)));
    parsed
        .info
        .extend(PROPERTIES.into_iter().filter_map(|(tag, name)| property(name, &value(tag))));
    parsed.date = value("date").replace('.', "-").trim_end_matches(['-', '?']).to_owned();
    let stated = list::result(&value("result"));
    parsed.ending = match result.flatten().or(stated.flatten()) {
        Some(Ending::Win(seat)) if is_swapped => Some(Ending::Win(seat.opponent())),
        ending => ending,
    };
    if result.is_none() && stated.is_some() {
        let line = text.trim_end().lines().count();
        parsed.remarks.push(Remark::NoResult(line));
    }
    let control = value("timecontrol");
    parsed.clock = clock(&control);
    let unknown = tags.iter().map(|(name, value, _)| (*name, *value));
    let unknown = unknown.chain(parsed.clock.is_none().then_some(("TimeControl", &*control)));
    let unknown =
        unknown.filter(|it| !it.1.is_empty()).map(|(name, value)| format!("{name}: {value}"));
    parsed.info.extend(property("GC", &Vec::from_iter(unknown).join("; ")));
    Ok(parsed)
}

/// Parses the board size from a `GameType` such as `61,15`.
fn size(game_type: &str) -> Result<(usize, usize), ReadErrorKind> {
    let mut fields = game_type.split([',', ';']).map(str::trim);
    if fields.next() != Some(GOMOKU) {
        return Err(ReadErrorKind::BadValue("GameType".to_owned(), excerpt(game_type)));
    }
    let side = fields
        .next()
        .unwrap_or("15")
        .parse()
        .map_err(|_| ReadErrorKind::NotASize(excerpt(game_type)))?;
    checked_size((side, side))
}

/// Parses a time control in seconds, such as `420` or `300+5`.
fn clock(control: &str) -> Option<TimeControl> {
    match control.split_once('+') {
        Some((main, more)) => TimeControl::new(parse_seconds(main)?, parse_seconds(more)?),
        None => TimeControl::new(parse_seconds(control)?, Duration::ZERO),
    }
}

/// The state of parsing the move text, whose words alternate between seats 0 and 1.
#[derive(Default)]
struct TurnParser {
    parsed: Parsed,
    /// The number of moves, choices and skipped turns read so far.
    words: usize,
    /// The seat that plays X, according to either player's choice of colour.
    chosen: Option<usize>,
    /// The seat that plays X, according to who placed the last stone.
    by_turns: usize,
    /// The result, once it has been read. Its winner is a seat: X means seat 0.
    result: Option<Option<Ending>>,
    is_in_comment: bool,
    has_skipped: bool,
}

impl TurnParser {
    /// Skips text that is not part of the game. Only the first such text gets a remark.
    fn skip(&mut self, line: &str) {
        if !std::mem::replace(&mut self.has_skipped, true) {
            self.parsed.remarks.push(Remark::Skipped(excerpt(line)));
        }
    }

    /// Reads a line of turns and `{comments}`. A comment may span lines.
    fn take_line(&mut self, mut line: &str, offset: usize) -> Result<(), ReadErrorKind> {
        loop {
            let (part, rest) = line.split_once(if self.is_in_comment { '}' } else { '{' }).unzip();
            let part = part.unwrap_or(line);
            if self.is_in_comment {
                self.parsed.comments.push((self.parsed.moves.len(), printable(part.trim())));
            } else {
                let part = list::narrow(part);
                let mut words = part.split(|it: char| it.is_whitespace() || ",;".contains(it));
                words.try_for_each(|word| self.take_word(word, offset))?;
            }
            let Some(rest) = rest else { return Ok(()) };
            (line, self.is_in_comment) = (rest, !self.is_in_comment);
        }
    }

    fn take_word(&mut self, word: &str, offset: usize) -> Result<(), ReadErrorKind> {
        let word = match word.split_once('.') {
            Some((number, rest)) if let Ok(number @ 1..) = number.parse::<u32>() => {
                // Some files number every move rather than every pair. `2...` precedes the second
                // move of a pair.
                let before = number as usize - 1;
                let places = [2 * before + usize::from(rest.starts_with('.')), before];
                if self.result.is_none() && !places.contains(&self.words) {
                    return Err(ReadErrorKind::TurnOutOfPlace(number as usize));
                }
                rest.trim_start_matches('.')
            }
            _ => word,
        };
        let (seat, word) = (self.words % 2, word.trim_end_matches(['!', '?']));
        if word.is_empty() {
            return Ok(());
        } else if self.result.is_some() {
            self.skip(word);
        } else if let Some(result) = list::result(word) {
            self.result = Some(result);
        } else if let Some(side) = chosen(word) {
            self.chosen = Some((seat + side.index()) % 2);
            self.parsed.extras.insert(IMPOSED.to_owned(), self.parsed.moves.len().to_string());
            self.parsed.extras.extend(swap2(&self.parsed.moves, side).map(|it| (START.into(), it)));
        } else if !matches!(word, "--" | "–" | "—") {
            let moves = list::parse(word).ok().filter(|moves| !moves.is_empty());
            for turn in moves.ok_or_else(|| ReadErrorKind::NotAMove(excerpt(word)))? {
                self.by_turns = (self.words + self.parsed.moves.len()) % 2;
                self.parsed.moves.push(ParsedMove::at(turn, offset));
                self.words += 1;
            }
            return Ok(());
        }
        self.words += 1;
        Ok(())
    }
}
