//! Inspects a file that is about to be replaced, to find out what would be lost.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::record::common::decode::decode;
use crate::record::formats::{renlib, sgf};
use crate::record::input::contents::count;
use crate::record::input::detect::TextFormat;
use crate::record::input::read::read;
use crate::record::model::{COLUMN_RULE, Format, Overrides};

/// The format and number of games of a file that is already on disk.
pub(crate) struct Existing {
    /// The file's format, or `None` for text that is not a record. Binary files, and formats that
    /// cannot be written, are [`Format::Other`].
    pub format: Option<Format>,
    /// The number of games, including damaged ones.
    pub games: usize,
}

impl Existing {
    pub fn of(bytes: &[u8], given: Overrides) -> Existing {
        let text = decode(bytes, given).text;
        // A power cut can leave zero bytes inside an SGF, so only zero bytes before the SGF's start
        // mean a binary file.
        let above_sgf = &text[..sgf::find(&text).unwrap_or(text.len())];
        let is_binary = renlib::is_library(bytes) || above_sgf.contains('\0');
        let is_picture = text.lines().take(3).any(|line| line.trim_start().starts_with("<svg"));
        let format = match TextFormat::of(&text, given) {
            _ if is_binary => Format::Other,
            _ if is_picture => return Existing { format: Some(Format::Svg), games: 1 },
            TextFormat::Sgf => Format::Sgf,
            TextFormat::Psq => Format::Psq,
            TextFormat::List | TextFormat::Shown => return Existing::of_list(bytes, given),
            _ => Format::Other,
        };
        Existing { format: Some(format), games: count(bytes, given) }
    }

    /// Inspects text that may be a move list. Only reading it can tell moves from prose, and a
    /// second attempt under gravity is needed to recognise columns.
    fn of_list(bytes: &[u8], given: Overrides) -> Existing {
        let first = Overrides { game: None, ..given };
        let reading = read(bytes, first)
            .or_else(|_| read(bytes, Overrides { rule: Some(COLUMN_RULE), ..first }));
        match reading {
            Ok(reading) => Existing { format: Some(reading.format), games: reading.games },
            Err(_) => Existing { format: None, games: count(bytes, given) },
        }
    }
}

/// Returns whether `path` has a file that is not empty. A folder there is an error.
pub(super) fn has_content(path: &Path) -> io::Result<bool> {
    match path.metadata() {
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        found => Ok(found.is_ok_and(|it| it.is_file() && it.len() > 0)),
    }
}

/// Returns up to `length` bytes from the start of the file at `path`, or `None` if no file with
/// content is there.
pub(super) fn head(path: &Path, length: usize) -> io::Result<Option<Vec<u8>>> {
    if !has_content(path)? {
        return Ok(None);
    }
    let mut head = Vec::new();
    File::open(path)?.take(length as u64).read_to_end(&mut head)?;
    Ok(Some(head))
}
