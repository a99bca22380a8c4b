//! Packs and unpacks gzip files.

use std::io::{self, BufRead, ErrorKind, Read};

use flate2::Compression;
use flate2::bufread::{GzEncoder, MultiGzDecoder};

use crate::record::model::ReadErrorKind;

const MAGIC: &[u8] = b"\x1f\x8b\x08";
/// The maximum unpacked size, in bytes. A few megabytes of gzip can unpack to gigabytes.
const MAX_UNPACKED_BYTES: u64 = 1 << 30;

/// Returns whether a file that starts with these bytes is gzip.
pub(crate) fn is_packed(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

pub(crate) fn packed(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut packed = Vec::new();
    GzEncoder::new(bytes, Compression::default()).read_to_end(&mut packed)?;
    Ok(packed)
}

/// Returns a reader of `source` that unpacks it if it is gzip. An error in unpacking is an
/// `io::Error` that wraps a `ReadErrorKind`.
pub(crate) fn unpacked<'a>(mut source: impl BufRead + 'a) -> io::Result<Box<dyn Read + 'a>> {
    // A pipe may deliver the first bytes one at a time.
    let mut start = Vec::new();
    source.by_ref().take(MAGIC.len() as u64).read_to_end(&mut start)?;
    let is_packed = is_packed(&start);
    let whole = io::Cursor::new(start).chain(source);
    Ok(match is_packed {
        true => Box::new(Unpacking { decoder: MultiGzDecoder::new(whole), count: 0 }),
        false => Box::new(whole),
    })
}

/// A gzip reader that enforces the maximum unpacked size.
struct Unpacking<R> {
    decoder: MultiGzDecoder<R>,
    /// The number of bytes unpacked so far.
    count: u64,
}

impl<R: BufRead> Read for Unpacking<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(into).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => io::Error::other(ReadErrorKind::CutOff),
            ErrorKind::InvalidInput | ErrorKind::InvalidData => {
                io::Error::other(ReadErrorKind::BadGzip)
            }
            _ => error,
        })?;
        self.count += count as u64;
        match self.count {
            ..=MAX_UNPACKED_BYTES => Ok(count),
            _ => Err(io::Error::other(ReadErrorKind::TooLargeUnpacked)),
        }
    }
}
