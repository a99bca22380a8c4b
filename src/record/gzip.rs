//! Files that are packed with gzip.

use std::io::{self, BufRead, ErrorKind, Read};

use flate2::bufread::MultiGzDecoder;

use super::Flaw;

const MAGIC: &[u8] = b"\x1f\x8b\x08";
/// A few megabytes of gzip can unpack to any size, so reading has to stop somewhere.
const LARGEST_UNPACKED: u64 = 1 << 30;

pub(super) fn is_packed(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

/// The bytes of `source`, unpacked if they are gzip. [`Flaw::of_io`] tells what its errors mean.
pub(super) fn unpacked<'a>(mut source: impl BufRead + 'a) -> io::Result<Box<dyn Read + 'a>> {
    // A pipe may bring the first bytes one at a time.
    let mut start = Vec::new();
    source.by_ref().take(MAGIC.len() as u64).read_to_end(&mut start)?;
    let is_packed = is_packed(&start);
    let whole = io::Cursor::new(start).chain(source);
    Ok(match is_packed {
        true => Box::new(Unpacking { decoder: MultiGzDecoder::new(whole), count: 0 }),
        false => Box::new(whole),
    })
}

struct Unpacking<R> {
    decoder: MultiGzDecoder<R>,
    count: u64,
}

impl<R: BufRead> Read for Unpacking<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(into).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => io::Error::other(Flaw::CutOff),
            ErrorKind::InvalidInput | ErrorKind::InvalidData => io::Error::other(Flaw::BadGzip),
            _ => error,
        })?;
        self.count += count as u64;
        match self.count {
            ..=LARGEST_UNPACKED => Ok(count),
            _ => Err(io::Error::other(Flaw::TooLargeUnpacked)),
        }
    }
}
