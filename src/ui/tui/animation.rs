//! The few frames that draw the eye to a reply, a falling disc or a winning line. Any key ends them.

use std::time::{Duration, Instant};

/// Before the computer's reply.
pub const BEAT: Duration = Duration::from_millis(350);
const FRAME: Duration = Duration::from_millis(110);
/// A disc falls a row in each of these.
const FALL_FRAME: Duration = Duration::from_millis(40);
/// The new stone lights up twice.
const FLASH_FRAMES: usize = 3;
const MOST_LINE_FRAMES: usize = 5;

#[derive(Clone, Copy)]
pub struct Animation {
    started: Instant,
    frame: usize,
    /// Those of a fall come first.
    rows_to_fall: usize,
    frames: usize,
}

impl Animation {
    /// For a move that completes a line of so many stones, or of none.
    pub fn new(line: usize) -> Animation {
        let frames = if line == 0 { FLASH_FRAMES } else { line.min(MOST_LINE_FRAMES) };
        Animation { started: Instant::now(), frame: 0, rows_to_fall: 0, frames }
    }

    /// The same for a disc that falls so many rows, and then needs no flash.
    pub fn falling(rows: usize, line: usize) -> Option<Animation> {
        const MOST_ROWS: usize = 8;
        let rows_to_fall = rows.min(MOST_ROWS);
        let frames = rows_to_fall + line.min(MOST_LINE_FRAMES);
        (frames > 0).then_some(Animation {
            started: Instant::now(),
            frame: 0,
            rows_to_fall,
            frames,
        })
    }

    /// How many rows the disc is above where it will rest.
    pub fn height(self) -> usize {
        self.rows_to_fall.saturating_sub(self.frame)
    }

    pub fn until_next_frame(self) -> Duration {
        let (due, fallen) = (self.frame as u32 + 1, (self.frame + 1).min(self.rows_to_fall) as u32);
        (FALL_FRAME * fallen + FRAME * (due - fallen)).saturating_sub(self.started.elapsed())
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
        line * self.frame.saturating_sub(self.rows_to_fall)
            / (self.frames - self.rows_to_fall).max(1)
    }
}
