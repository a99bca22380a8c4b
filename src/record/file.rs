//! Records on disk.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use super::decode::{Decoded, decode};
use super::error::unread;
use super::size::{is_too_large, read_to_limit};
use super::{Flaw, Overrides, ReadError, gzip};

/// The text of a file that may have any encoding that a record may.
pub(crate) fn read_text(path: &Path, given: Overrides) -> Result<Decoded, ReadError> {
    load(path).map(|bytes| decode(&bytes, given))
}

/// A file's bytes, up to the limit. The path `-` is standard input.
pub(crate) fn load(path: &Path) -> Result<Vec<u8>, ReadError> {
    if path == Path::new("-") {
        load_from(io::stdin().lock())
    } else {
        load_from(BufReader::new(File::open(path).map_err(unread)?))
    }
}

/// Gzip is unpacked, and the limit is on what comes out.
pub(super) fn load_from(source: impl BufRead) -> Result<Vec<u8>, ReadError> {
    match gzip::unpacked(source).and_then(read_to_limit).map_err(unread)? {
        bytes if is_too_large(&bytes) => Err(Flaw::TooLarge.nowhere()),
        bytes => Ok(bytes),
    }
}
