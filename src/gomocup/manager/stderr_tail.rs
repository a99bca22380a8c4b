//! Collects the end of an engine's standard error, which often says why the engine failed.

use std::io::{self, Read};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::gomocup::lines::LineReader;
use crate::record::printable;
use crate::sys::mutex::lock;

const MAX_BYTES: usize = 2048;
const SHOWN_LINES: usize = 3;
const SHOWN_CHARACTERS: usize = 200;
/// How long to wait for standard error to close, since a failed engine's output may still be in the
/// pipe.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(100);

/// The last bytes of a stream, shared between the thread that reads them and the manager.
#[derive(Default)]
pub struct StderrTail {
    /// The last bytes, and whether the stream has ended.
    state: Mutex<(Vec<u8>, bool)>,
    ended: Condvar,
}

impl StderrTail {
    /// Reads `source` to its end, so that the engine never blocks on writing to it. Each line also
    /// goes to `log`.
    pub fn follow(&self, source: impl Read, log: impl Fn(&str)) {
        LineReader::new(Tee { source, tail: self }).flatten().for_each(|line| log(&line));
        lock(&self.state).1 = true;
        self.ended.notify_all();
    }

    /// Returns the last few lines, joined into one short, printable line.
    pub fn last_lines(&self) -> String {
        let state = lock(&self.state);
        let waited =
            self.ended.wait_timeout_while(state, CLOSE_TIMEOUT, |(_, has_ended)| !*has_ended);
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(&state.0);
        // Skip lines without words, such as a traceback's underlining.
        let has_words = |line: &&str| line.contains(char::is_alphanumeric);
        let lines = Vec::from_iter(text.lines().map(str::trim).filter(has_words));
        let words = printable(&lines[lines.len().saturating_sub(SHOWN_LINES)..].join(" | "));
        match words.char_indices().nth_back(SHOWN_CHARACTERS) {
            Some((start, _)) => format!("...{}", &words[start..]),
            None => words,
        }
    }
}

/// A reader that copies its bytes to the tail as they arrive, even if their line never ends.
struct Tee<'a, R> {
    source: R,
    tail: &'a StderrTail,
}

impl<R: Read> Read for Tee<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        let (bytes, _) = &mut *lock(&self.tail.state);
        bytes.extend(&buffer[..count]);
        bytes.drain(..bytes.len().saturating_sub(MAX_BYTES));
        Ok(count)
    }
}
