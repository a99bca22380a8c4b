//! Collects the end of an engine's standard error, which often says why the engine failed.

use std::io::Read;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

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
    /// Reads `source` to its end, so that the engine never blocks on writing to it.
    pub fn follow(&self, mut source: impl Read) {
        let mut chunk = [0; MAX_BYTES];
        loop {
            let count = source.read(&mut chunk).unwrap_or(0);
            let (bytes, has_ended) = &mut *lock(&self.state);
            bytes.extend(&chunk[..count]);
            bytes.drain(..bytes.len().saturating_sub(MAX_BYTES));
            if count == 0 {
                *has_ended = true;
                return self.ended.notify_all();
            }
        }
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
