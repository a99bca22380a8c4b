//! The XML database of renju.net: tables of rules, players and tournaments, and games that refer to
//! those tables by id.

use std::collections::HashMap;
use std::io::{self, BufRead, Read};
use std::ops::ControlFlow;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::sgf::property;
use crate::engine::Side;
use crate::record::common::list;
use crate::record::common::parsed::{Parsed, ParsedMove};
use crate::record::common::rule_names::{OPENING_MOVES, database_rule, has_opening};
use crate::record::model::{
    Ending, IMPOSED, MAX_FILE_BYTES, MAX_NESTING, ReadError, ReadErrorKind, excerpt, printable,
};

/// The `category` attribute of a gomoku rule. Renju rules have category 1.
const GOMOKU: &str = "2";

/// Returns the offset of the `<database` tag.
pub(crate) fn find(text: &str) -> Option<usize> {
    text.as_bytes().windows(9).position(|tag| tag.eq_ignore_ascii_case(b"<database"))
}

/// The attributes of an XML element as name and value. A game also has its children's text here.
#[derive(Default)]
struct Fields(Vec<(String, String)>);

impl Fields {
    fn of(element: &BytesStart) -> Result<Fields, ReadErrorKind> {
        let field = |attribute: Result<quick_xml::events::attributes::Attribute, _>| {
            let attribute = attribute.map_err(|_| ReadErrorKind::Unexpected(excerpt(element)))?;
            // Some players' names contain an unescaped `&`, so fall back to the raw value.
            let value = attribute.normalized_value(XmlVersion::default());
            let value = value.unwrap_or(attribute.value.clone());
            Ok((attribute.key.as_ref().to_ascii_lowercase(), value.into_owned()))
        };
        element.attributes().with_checks(false).map(field).collect::<Result<_, _>>().map(Fields)
    }

    /// Returns the last value with this name, trimmed, or an empty string if there is none.
    fn get(&self, name: &str) -> &str {
        self.0.iter().rfind(|field| field.0 == name).map_or("", |field| field.1.trim())
    }
}

/// The tables that games refer to, each keyed by id.
#[derive(Default)]
pub(crate) struct Tables {
    /// Each rule's name, and whether it is a gomoku rule.
    rules: HashMap<String, (String, bool)>,
    players: HashMap<String, String>,
    /// Each tournament's name, first day and rule id.
    tournaments: HashMap<String, [String; 3]>,
}

impl Tables {
    /// Reads the tables, up to any damage in the file. The tables may come after the games, so they
    /// need a pass of their own.
    pub fn read(source: impl BufRead) -> Tables {
        let mut tables = Tables::default();
        let _ = each_element(source, |name, fields, _| {
            let (id, title) = (fields.get("id").to_owned(), printable(fields.get("name")));
            match name {
                _ if id.is_empty() => {}
                "rule" => drop(tables.rules.insert(id, (title, fields.get("category") == GOMOKU))),
                "player" => {
                    let name = format!("{title} {}", printable(fields.get("surname")));
                    tables.players.insert(id, name.trim().to_owned());
                }
                "tournament" => {
                    let days = ["start", "end", "year"].map(|name| fields.get(name));
                    let is_day = |day: &&str| !day.is_empty() && !day.starts_with("0000");
                    let day = printable(days.into_iter().find(is_day).unwrap_or_default());
                    tables.tournaments.insert(id, [title, day, fields.get("rule").to_owned()]);
                }
                _ => {}
            }
            ControlFlow::Continue(())
        });
        tables
    }

    /// Calls `visit` for each game with the game's first line number and a function that parses it.
    /// `has_rule` is true if the user chose a rule, which overrides the database's.
    pub fn each_game(
        &self,
        source: impl BufRead,
        has_rule: bool,
        mut visit: impl FnMut(usize, &dyn Fn() -> Result<Parsed, ReadError>) -> ControlFlow<()>,
    ) -> Result<(), ReadError> {
        each_element(source, |name, game, line| match name {
            "game" => visit(line, &|| self.game(game, has_rule)),
            _ => ControlFlow::Continue(()),
        })
    }

