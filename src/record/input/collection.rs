//! Splits a file into its games, and passes each game to the reader for the file's format.

use std::borrow::Cow;
use std::io::BufRead;
use std::ops::ControlFlow::{self, Continue};

use super::detect::TextFormat;
use crate::picture::ImageFormat;
use crate::proof::is_proof;
use crate::record::common::decode::{Decoded, Text};
use crate::record::formats::database::Tables;
use crate::record::formats::sgf::{self, decode_games};
use crate::record::formats::{
    columns, competition, diagram, footnote, link, move_list, openings, playok, proof, psq, renlib,
    shown, yixin,
};
use crate::record::model::{Format, Overrides, ReadError, ReadErrorKind, Reading, Record, Remark};

/// A function that reads one game. A visitor calls it only for the games that it wants, because
/// counting games is much faster than reading them.
pub(crate) type ReadGame<'a> = &'a dyn Fn() -> Result<Reading, ReadError>;
/// A callback that receives each game of a file in turn. It returns `Break` to stop.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(ReadGame) -> ControlFlow<()>;

/// Calls `visit` for each game of a file in memory.
///
/// An error returned here concerns the whole file. An error in one game is returned by that game's
/// [`ReadGame`].
pub(crate) fn each_game(bytes: &[u8], given: Overrides, visit: Visitor) -> Result<(), ReadError> {
    if renlib::is_library(bytes) {
        let _ = visit(&|| renlib::read(bytes, given));
        return Ok(());
    }
    if is_proof(bytes) {
        let _ = visit(&|| proof::read(bytes));
        return Ok(());
    }
    if yixin::is_pos(bytes) {
        let _ = visit(&|| yixin::read_pos(bytes, given));
        return Ok(());
    }
    if ImageFormat::is_image(bytes) {
        return Err(ReadErrorKind::Picture.without_location());
    }
    let file = decode_games(bytes, given);
    let games = GameReader { file: &file, format: TextFormat::of(&file.text, given), given };
    match games.format {
        TextFormat::Database => games.visit_database(|| Ok(file.text.as_bytes()), visit),
        _ => games.visit_text(&file.text, &mut 0, true, visit).map(drop),
    }
}

/// Reads the games of a text file, either all at once or one part of the text at a time.
pub(crate) struct GameReader<'a> {
    /// The decoded file, or only its start if the file is streamed.
    pub file: &'a Decoded,
    pub format: TextFormat,
    pub given: Overrides,
}

