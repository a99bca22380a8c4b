use std::io::{BufReader, Bytes, Read};

/// No command or reply comes near this, and a longer line must not fill the memory.
const LONGEST: usize = 64 << 10;

/// A line that went past the limit. The rest of it is skipped.
#[derive(Debug, PartialEq, Eq)]
pub struct TooLong;

/// Trimmed lines that end in CR, LF or the end of input, in any encoding. CRLF yields a blank line too.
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
                Some(Ok(_)) if line.len() == LONGEST => {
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

/// The first word of a line in upper case, and the rest.
pub fn split_keyword(line: &str) -> (String, &str) {
    let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (keyword.to_ascii_uppercase(), rest.trim())
}
