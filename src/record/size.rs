//! How large a file may be.
//!
//! The SGF of a tree takes up to seven times the bytes of the file that it was read from. So our own
//! SGF has a higher limit than other files, and whatever opens can be saved and opened again.

use std::io::{self, Read};

use super::sgf;

pub(crate) const LARGEST_FILE: usize = 16 << 20;
const LARGEST_OWN_FILE: usize = 256 << 20;

/// Whether a file with this content is past its limit.
pub(crate) fn is_too_large(bytes: &[u8]) -> bool {
    bytes.len() > limit(bytes)
}

/// Reads to the end, or to one byte past the limit.
pub(crate) fn read_to_limit(mut source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(2048);
    source.by_ref().take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > LARGEST_FILE {
        source.take((limit(&bytes) - LARGEST_FILE) as u64).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn limit(start: &[u8]) -> usize {
    if sgf::is_ours(start) { LARGEST_OWN_FILE } else { LARGEST_FILE }
}
