//! Short animations that draw attention to a reply, a falling disc or a winning line. Any key ends
//! an animation.

use std::time::{Duration, Instant};

/// The minimum delay before the computer's reply is shown.
pub const REPLY_DELAY: Duration = Duration::from_millis(350);
/// The duration of one frame of a flash or of a winning line.
const FRAME: Duration = Duration::from_millis(110);
/// The time that a disc takes to fall one row.
const FALL_FRAME: Duration = Duration::from_millis(40);
/// The number of frames in which a new stone flashes: on, off and on again.
const FLASH_FRAMES: usize = 3;
/// The maximum number of frames over which a winning line lights up.
const MAX_LINE_FRAMES: usize = 5;

/// The progress of the animation of one move.
#[derive(Clone, Copy)]
pub struct Animation {
    started: Instant,
    /// The index of the current frame.
    frame: usize,
    /// The number of rows that the disc falls. The fall takes the first frames, one for each row.
    rows_to_fall: usize,
    /// The total number of frames.
    frames: usize,
}

impl Animation {
    /// Animates a placed stone. `line` is the length of the winning line that it completes, or 0 if
    /// it does not win, in which case the stone flashes.
    pub fn new(line: usize) -> Animation {
        let frames = if line == 0 { FLASH_FRAMES } else { line.min(MAX_LINE_FRAMES) };
        Animation { started: Instant::now(), frame: 0, rows_to_fall: 0, frames }
    }

    /// Animates a disc that falls `rows` rows and completes a winning line of length `line`, or 0
    /// if it does not win. Returns `None` if there is nothing to animate.
    pub fn falling(rows: usize, line: usize) -> Option<Animation> {
        const MAX_ROWS: usize = 8;
        let rows_to_fall = rows.min(MAX_ROWS);
        let frames = rows_to_fall + line.min(MAX_LINE_FRAMES);
        (frames > 0).then_some(Animation {
            started: Instant::now(),
            frame: 0,
            rows_to_fall,
            frames,
        })
    }

    /// Returns how many rows the disc is above its resting place.
    pub fn height(self) -> usize {
        self.rows_to_fall.saturating_sub(self.frame)
    }

    pub fn until_next_frame(self) -> Duration {
        let (due, fallen) = (self.frame as u32 + 1, (self.frame + 1).min(self.rows_to_fall) as u32);
        (FALL_FRAME * fallen + FRAME * (due - fallen)).saturating_sub(self.started.elapsed())
    }

    /// Advances one frame. Returns `None` after the last frame.
    pub fn next(self) -> Option<Animation> {
        Some(Animation { frame: self.frame + 1, ..self }).filter(|it| it.frame < it.frames)
    }

    /// Returns whether a flashing stone is highlighted in this frame.
    pub fn is_flashing(self) -> bool {
        self.frame.is_multiple_of(2)
    }

    /// Returns how many stones of a winning line of length `line` are highlighted in this frame.
    pub fn lit(self, line: usize) -> usize {
        line * self.frame.saturating_sub(self.rows_to_fall)
            / (self.frames - self.rows_to_fall).max(1)
    }
}
