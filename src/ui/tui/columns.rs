//! Measuring, cutting and padding text in terminal columns.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Returns the number of terminal columns that `text` takes.
pub fn width(text: &str) -> u16 {
    text.width().try_into().unwrap_or(u16::MAX)
}

/// Returns `text`, cut short with `..` if it is wider than `room` columns.
pub fn fit(text: &str, room: u16) -> String {
    if width(text) <= room {
        return text.to_owned();
    }
    let dots = &".."[..usize::from(room.min(2))];
    let mut used = width(dots);
    let fits = |character: &char| {
        used += character.width().unwrap_or(0) as u16;
        used <= room
    };
    text.chars().take_while(fits).chain(dots.chars()).collect()
}

/// Returns `text`, cut short or padded with spaces to exactly `room` columns.
pub fn pad(text: &str, room: u16) -> String {
    let text = fit(text, room);
    format!("{text}{}", " ".repeat(room.saturating_sub(width(&text)).into()))
}
