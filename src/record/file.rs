//! Records on disk.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::decode::{Decoded, decode};
use super::read::LARGEST_FILE;
use super::{Flaw, Format, Loss, Overrides, ReadError, Record, write};
use crate::draft::{self, Readers};

/// The text of a file that may have any encoding that a record may.
pub(crate) fn read_text(path: &Path, given: Overrides) -> Result<Decoded, ReadError> {
    load(path).map(|bytes| decode(&bytes, given))
}

/// Writes the format that the extension asks for, or else SGF. The file appears whole or not at all.
/// Without `overwrite`, one that exists is an [`io::ErrorKind::AlreadyExists`]. Gravity in psq is
/// [`io::ErrorKind::InvalidData`], as every reader would play it as gomoku.
pub(crate) fn write_file(path: &Path, record: &Record, overwrite: bool) -> io::Result<Vec<Loss>> {
    let format = Format::of_path(path).unwrap_or(Format::Sgf);
    if format == Format::Psq && record.game.rules().has_gravity() {
        return Err(io::ErrorKind::InvalidData.into());
    }
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let written = write(record, format);
    if overwrite {
        draft::replace(path, &written.text, Readers::Usual)?;
    } else {
        draft::publish(draft::write(draft::folder_of(path), &written.text, Readers::Usual)?, path)?;
    }
    Ok(written.losses)
}

/// A file's bytes, up to the limit. The path `-` is standard input.
pub(crate) fn load(path: &Path) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    let mut fill =
        |source: &mut dyn Read| source.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes);
    let length = if path == Path::new("-") {
        fill(&mut std::io::stdin().lock())
    } else {
        File::open(path).and_then(|mut file| fill(&mut file))
    };
    match length {
        Ok(..=LARGEST_FILE) => Ok(bytes),
        Ok(_) => Err(Flaw::TooLarge.nowhere()),
        Err(error) => Err(Flaw::Io((&error).into()).nowhere()),
    }
}
