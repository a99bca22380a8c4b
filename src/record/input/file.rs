//! Loads a file or standard input into memory, within the size limit.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use super::gzip;
use super::size::{is_too_large, read_to_limit};
use crate::record::common::decode::{Decoded, decode};
use crate::record::model::{Overrides, ReadError, ReadErrorKind, io_read_error};

/// Loads a text file and decodes it, choosing the encoding as for a record.
pub(crate) fn read_text(path: &Path, given: Overrides) -> Result<Decoded, ReadError> {
    load(path).map(|bytes| decode(&bytes, given))
}

/// Loads a file's bytes, and fails if they exceed the size limit. The path `-` means standard
/// input.
pub(crate) fn load(path: &Path) -> Result<Vec<u8>, ReadError> {
    if path == Path::new("-") {
        load_from(io::stdin().lock())
    } else {
        load_from(BufReader::new(File::open(path).map_err(io_read_error)?))
    }
}

/// Loads all of `source`. Gzip is unpacked, and the size limit applies to the unpacked bytes.
pub(crate) fn load_from(source: impl BufRead) -> Result<Vec<u8>, ReadError> {
    match gzip::unpacked(source).and_then(read_to_limit).map_err(io_read_error)? {
        bytes if is_too_large(&bytes) => Err(ReadErrorKind::TooLarge.without_location()),
        bytes => Ok(bytes),
    }
}
