//! The end of what an engine writes to its standard error, which often says why it failed.

use std::io::Read;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::record::printable;

const KEPT_BYTES: usize = 2048;
const SHOWN_LINES: usize = 3;
const SHOWN_CHARACTERS: usize = 200;
/// The last words of a program that has just failed may still be on their way.
const PATIENCE: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Tail {
    /// The last bytes, and whether no more will come.
    state: Mutex<(Vec<u8>, bool)>,
    ended: Condvar,
}

impl Tail {
    /// Reads to the end, so that the writer never blocks.
    pub fn follow(&self, mut source: impl Read) {
        let mut chunk = [0; KEPT_BYTES];
        loop {
            let count = source.read(&mut chunk).unwrap_or(0);
            let (bytes, has_ended) =
                &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
            bytes.extend(&chunk[..count]);
            bytes.drain(..bytes.len().saturating_sub(KEPT_BYTES));
            if count == 0 {
                *has_ended = true;
                return self.ended.notify_all();
            }
        }
    }

    /// The last few lines, as one that is short and printable.
    pub fn last_words(&self) -> String {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.ended.wait_timeout_while(state, PATIENCE, |(_, has_ended)| !*has_ended);
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(&state.0);
        // A traceback underlines its code, which says nothing here.
        let has_words = |line: &&str| line.contains(char::is_alphanumeric);
        let lines = Vec::from_iter(text.lines().map(str::trim).filter(has_words));
        let words = printable(&lines[lines.len().saturating_sub(SHOWN_LINES)..].join(" | "));
        match words.char_indices().nth_back(SHOWN_CHARACTERS) {
            Some((start, _)) => format!("...{}", &words[start..]),
            None => words,
        }
    }
}
