//! Streams the games of a file of any size, one part at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::collection::{GameReader, Visitor, each_game};
use super::detect::TextFormat;
use super::file::load_from;
use super::gzip;
use super::size::is_too_large;
use crate::record::common::decode::choose;
use crate::record::common::lines::normalize_line_ends;
use crate::record::formats::renlib;
use crate::record::formats::sgf::{self, MixedDecoder};
use crate::record::model::{MAX_FILE_BYTES, Overrides, ReadError, ReadErrorKind, io_read_error};

/// The number of bytes read at a time. The format is detected from the first part.
const PART_BYTES: usize = 2 << 20;
/// The number of bytes retained when text is skipped, because a part may end inside the marker that
/// starts a game.
const OVERLAP_BYTES: usize = 16;

/// Calls `visit` for each game of a file on disk, like [`each_game`], but the size limit applies to
/// each game rather than to the file. `position` is updated with the number of bytes read.
pub(crate) fn each_game_in(
    file: &File,
    given: Overrides,
    position: &AtomicU64,
    visit: Visitor,
) -> Result<(), ReadError> {
    let source = Source { file, position };
    source.check_gzip()?;
    let (mut start, mut rest) = (Vec::new(), source.unpacked().map_err(io_read_error)?);
    let length = rest.by_ref().take(PART_BYTES as u64).read_to_end(&mut start);
    if length.is_ok_and(|length| length < PART_BYTES) || renlib::is_library(&start) {
        return each_game(&load_from(source.packed().map_err(io_read_error)?)?, given, visit);
    }
    let charset = choose(|| source.parts(), given);
    let sample = charset.decode(&start);
    let open = || {
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(Some(charset.encoding)).strip_bom(true);
        Ok(BufReader::new(builder.build(source.unpacked().map_err(io_read_error)?)))
    };
    let games = GameReader { format: TextFormat::of(&sample.text, given), file: &sample, given };
    match games.format {
        TextFormat::Database => games.visit_database(open, visit),
        TextFormat::Sgf if charset.has_mixed_encodings => {
            let mut decoder = MixedDecoder::new(|| source.parts(), given);
            let sample = decoder.fallback.decoded(String::new());
            let bytes = BufReader::new(source.unpacked().map_err(io_read_error)?);
            visit_parts(
                &GameReader { file: &sample, ..games },
                bytes,
                |part| decoder.text(part),
                visit,
            )
        }
        _ => visit_parts(
            &games,
            open()?,
            |part| normalize_line_ends(&String::from_utf8_lossy(part)),
            visit,
        ),
    }
}

/// Reads `source` part by part, decodes each part with `text_of`, and visits each complete game. An
/// SGF game that is too large is reported and skipped.
fn visit_parts(
    games: &GameReader,
    mut source: impl BufRead,
    mut text_of: impl FnMut(&[u8]) -> String,
    visit: Visitor,
) -> Result<(), ReadError> {
    let (mut text, mut lines, mut is_skipping) = (String::new(), 0, false);
    loop {
        // The unfinished game is scanned again with each part, so use larger parts for a huge game.
        let length = if text.len() > MAX_FILE_BYTES { text.len() / 2 } else { PART_BYTES };
        let mut part = Vec::new();
        let read = next_part(&mut source, length, &mut part);
        let is_last = part.is_empty() && read.is_ok();
        text += &text_of(&part);
        if is_skipping {
            let root = sgf::find_root(&text);
            let end =
                root.unwrap_or(text.floor_char_boundary(text.len().saturating_sub(OVERLAP_BYTES)));
            lines += text.drain(..end).filter(|&it| it == '\n').count();
            is_skipping = root.is_none();
        }
        if !is_skipping {
            let Continue(rest) = games.visit_text(&text, &mut lines, is_last, visit)? else {
                return Ok(());
            };
            text = rest;
        }
        read.map_err(io_read_error)?;
        if is_last {
            return Ok(());
        }
        if is_too_large(text.as_bytes()) {
            let error =
                ReadError { line: Some(lines + 1), ..ReadErrorKind::TooLarge.without_location() };
            // Only SGF has an unmistakable marker for the start of the next game.
            if games.format != TextFormat::Sgf {
                return Err(error);
            }
            if let Break(()) = visit(&|| Err(error.clone())) {
                return Ok(());
            }
            // Remove the game's first parenthesis, so that the search does not find its root again.
            (text, is_skipping) = (text.replacen('(', "", 1), true);
        }
    }
}

/// Appends about `length` bytes to `bytes`, stopping at the end of a line, or in a very long line
/// at the end of a UTF-8 character. After an error, `bytes` holds what was read before it.
fn next_part(source: &mut impl BufRead, length: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
    source.take(length as u64).read_to_end(bytes)?;
    source.take(PART_BYTES as u64).read_until(b'\n', bytes)?;
    while let Some(&byte @ 0x80..0xc0) = source.fill_buf()?.first() {
        bytes.push(byte);
        source.consume(1);
    }
    Ok(())
}

/// A file that can be read several times from its start, and that reports the position reached.
#[derive(Clone, Copy)]
struct Source<'a> {
    file: &'a File,
    position: &'a AtomicU64,
}

impl<'a> Source<'a> {
    /// Returns a reader of the file's raw bytes, from the start.
    fn packed(mut self) -> io::Result<impl BufRead + 'a> {
        self.position.store(0, Relaxed);
        self.file.rewind().map(|()| BufReader::new(self))
    }

    fn unpacked(self) -> io::Result<impl Read + 'a> {
        gzip::unpacked(self.packed()?)
    }

    /// Returns the unpacked bytes in parts, up to any read error.
    fn parts(self) -> impl Iterator<Item = Vec<u8>> + 'a {
        let mut source = self.unpacked().ok();
        std::iter::from_fn(move || {
            let mut part = Vec::new();
            if source.as_mut()?.take(PART_BYTES as u64).read_to_end(&mut part).is_err() {
                source = None;
            }
            Some(part).filter(|part| !part.is_empty())
        })
    }

    /// Verifies a gzip file's checksum before any game is visited, because damaged gzip can unpack
    /// to wrong moves. A truncated file passes, since the bytes before the cut are correct.
    fn check_gzip(self) -> Result<(), ReadError> {
        if !gzip::is_packed(
            self.packed().map_err(io_read_error)?.fill_buf().map_err(io_read_error)?,
        ) {
            return Ok(());
        }
        match self
            .unpacked()
            .and_then(|mut it| io::copy(&mut it, &mut io::sink()))
            .map_err(io_read_error)
        {
            Err(error) if error.kind != ReadErrorKind::CutOff => Err(error),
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
