//! The questions that find out what a terminal can show, and its replies.

use ratatui::layout::Size;

/// Asks whether the terminal accepts an image of one pixel in kitty's protocol.
pub const ASK_KITTY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
/// Asks for the terminal's name, and whether its mouse can report pixels. It also asks for 256
/// sixel colours, and then how many there are.
pub const ASK_FEATURES: &str = "\x1b[>q\x1b[?1016$p\x1b[?1;3;256S\x1b[?1;1;0S";
/// Asks for the size of a cell, and then for the device attributes. Practically every terminal
/// answers the latter, and it answers in order, so that reply ends the wait for the others.
pub const ASK_LAST: &str = "\x1b[16t\x1b[c";

/// One thing that the terminal says about itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It has kitty's graphics protocol.
    Kitty,
    /// Its name and version, in lower case.
    Name(String),
    /// Its mouse can report pixels instead of cells.
    PixelMouse,
    /// The number of colours that a sixel image may have.
    SixelColours(u16),
    /// The size of a cell in pixels.
    CellSize(Size),
    /// Its device attributes.
    Attributes { has_sixel: bool },
}

impl Reply {
    /// Parses a whole escape sequence. Returns `None` for a refusal or an unknown sequence.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only a Unix terminal is asked"))]
    pub fn parse(sequence: &str) -> Option<Reply> {
        if let Some(name) = sequence.strip_prefix("\x1bP>|") {
            return Some(Reply::Name(name.strip_suffix("\x1b\\")?.to_lowercase()));
        }
        let Some(control) = sequence.strip_prefix("\x1b[") else {
            return (sequence == "\x1b_Gi=31;OK\x1b\\").then_some(Reply::Kitty);
        };
        let numbers = control.split(|it: char| !it.is_ascii_digit());
        let numbers = Vec::from_iter(numbers.filter_map(|it| it.parse::<u16>().ok()));
        match (control.chars().last()?, &numbers[..]) {
            // The mode is set (1) or can be set (2).
            ('y', [1016, 1 | 2]) => Some(Reply::PixelMouse),
            ('S', &[1, 0, count]) if count >= 2 => Some(Reply::SixelColours(count)),
            ('t', &[6, height, width]) => Some(Reply::CellSize(Size { width, height })),
            // The first number is the terminal's class, and the others are its features.
            ('c', numbers) => {
                Some(Reply::Attributes { has_sixel: numbers.iter().skip(1).any(|&it| it == 4) })
            }
            _ => None,
        }
    }

    /// Returns whether this reply is the last of those that were asked for together.
    pub fn is_last(&self) -> bool {
        matches!(self, Reply::Attributes { .. })
    }
}
