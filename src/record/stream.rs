//! The games of a file of any size, a part at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::collection::{Games, Kind, Visitor, each_game};
use super::decode::{choose, decode, lines_of};
use super::size::LARGEST_FILE;
use super::{Flaw, Overrides, ReadError, renlib};

/// How much is read at a time, and how much of the start tells the format and the encoding.
const PART: usize = 2 << 20;

/// As [`each_game`]. The limit on size is for each game. `position` follows how many bytes are read.
pub(crate) fn each_game_in(
    file: &File,
    given: Overrides,
    position: &AtomicU64,
    visit: Visitor,
) -> Result<(), ReadError> {
    let from_start = || (&*file).rewind().map(|()| Tracked { file, position }).map_err(failed);
    let mut start = Vec::new();
    from_start()?.take(PART as u64).read_to_end(&mut start).map_err(failed)?;
    if start.len() < PART || renlib::is_library(&start) {
        file.take((LARGEST_FILE + 1 - start.len()) as u64)
            .read_to_end(&mut start)
            .map_err(failed)?;
        return match start.len() {
            ..=LARGEST_FILE => each_game(&start, given, visit),
            _ => Err(Flaw::TooLarge.nowhere()),
        };
    }
    // Half a character at the end would pass for another encoding.
    let whole = start.iter().rposition(|&byte| byte < b'0').map_or(0, |last| last + 1);
    let (sample, encoding) =
        (decode(&start[..whole], given), choose(&start[..whole], given).encoding);
    let open = || {
        position.store(0, Relaxed);
        let mut builder = DecodeReaderBytesBuilder::new();
        Ok(BufReader::new(builder.encoding(Some(encoding)).strip_bom(true).build(from_start()?)))
    };
    let games = Games { kind: Kind::of(&sample.text, given), file: &sample, given };
    if games.kind == Kind::Database {
        return games.in_database(open, visit);
    }
    let (mut source, mut text, mut lines) = (open()?, String::new(), 0);
    loop {
        let part = next_part(&mut source).map_err(failed)?;
        text += &lines_of(&part);
        text = match games.in_text(&text, &mut lines, part.is_empty(), visit)? {
            Continue(rest) if rest.len() > LARGEST_FILE => {
                return Err(ReadError { line: Some(lines + 1), ..Flaw::TooLarge.nowhere() });
            }
            Continue(rest) if !part.is_empty() => rest,
            Continue(_) | Break(()) => return Ok(()),
        };
    }
}

/// It ends with a line, or in a very long one with a character.
fn next_part(source: &mut impl BufRead) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.take(PART as u64).read_to_end(&mut bytes)?;
    source.take(PART as u64).read_until(b'\n', &mut bytes)?;
    while let Some(&byte @ 0x80..0xc0) = source.fill_buf()?.first() {
        bytes.push(byte);
        source.consume(1);
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn failed(error: io::Error) -> ReadError {
    Flaw::Io((&error).into()).nowhere()
}

struct Tracked<'a> {
    file: &'a File,
    position: &'a AtomicU64,
}

impl Read for Tracked<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(into)?;
        self.position.fetch_add(count as u64, Relaxed);
        Ok(count)
    }
}
