//! Framing on a byte stream: a two-byte big-endian length, followed by that many bytes.

use std::io::{self, Read, Write};

/// The maximum length of a message's text, in bytes.
pub const MAX_TEXT_BYTES: usize = 1024;
/// The length of the authentication tag that Noise adds to a message, in bytes.
pub const TAG_BYTES: usize = 16;
/// The maximum length of a frame, in bytes.
pub const MAX_BYTES: usize = MAX_TEXT_BYTES + TAG_BYTES;

pub fn read(mut stream: impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 2];
    stream.read_exact(&mut length)?;
    let length = usize::from(u16::from_be_bytes(length));
    if length > MAX_BYTES {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut frame = vec![0; length];
    stream.read_exact(&mut frame).map(|()| frame)
}

/// Writes a frame with a single write, so that it is sent in one packet.
pub fn write(mut stream: impl Write, frame: &[u8]) -> io::Result<()> {
    stream.write_all(&[&(frame.len() as u16).to_be_bytes(), frame].concat())
}
