//! Enforces the limits on a file's size.

use std::io::{self, Read};

use crate::proof::is_proof;
use crate::record::formats::sgf;
use crate::record::model::{MAX_FILE_BYTES, MAX_OWN_FILE_BYTES};

/// Returns whether a file with this content exceeds its size limit.
pub(crate) fn is_too_large(bytes: &[u8]) -> bool {
    bytes.len() > limit(bytes)
}

/// Reads `source` to its end, or to one byte past the size limit.
pub(crate) fn read_to_limit(mut source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(2048);
    source.by_ref().take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES {
        source.take((limit(&bytes) - MAX_FILE_BYTES) as u64).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Returns the size limit for a file that starts with these bytes.
fn limit(start: &[u8]) -> usize {
    if sgf::is_ours(start) || is_proof(start) { MAX_OWN_FILE_BYTES } else { MAX_FILE_BYTES }
}
