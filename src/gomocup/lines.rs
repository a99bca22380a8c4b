//! Reads the protocol's lines, with a limit on their length.

use std::io::{BufReader, Bytes, Read};

/// The maximum length of a line in bytes. No valid line comes close, and the limit bounds memory.
const MAX_LINE_BYTES: usize = 64 << 10;

/// The error for a line that exceeds the maximum length. The rest of the line is skipped.
#[derive(Debug, PartialEq, Eq)]
pub struct TooLong;

/// An iterator over trimmed lines that end in CR, LF or the end of input. Invalid UTF-8 is
/// replaced, and CRLF yields an extra blank line.
pub struct LineReader<R> {
    bytes: Bytes<BufReader<R>>,
    skipping: bool,
}

impl<R: Read> LineReader<R> {
    pub fn new(source: R) -> LineReader<R> {
        LineReader { bytes: BufReader::new(source).bytes(), skipping: false }
    }
}

impl<R: Read> Iterator for LineReader<R> {
    type Item = Result<String, TooLong>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut line = Vec::new();
        loop {
            match self.bytes.next() {
                Some(Ok(b'\n' | b'\r')) => break,
                Some(Ok(_)) if self.skipping => {}
                Some(Ok(_)) if line.len() == MAX_LINE_BYTES => {
                    self.skipping = true;
                    return Some(Err(TooLong));
                }
                Some(Ok(byte)) => line.push(byte),
                None | Some(Err(_)) if line.is_empty() => return None,
                None | Some(Err(_)) => break,
            }
        }
        self.skipping = false;
        Some(Ok(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned()))
    }
}

/// Splits a line into its first word, in upper case, and the rest.
pub fn split_keyword(line: &str) -> (String, &str) {
    let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (keyword.to_ascii_uppercase(), rest.trim())
}
