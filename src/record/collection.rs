//! Telling a file's format by its content, and going through its games one by one.

use std::borrow::Cow;
use std::io::BufRead;
use std::ops::ControlFlow::{self, Continue};

use super::database::{self, Tables};
use super::decode::{Decoded, Text};
use super::joined::decode_games;
use super::{Flaw, Format, Overrides, ReadError, Reading, Record, Remark};
use super::{
    columns, competition, diagram, footnote, link, list, list_games, openings, playok, psq, renlib,
    sgf, shown, yixin,
};

/// Reads one game. It is called only for those that are wanted, since counting them is much quicker.
pub(crate) type ReadGame<'a> = &'a dyn Fn() -> Result<Reading, ReadError>;
/// Is given each game of a file in turn.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(ReadGame) -> ControlFlow<()>;

/// Gives the offset of the first sure sign of a format.
type Finder = fn(&str) -> Option<usize>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Sgf,
    Psq,
    PlayOk,
    Competition,
    Database,
    Shown,
    Diagram,
    Links,
    Yixin,
    Offsets,
    List,
}

impl Kind {
    pub fn of(text: &str, given: Overrides) -> Kind {
        // Each may be quoted inside another, so the first to start is the file's.
        let finders: [(Kind, Finder); 5] = [
            (Kind::Sgf, sgf::find),
            (Kind::Psq, psq::find),
            (Kind::PlayOk, playok::find),
            (Kind::Competition, competition::find),
            (Kind::Database, database::find),
        ];
        let (mut marked, mut above) = (None, text);
        for (kind, find) in finders {
            let Some(start) = find(above) else { continue };
            (marked, above) = (Some(kind), &above[..start]);
        }
        marked.unwrap_or_else(|| Kind::unmarked(text, given))
    }

    fn unmarked(text: &str, given: Overrides) -> Kind {
        if shown::is_shown(text) {
            return Kind::Shown;
        }
        if text.lines().any(|line| playok::starts_turns(line.trim_start())) {
            return Kind::PlayOk;
        }
        if yixin::is_sav(text) {
            return Kind::Yixin;
        }
        let listed = columns::file_as_points(text, given);
        let has_moves = list::has_moves(&listed);
        // Moves that come with their own picture are read for their order.
        let are_drawn =
            |stones| list::read(&listed).is_ok_and(|it| stones == 0 || it.moves.len() == stones);
        match diagram::stones(text) {
            Some(stones) if !has_moves || !are_drawn(stones) => Kind::Diagram,
            _ if has_moves => Kind::List,
            _ if link::has_link(text) => Kind::Links,
            _ if openings::has_offsets(text, given) => Kind::Offsets,
            _ => Kind::List,
        }
    }
}

/// An error is about the whole file. One in a game comes from reading that game.
pub(crate) fn each_game(bytes: &[u8], given: Overrides, visit: Visitor) -> Result<(), ReadError> {
    if renlib::is_library(bytes) {
        let _ = visit(&|| renlib::read(bytes, given));
        return Ok(());
    }
    if yixin::is_pos(bytes) {
        let _ = visit(&|| yixin::read_pos(bytes, given));
        return Ok(());
    }
    let file = decode_games(bytes, given);
    let games = Games { file: &file, kind: Kind::of(&file.text, given), given };
    match games.kind {
        Kind::Database => games.in_database(|| Ok(file.text.as_bytes()), visit),
        _ => games.in_text(&file.text, &mut 0, true, visit).map(drop),
    }
}

/// The games of a file, whose text may come a part at a time.
pub(super) struct Games<'a> {
    /// The file, or its start.
    pub file: &'a Decoded,
    pub kind: Kind,
    pub given: Overrides,
}

