//! A column's letter that was pressed on a 3x3 board, and that a digit may still turn into a point.

use std::time::{Duration, Instant};

use super::input::Input;
use crate::engine::Point;

/// How soon after the letter a digit still completes the point.
const MAX_PAUSE: Duration = Duration::from_secs(1);

pub struct ColumnLetter {
    pub letter: char,
    pub pressed: Instant,
    pub effect: LetterEffect,
}

/// What became of the letter's own meaning, since `a` and `c` are the keys of screens too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LetterEffect {
    /// The letter has acted at once, over the game or a replay, and a digit closes what it opened.
    /// `was_assisted` says whether the game counted as assisted before that.
    Applied { was_assisted: bool },
    /// The letter acts only if no digit follows, because it would close the screen with the board.
    Waiting,
}

impl ColumnLetter {
    /// Returns the point that the key completes, if it is a digit and comes in time.
    pub fn point(&self, key: Input) -> Option<Point> {
        let Input::Char(digit) = key else { return None };
        format!("{}{digit}", self.letter).parse().ok().filter(|_| !self.time_left().is_zero())
    }

    pub fn time_left(&self) -> Duration {
        MAX_PAUSE.saturating_sub(self.pressed.elapsed())
    }

    pub fn is_waiting(&self) -> bool {
        self.effect == LetterEffect::Waiting
    }
}
