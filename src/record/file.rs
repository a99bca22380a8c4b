//! Records on disk.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::decode::decode;
use super::read::LARGEST_FILE;
use super::{Cause, Format, Loss, Overrides, ReadError, Reading, Record, read, write};

/// As [`read`]. The path `-` is standard input.
pub(crate) fn read_file(path: &Path, given: Overrides) -> Result<Reading, ReadError> {
    read(&load(path)?, given)
}

/// The text of a file that may have any encoding that a record may.
pub(crate) fn read_text(path: &Path) -> Result<String, ReadError> {
    load(path).map(|bytes| decode(&bytes))
}

/// Writes the format that the extension asks for, or else SGF. The file appears whole or not at all.
/// Without `overwrite`, one that exists is an [`io::ErrorKind::AlreadyExists`].
pub(crate) fn write_file(path: &Path, record: &Record, overwrite: bool) -> io::Result<Vec<Loss>> {
    let written = write(record, Format::of_path(path).unwrap_or(Format::Sgf));
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // `File::create_new` gives the usual permissions, where a temporary file's are private.
    let mut temporary = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    temporary.write_all(written.text.as_bytes())?;
    if overwrite { temporary.persist(path) } else { temporary.persist_noclobber(path) }?;
    Ok(written.losses)
}

fn load(path: &Path) -> Result<Vec<u8>, ReadError> {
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
        Ok(_) => Err(Cause::TooLarge.nowhere()),
        Err(error) => Err(Cause::Io((&error).into()).nowhere()),
    }
}
