//! The few frames that draw the eye to a reply or a winning line. Any key ends them.

use std::time::{Duration, Instant};

/// Before the computer's reply.
pub const BEAT: Duration = Duration::from_millis(350);
const FRAME: Duration = Duration::from_millis(110);
/// The new stone lights up twice.
const FLASH_FRAMES: usize = 3;
const MOST_LINE_FRAMES: usize = 5;

#[derive(Clone, Copy)]
pub struct Animation {
    started: Instant,
    frame: usize,
    frames: usize,
}

impl Animation {
    /// For a move that completes a line of so many stones, or of none.
    pub fn new(line: usize) -> Animation {
        let frames = if line == 0 { FLASH_FRAMES } else { line.min(MOST_LINE_FRAMES) };
        Animation { started: Instant::now(), frame: 0, frames }
    }

    pub fn until_next_frame(self) -> Duration {
        (FRAME * (self.frame as u32 + 1)).saturating_sub(self.started.elapsed())
    }

    /// The frame after this one, unless it is the last.
    pub fn next(self) -> Option<Animation> {
        Some(Animation { frame: self.frame + 1, ..self }).filter(|it| it.frame < it.frames)
    }

    pub fn is_flashing(self) -> bool {
        self.frame.is_multiple_of(2)
    }

    /// How many stones of a line this long have lit up.
    pub fn lit(self, line: usize) -> usize {
        line * self.frame / self.frames
    }
}
