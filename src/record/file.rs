//! Records on disk.

use std::fs::File;
use std::path::Path;

use super::decode::{Decoded, decode};
use super::size::{is_too_large, read_to_limit};
use super::{Flaw, Overrides, ReadError};

/// The text of a file that may have any encoding that a record may.
pub(crate) fn read_text(path: &Path, given: Overrides) -> Result<Decoded, ReadError> {
    load(path).map(|bytes| decode(&bytes, given))
}

/// A file's bytes, up to the limit. The path `-` is standard input.
pub(crate) fn load(path: &Path) -> Result<Vec<u8>, ReadError> {
    let bytes = if path == Path::new("-") {
        read_to_limit(std::io::stdin().lock())
    } else {
        File::open(path).and_then(read_to_limit)
    };
    match bytes {
        Ok(bytes) if is_too_large(&bytes) => Err(Flaw::TooLarge.nowhere()),
        Ok(bytes) => Ok(bytes),
        Err(error) => Err(Flaw::Io((&error).into()).nowhere()),
    }
}