impl Games<'_> {
    pub fn in_database<R: BufRead>(
        &self,
        open: impl Fn() -> Result<R, ReadError>,
        visit: Visitor,
    ) -> Result<(), ReadError> {
        let tables = Tables::read(open()?);
        tables.each_game(open()?, self.given.rule.is_some(), |line, parse| {
            visit(&|| {
                self.placed(
                    parse().and_then(|it| it.replay("", self.given, Format::Other)),
                    line - 1,
                )
            })
        })
    }

    /// `lines` counts those above the text, and then those that were read. Unless the text is the
    /// last part, its last game may go on in the next, and is given back.
    pub fn in_text(
        &self,
        text: &str,
        lines: &mut usize,
        is_last: bool,
        visit: Visitor,
    ) -> Result<ControlFlow<(), String>, ReadError> {
        if matches!(self.kind, Kind::List | Kind::Offsets) {
            columns::refuse_zero(text, self.given).map_err(|error| self.located(error, *lines))?;
        }
        let text = match self.kind {
            Kind::List => columns::file_as_points(text, self.given),
            Kind::Offsets if !text.is_empty() => return self.in_openings(text, *lines, visit),
            Kind::Offsets => return Ok(Continue(String::new())),
            _ => Cow::from(text),
        };
        let (starts, mut remark) = self.starts(&text);
        let mut start = 0;
        for end in starts.into_iter().chain(is_last.then_some(text.len())) {
            let (game, remark) = (&text[start..end], remark.take());
            let read = || {
                let mut reading = self.placed(self.read(game), *lines)?;
                reading.remarks.extend(remark.clone());
                Ok(reading)
            };
            if visit(&read).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            (start, *lines) = (end, *lines + game.bytes().filter(|&byte| byte == b'\n').count());
        }
        Ok(Continue(text[start..].to_owned()))
    }

    fn in_openings(
        &self,
        text: &str,
        lines: usize,
        visit: Visitor,
    ) -> Result<ControlFlow<(), String>, ReadError> {
        let (games, remarks) =
            openings::parse(text, self.given).map_err(|error| self.located(error, lines))?;
        let reading = |game| {
            let bare = Reading::of(Record::new(game), Format::Other);
            self.placed(Ok(Reading { remarks: remarks.clone(), ..bare }), lines)
        };
        let flow = games.into_iter().try_for_each(|game| visit(&|| reading(game.clone())));
        Ok(flow.map_continue(|()| String::new()))
    }

    /// The offset of each game after the first, and anything to say about that.
    fn starts(&self, text: &str) -> (Vec<usize>, Option<Remark>) {
        let starts = match self.kind {
            Kind::Sgf => sgf::starts(Text { text, doubtful: self.file.doubtful }),
            Kind::Psq => psq::starts(text),
            Kind::PlayOk => playok::starts(text),
            Kind::Competition => competition::starts(text),
            Kind::Diagram => diagram::starts(text),
            Kind::Links => link::starts(text),
            Kind::List => return list_games::starts(text, self.given),
            Kind::Shown | Kind::Yixin | Kind::Database | Kind::Offsets => Vec::new(),
        };
        (starts, None)
    }

    fn read(&self, text: &str) -> Result<Reading, ReadError> {
        let (parsed, format) = match self.kind {
            Kind::Sgf => return sgf::read(Text { text, doubtful: self.file.doubtful }, self.given),
            Kind::Psq => (footnote::read(text, |it| psq::read(it, self.given)), Format::Psq),
            Kind::PlayOk => (playok::read(text), Format::Other),
            Kind::Competition => (competition::read(text), Format::Other),
            Kind::Diagram => (diagram::read(text), Format::Other),
            Kind::Links => (link::read(text, self.given), Format::Other),
            Kind::Yixin => (yixin::read_sav(text), Format::Other),
            Kind::Shown => (shown::read(text), Format::Moves),
            Kind::List => (footnote::read(text, list::read), Format::Moves),
            Kind::Database | Kind::Offsets => return Err(Flaw::NoGame.nowhere()),
        };
        let explained = |error| match self.kind {
            Kind::List => columns::suggest_gravity(error, text, self.given),
            _ => error,
        };
        parsed.map_err(explained)?.replay(text, self.given, format)
    }

    /// Adds what is known of the whole file to the reading of a game below so many lines.
    fn placed(
        &self,
        reading: Result<Reading, ReadError>,
        lines: usize,
    ) -> Result<Reading, ReadError> {
        let mut reading = reading.map_err(|error| self.located(error, lines))?;
        for remark in &mut reading.remarks {
            if let Remark::NoResult(line) = remark {
                *line += lines;
            }
        }
        reading.remarks.splice(..0, self.file.remark.clone());
        Ok(reading)
    }

    fn located(&self, error: ReadError, lines: usize) -> ReadError {
        self.file.blame(ReadError { line: error.line.map(|line| line + lines), ..error })
    }
}
