//! The games of a file of any size, a part at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::collection::{Games, Kind, Visitor, each_game};
use super::decode::{choose, lines_of};
use super::error::unread;
use super::file::load_from;
use super::joined::Joined;
use super::size::{LARGEST_FILE, is_too_large};
use super::{Flaw, Overrides, ReadError, gzip, renlib, sgf};

/// How much is read at a time, and how much of the start tells the format.
const PART: usize = 2 << 20;
/// How much of skipped text is kept, since a part may end inside the start of a game.
const OVERLAP: usize = 16;

/// As [`each_game`]. The limit on size is for each game. `position` follows how many bytes are read.
pub(crate) fn each_game_in(
    file: &File,
    given: Overrides,
    position: &AtomicU64,
    visit: Visitor,
) -> Result<(), ReadError> {
    let source = Source { file, position };
    source.check_packing()?;
    let (mut start, mut rest) = (Vec::new(), source.unpacked().map_err(unread)?);
    let length = rest.by_ref().take(PART as u64).read_to_end(&mut start);
    if length.is_ok_and(|length| length < PART) || renlib::is_library(&start) {
        return each_game(&load_from(source.packed().map_err(unread)?)?, given, visit);
    }
    let charset = choose(|| source.parts(), given);
    let sample = charset.decode(&start);
    let open = || {
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(Some(charset.encoding)).strip_bom(true);
        Ok(BufReader::new(builder.build(source.unpacked().map_err(unread)?)))
    };
    let games = Games { kind: Kind::of(&sample.text, given), file: &sample, given };
    match games.kind {
        Kind::Database => games.in_database(open, visit),
        Kind::Sgf if charset.is_disputed => {
            let mut joined = Joined::new(|| source.parts(), given);
            let sample = joined.others.decoded(String::new());
            let bytes = BufReader::new(source.unpacked().map_err(unread)?);
            in_parts(&Games { file: &sample, ..games }, bytes, |part| joined.text(part), visit)
        }
        _ => in_parts(&games, open()?, |part| lines_of(&String::from_utf8_lossy(part)), visit),
    }
}

fn in_parts(
    games: &Games,
    mut source: impl BufRead,
    mut text_of: impl FnMut(&[u8]) -> String,
    visit: Visitor,
) -> Result<(), ReadError> {
    let (mut text, mut lines, mut is_skipping) = (String::new(), 0, false);
    loop {
        // Each part has the open game scanned again, so a very large one takes larger parts.
        let length = if text.len() > LARGEST_FILE { text.len() / 2 } else { PART };
        let mut part = Vec::new();
        let read = next_part(&mut source, length, &mut part);
        let is_last = part.is_empty() && read.is_ok();
        text += &text_of(&part);
        if is_skipping {
            let root = sgf::find_root(&text);
            let end = root.unwrap_or(text.floor_char_boundary(text.len().saturating_sub(OVERLAP)));
            lines += text.drain(..end).filter(|&it| it == '\n').count();
            is_skipping = root.is_none();
        }
        if !is_skipping {
            let Continue(rest) = games.in_text(&text, &mut lines, is_last, visit)? else {
                return Ok(());
            };
            text = rest;
        }
        read.map_err(unread)?;
        if is_last {
            return Ok(());
        }
        if is_too_large(text.as_bytes()) {
            let error = ReadError { line: Some(lines + 1), ..Flaw::TooLarge.nowhere() };
            // Only SGF has a sure sign of where the next game starts.
            if games.kind != Kind::Sgf {
                return Err(error);
            }
            if let Break(()) = visit(&|| Err(error.clone())) {
                return Ok(());
            }
            // Without its first parenthesis, the game's own root is not found again.
            (text, is_skipping) = (text.replacen('(', "", 1), true);
        }
    }
}

/// It ends with a line, or in a very long one with a character. What came before an error is kept.
fn next_part(source: &mut impl BufRead, length: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
    source.take(length as u64).read_to_end(bytes)?;
    source.take(PART as u64).read_until(b'\n', bytes)?;
    while let Some(&byte @ 0x80..0xc0) = source.fill_buf()?.first() {
        bytes.push(byte);
        source.consume(1);
    }
    Ok(())
}

/// A file that is read several times, each from its start.
#[derive(Clone, Copy)]
struct Source<'a> {
    file: &'a File,
    position: &'a AtomicU64,
}

impl<'a> Source<'a> {
    fn packed(mut self) -> io::Result<impl BufRead + 'a> {
        self.position.store(0, Relaxed);
        self.file.rewind().map(|()| BufReader::new(self))
    }

    fn unpacked(self) -> io::Result<impl Read + 'a> {
        gzip::unpacked(self.packed()?)
    }

    /// The unpacked bytes, as far as they can be read.
    fn parts(self) -> impl Iterator<Item = Vec<u8>> + 'a {
        let mut source = self.unpacked().ok();
        std::iter::from_fn(move || {
            let mut part = Vec::new();
            if source.as_mut()?.take(PART as u64).read_to_end(&mut part).is_err() {
                source = None;
            }
            Some(part).filter(|part| !part.is_empty())
        })
    }

    /// Damaged gzip unpacks to wrong moves, which only the sum at its end shows. What comes before
    /// a cut is sound.
    fn check_packing(self) -> Result<(), ReadError> {
        if !gzip::is_packed(self.packed().map_err(unread)?.fill_buf().map_err(unread)?) {
            return Ok(());
        }
        match self.unpacked().and_then(|mut it| io::copy(&mut it, &mut io::sink())).map_err(unread)
        {
            Err(error) if error.flaw != Flaw::CutOff => Err(error),
            _ => Ok(()),
        }
    }
}

impl Read for Source<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(into)?;
        self.position.fetch_add(count as u64, Relaxed);
        Ok(count)
    }
}
