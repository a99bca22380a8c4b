//! A queue of the lines that were typed or piped before the person's turn in a network game.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use super::keyboard::{Keyboard, Typed};

/// The maximum number of queued lines, which is more than the longest game needs.
const MAX_LINES: usize = 4096;

#[derive(Default)]
pub struct Typeahead {
    lines: VecDeque<String>,
    /// Whether the end of the input has been reached.
    pub has_ended: bool,
}

impl Typeahead {
    /// Returns the next line from the keyboard without waiting. Reads nothing if the queue is full.
    pub fn read(&mut self, keyboard: &Keyboard) -> io::Result<Option<String>> {
        if self.lines.len() < MAX_LINES {
            match keyboard.next_verbatim(Some(Duration::ZERO))? {
                Typed::Line(line) => return Ok(Some(line)),
                Typed::NothingYet => {}
                Typed::End => self.has_ended = true,
            }
        }
        Ok(None)
    }

    pub fn push(&mut self, line: String) {
        self.lines.push_back(line);
    }

    pub fn clear(&mut self) {
        self.lines.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Removes and returns the first queued line, if `is_due` accepts it.
    pub fn next_if(&mut self, is_due: impl FnOnce(&str) -> bool) -> Option<String> {
        self.lines.pop_front_if(|line| is_due(line))
    }
}
