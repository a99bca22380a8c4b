//! Lines that have been typed or piped before their turn has come.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use super::keyboard::{Keyboard, Typed};

/// More than the longest game needs.
const MOST_LINES: usize = 4096;

#[derive(Default)]
pub struct Typeahead {
    /// Each with whether it came while the person was not to act.
    lines: VecDeque<(String, bool)>,
    pub has_ended: bool,
}

impl Typeahead {
    pub fn fill(&mut self, keyboard: &Keyboard, is_to_act: bool) -> io::Result<()> {
        while !self.has_ended && self.lines.len() < MOST_LINES {
            match keyboard.next_verbatim(Some(Duration::ZERO))? {
                Typed::Line(line) => self.lines.push_back((line, !is_to_act)),
                Typed::NothingYet => break,
                Typed::End => self.has_ended = true,
            }
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// `is_due` is given the next line, and whether that came out of turn.
    pub fn next_if(&mut self, is_due: impl FnOnce(&str, bool) -> bool) -> Option<String> {
        self.lines.pop_front_if(|(line, came_early)| is_due(line, *came_early)).map(|it| it.0)
    }
}
