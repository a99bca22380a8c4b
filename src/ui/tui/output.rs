//! The way out for a frame: one write, so that no half-drawn frame shows.

use std::io::{self, Write};

pub struct Output {
    frame: Vec<u8>,
    /// crossterm spells every colour as one of 256, which a terminal of sixteen may not know.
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
fn only_the_colours_of_a_frame_are_spelt_anew() {
    let frame = "a\x1b[38;5;9;48;5;3m38;5;1m\x1b[38;5H五\x1b[?25l\x1b[39;48;5;15m";
    assert_eq!(in_basic_codes(frame), "a\x1b[91;43m38;5;1m\x1b[38;5H五\x1b[?25l\x1b[39;107m");
}
