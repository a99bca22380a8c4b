//! Lines that have been typed or piped before their turn has come.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use super::keyboard::{Keyboard, Typed};

/// More than the longest game needs.
const MOST_LINES: usize = 4096;

#[derive(Default)]
pub struct Typeahead {
    lines: VecDeque<String>,
    pub has_ended: bool,
}

impl Typeahead {
    /// The next line that has come, if there is room to keep it.
    pub fn read(&mut self, keyboard: &Keyboard) -> io::Result<Option<String>> {
        if self.lines.len() < MOST_LINES {
            match keyboard.next_verbatim(Some(Duration::ZERO))? {
                Typed::Line(line) => return Ok(Some(line)),
                Typed::NothingYet => {}
                Typed::End => self.has_ended = true,
            }
        }
        Ok(None)
    }

    pub fn keep(&mut self, line: String) {
        self.lines.push_back(line);
    }

    pub fn forget(&mut self) {
        self.lines.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn next_if(&mut self, is_due: impl FnOnce(&str) -> bool) -> Option<String> {
        self.lines.pop_front_if(|line| is_due(line))
    }
}