    fn game(&self, game: &Fields, has_rule: bool) -> Result<Parsed, ReadError> {
        let unknown = Default::default();
        let [event, day, usual_rule] =
            self.tournaments.get(game.get("tournament")).unwrap_or(&unknown);
        let named = self
            .rules
            .get(Some(game.get("rule")).filter(|id| !id.is_empty()).unwrap_or(usual_rule));
        let (name, is_gomoku) =
            named.map_or(("", false), |(name, is_gomoku)| (&**name, *is_gomoku));
        // At most one of the two fields is present, and `max` picks the non-empty one.
        let moves = list::parse(game.get("move").max(game.get("moves")))
            .map_err(|error| error.on_line_of("", 0))?;
        let mut parsed = Parsed {
            moves: moves.into_iter().map(|turn| ParsedMove::at(turn, 0)).collect(),
            names: ["black", "white"]
                .map(|it| self.players.get(game.get(it)).cloned().unwrap_or_default()),
            date: day.clone(),
            ending: match game.get("bresult").replace(',', ".").parse() {
                Ok(1.0f32) => Some(Ending::Win(Side::X)),
                Ok(0.5) => Some(Ending::Draw),
                Ok(0.0) => Some(Ending::Win(Side::O)),
                _ => None,
            },
            expected_rule: (!has_rule)
                .then(|| database_rule(name, is_gomoku))
                .transpose()
                .map_err(|it| it.at("", 0))?,
            ..Parsed::default()
        };
        parsed.stated.size = Some((15, 15));
        if has_opening(name) {
            parsed.extras.insert(IMPOSED.to_owned(), OPENING_MOVES.to_string());
        }
        let opening = [("rule", name), ("swap", game.get("swap")), ("alt", game.get("alt"))];
        let opening =
            opening.iter().filter(|it| !it.1.is_empty()).map(|(key, it)| format!("{key}: {it}"));
        let opening = Vec::from_iter(opening).join("; ");
        let info =
            [("GN", game.get("id")), ("EV", event), ("RO", game.get("round")), ("GC", &opening)];
        parsed.info.extend(info.into_iter().filter_map(|(name, text)| property(name, text)));
        parsed.comments.extend(game.get("info").lines().map(|line| (0, printable(line.trim()))));
        Ok(parsed)
    }
}

/// Calls `visit` with the name, fields and first line number of each element. A game is visited at
/// its end tag, with its children among its fields.
fn each_element(
    source: impl BufRead,
    mut visit: impl FnMut(&str, &Fields, usize) -> ControlFlow<()>,
) -> Result<(), ReadError> {
    let mut reader = Reader::from_reader(CountingReader { source, line: 1, since_element: 0 });
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    // `game` holds the open game element's fields, first line and depth.
    let (mut buffer, mut depth, mut game) = (Vec::new(), 0, None::<(Fields, usize, usize)>);
    loop {
        buffer.clear();
        let line = reader.get_ref().line;
        let fail = |kind: ReadErrorKind| ReadError { line: Some(line), ..kind.without_location() };
        let event = reader.read_event_into(&mut buffer).map_err(|error| fail(xml_error(error)))?;
        let text = match event {
            Event::Start(_) if depth == MAX_NESTING => return Err(fail(ReadErrorKind::TooDeep)),
            Event::Start(element) => {
                let name = element.name().as_ref().to_ascii_lowercase();
                depth += 1;
                match &mut game {
                    Some((fields, ..)) => fields.0.push((name, String::new())),
                    None if name == "game" => {
                        game = Some((Fields::of(&element).map_err(fail)?, line, depth))
                    }
                    None => drop(visit(&name, &Fields::of(&element).map_err(fail)?, line)),
                }
                continue;
            }
            Event::End(_) => {
                if let Some((fields, line, _)) = game.take_if(|game| game.2 == depth)
                    && visit("game", &fields, line).is_break()
                {
                    return Ok(());
                }
                depth -= 1;
                if game.is_none() {
                    reader.get_mut().since_element = 0;
                }
                continue;
            }
            Event::Text(text) => text.to_string(),
            Event::CData(text) => text.to_string(),
            Event::GeneralRef(name) => {
                let written = format!("&{};", &*name);
                quick_xml::escape::unescape(&written).map_or(written.clone(), Into::into)
            }
            Event::Eof if depth > 0 => return Err(fail(ReadErrorKind::CutOff)),
            Event::Eof => return Ok(()),
            _ => continue,
        };
        let child =
            game.as_mut().filter(|game| depth > game.2).and_then(|game| game.0.0.last_mut());
        child.into_iter().for_each(|(_, value)| *value += &text);
    }
}

/// Converts an error of the XML parser.
fn xml_error(error: quick_xml::Error) -> ReadErrorKind {
    use quick_xml::errors::{Error, IllFormedError, SyntaxError};
    match error {
        Error::Io(why) => ReadErrorKind::of_io(&why),
        Error::Syntax(SyntaxError::InvalidBangMarkup) => ReadErrorKind::Unexpected("<!".to_owned()),
        Error::Syntax(_) => ReadErrorKind::CutOff,
        Error::IllFormed(
            IllFormedError::UnmatchedEndTag(found) | IllFormedError::MismatchedEndTag { found, .. },
        ) => ReadErrorKind::Unexpected(excerpt(&format!("</{found}>"))),
        other => ReadErrorKind::Unexpected(excerpt(&other.to_string())),
    }
}

/// A reader that counts lines, and fails before one game or one run of text can fill the memory.
struct CountingReader<R> {
    source: R,
    /// The current line number, from 1.
    line: usize,
    /// The number of bytes read since the last end tag that left no game open.
    since_element: usize,
}

impl<R: BufRead> BufRead for CountingReader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        match self.since_element {
            ..=MAX_FILE_BYTES => self.source.fill_buf(),
            _ => Err(io::Error::other(ReadErrorKind::TooLarge)),
        }
    }

    fn consume(&mut self, amount: usize) {
        let read = self.source.fill_buf().unwrap_or_default().iter().take(amount);
        self.line += read.filter(|&&byte| byte == b'\n').count();
        self.since_element += amount;
        self.source.consume(amount);
    }
}

impl<R: BufRead> Read for CountingReader<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(into)?;
        self.consume(count);
        Ok(count)
    }
}
