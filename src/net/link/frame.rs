//! Frames on a stream: two bytes of length, and then so many bytes.

use std::io::{self, Read, Write};

/// The most text in a message.
pub const LONGEST_TEXT: usize = 1024;
/// What Noise adds to it.
pub const TAG: usize = 16;
pub const LONGEST: usize = LONGEST_TEXT + TAG;

pub fn read(mut stream: impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 2];
    stream.read_exact(&mut length)?;
    let length = usize::from(u16::from_be_bytes(length));
    if length > LONGEST {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut frame = vec![0; length];
    stream.read_exact(&mut frame).map(|()| frame)
}

/// In one write, so that it leaves in one packet.
pub fn write(mut stream: impl Write, frame: &[u8]) -> io::Result<()> {
    stream.write_all(&[&(frame.len() as u16).to_be_bytes(), frame].concat())
}
