//! Sending each frame to the terminal so that no half-drawn frame is visible: its text in a single
//! write, and its images within a synchronised update.

use std::io::{self, Write};

use crossterm::cursor::{RestorePosition, SavePosition};
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};
use crossterm::{execute, queue};

use super::graphics::Update;

/// A writer that collects a frame and sends it to standard output when flushed.
pub struct Output {
    frame: Vec<u8>,
    /// Whether to rewrite the colour codes. crossterm always uses the 256-colour escape codes,
    /// which a terminal with sixteen colours may not understand.
    has_sixteen_colours: bool,
}

impl Output {
    pub fn new(has_sixteen_colours: bool) -> Output {
        Output { frame: Vec::new(), has_sixteen_colours }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frame.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut frame = std::mem::take(&mut self.frame);
        if self.has_sixteen_colours {
            frame = in_basic_codes(&String::from_utf8_lossy(&frame)).into_bytes();
        }
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }
}

/// Sends the part of an update that goes before a frame's text.
pub fn begin(update: &Update) -> io::Result<()> {
    if update.is_empty() {
        return Ok(());
    }
    queue!(io::stdout(), BeginSynchronizedUpdate)?;
    io::stdout().write_all(&update.before)
}

/// Sends the part of an update that goes after a frame's text, and leaves the caret where it is.
pub fn end(update: &Update) -> io::Result<()> {
    if update.is_empty() {
        return Ok(());
    }
    let mut out = io::stdout().lock();
    queue!(out, SavePosition)?;
    out.write_all(&update.after)?;
    execute!(out, RestorePosition, EndSynchronizedUpdate)
}

/// Rewrites the 256-colour escape codes for colours 0 to 15 as the basic codes: 30 to 37 and 90 to
/// 97 for text, and 10 higher for backgrounds.
fn in_basic_codes(frame: &str) -> String {
    let is_code = |character: char| character.is_ascii_digit() || character == ';';
    let mut sequences = frame.split("\x1b[");
    let mut text = sequences.next().unwrap_or_default().to_owned();
    for sequence in sequences {
        let (codes, rest) = sequence.split_at(sequence.find(|it| !is_code(it)).unwrap_or(0));
        let (codes, mut basic) = (Vec::from_iter(codes.split(';')), Vec::new());
        let mut left = &codes[..];
        while let [code, after @ ..] = left {
            left = after;
            basic.push(match (*code, after) {
                ("38" | "48", ["5", index, after @ ..])
                    if let Ok(index @ ..16u8) = index.parse()
                        && rest.starts_with('m') =>
                {
                    left = after;
                    let dark = if *code == "38" { 30 } else { 40 };
                    (dark + index % 8 + index / 8 * 60).to_string()
                }
                _ => code.to_string(),
            });
        }
        text.extend(["\x1b[", &basic.join(";"), rest]);
    }
    text
}

#[test]
fn only_the_colour_codes_of_a_frame_are_rewritten() {
    let frame = "a\x1b[38;5;9;48;5;3m38;5;1m\x1b[38;5H五\x1b[?25l\x1b[39;48;5;15m";
    assert_eq!(in_basic_codes(frame), "a\x1b[91;43m38;5;1m\x1b[38;5H五\x1b[?25l\x1b[39;107m");
}