impl GameReader<'_> {
    /// Visits the games of an XML database. `open` returns the text from its start, and is called
    /// once for the tables and once for the games.
    pub fn visit_database<R: BufRead>(
        &self,
        open: impl Fn() -> Result<R, ReadError>,
        visit: Visitor,
    ) -> Result<(), ReadError> {
        let tables = Tables::read(open()?);
        tables.each_game(open()?, self.given.rule.is_some(), |line, parse| {
            visit(&|| {
                self.with_file_context(
                    parse().and_then(|it| it.replay("", self.given, Format::Other)),
                    line - 1,
                )
            })
        })
    }

    /// Visits the games in one part of the file's text.
    ///
    /// `lines` is the number of lines before this part, and is advanced past each visited game.
    /// Unless `is_last` is true, the last game may continue in the next part, so its text is
    /// returned in `Continue` instead of being visited.
    pub fn visit_text(
        &self,
        text: &str,
        lines: &mut usize,
        is_last: bool,
        visit: Visitor,
    ) -> Result<ControlFlow<(), String>, ReadError> {
        if matches!(self.format, TextFormat::List | TextFormat::Offsets) {
            columns::refuse_zero(text, self.given)
                .map_err(|error| self.error_in_file(error, *lines))?;
        }
        let text = match self.format {
            TextFormat::List => columns::file_as_points(text, self.given),
            TextFormat::Offsets if !text.is_empty() => {
                return self.visit_openings(text, *lines, visit);
            }
            TextFormat::Offsets => return Ok(Continue(String::new())),
            _ => Cow::from(text),
        };
        let (starts, mut remark) = self.starts(&text);
        let mut start = 0;
        for end in starts.into_iter().chain(is_last.then_some(text.len())) {
            let (game, remark) = (&text[start..end], remark.take());
            let read = || {
                let mut reading = self.with_file_context(self.read(game), *lines)?;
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

    /// Visits each opening in the text as a game. `lines` is the number of lines before the text.
    fn visit_openings(
        &self,
        text: &str,
        lines: usize,
        visit: Visitor,
    ) -> Result<ControlFlow<(), String>, ReadError> {
        let (games, remarks) =
            openings::parse(text, self.given).map_err(|error| self.error_in_file(error, lines))?;
        let reading = |game| {
            let bare = Reading::of(Record::new(game), Format::Other);
            self.with_file_context(Ok(Reading { remarks: remarks.clone(), ..bare }), lines)
        };
        let flow = games.into_iter().try_for_each(|game| visit(&|| reading(game.clone())));
        Ok(flow.map_continue(|()| String::new()))
    }

    /// Returns the offset of each game after the first, and any remark on how the text was split.
    fn starts(&self, text: &str) -> (Vec<usize>, Option<Remark>) {
        let starts = match self.format {
            TextFormat::Sgf => {
                sgf::starts(Text { text, uncertain_encoding: self.file.uncertain_encoding })
            }
            TextFormat::Psq => psq::starts(text),
            TextFormat::PlayOk => playok::starts(text),
            TextFormat::Competition => competition::starts(text),
            TextFormat::Diagram => diagram::starts(text),
            TextFormat::Links => link::starts(text),
            TextFormat::List => return move_list::starts(text, self.given),
            TextFormat::Shown | TextFormat::Yixin | TextFormat::Database | TextFormat::Offsets => {
                Vec::new()
            }
        };
        (starts, None)
    }

    /// Reads the text of one game.
    fn read(&self, text: &str) -> Result<Reading, ReadError> {
        let (parsed, format) = match self.format {
            TextFormat::Sgf => {
                return sgf::read(
                    Text { text, uncertain_encoding: self.file.uncertain_encoding },
                    self.given,
                );
            }
            TextFormat::Psq => (footnote::read(text, |it| psq::read(it, self.given)), Format::Psq),
            TextFormat::PlayOk => (playok::read(text), Format::Other),
            TextFormat::Competition => (competition::read(text), Format::Other),
            TextFormat::Diagram => (diagram::read(text), Format::Other),
            TextFormat::Links => (link::read(text, self.given), Format::Other),
            TextFormat::Yixin => (yixin::read_sav(text), Format::Other),
            TextFormat::Shown => (shown::read(text), Format::Moves),
            TextFormat::List => (footnote::read(text, move_list::read), Format::Moves),
            TextFormat::Database | TextFormat::Offsets => {
                return Err(ReadErrorKind::NoGame.without_location());
            }
        };
        let explained = |error| match self.format {
            TextFormat::List => columns::suggest_gravity(error, text, self.given),
            _ => error,
        };
        parsed.map_err(explained)?.replay(text, self.given, format)
    }

    /// Adds the file's remark on its encoding to a game's reading, and makes line numbers count
    /// from the top of the file. `lines` is the number of lines before the game.
    fn with_file_context(
        &self,
        reading: Result<Reading, ReadError>,
        lines: usize,
    ) -> Result<Reading, ReadError> {
        let mut reading = reading.map_err(|error| self.error_in_file(error, lines))?;
        for remark in &mut reading.remarks {
            if let Remark::NoResult(line) = remark {
                *line += lines;
            }
        }
        reading.remarks.splice(..0, self.file.remark.clone());
        Ok(reading)
    }

    /// Makes an error's line number count from the top of the file, and adds the encoding hint.
    fn error_in_file(&self, error: ReadError, lines: usize) -> ReadError {
        self.file
            .with_encoding_hint(ReadError { line: error.line.map(|line| line + lines), ..error })
    }
}
