//! Fitting text to a width. Chinese is double width, and may break between any two characters.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub fn width(text: &str) -> u16 {
    text.width().try_into().unwrap_or(u16::MAX)
}

/// The text, cut short with `..` if it is wider than `room`.
pub fn fit(text: &str, room: u16) -> String {
    if width(text) <= room {
        return text.to_owned();
    }
    let dots = &".."[..usize::from(room.min(2))];
    format!("{}{dots}", &text[..end_within(text, room - width(dots))])
}

/// The text in exactly `room` columns.
pub fn pad(text: &str, room: u16) -> String {
    let text = fit(text, room);
    format!("{text}{}", " ".repeat(room.saturating_sub(width(&text)).into()))
}

/// The text as lines no wider than `room`.
pub fn wrap(text: &str, room: u16) -> Vec<String> {
    let room = room.max(2);
    let mut lines = Vec::new();
    for mut rest in text.split('\n') {
        while width(rest) > room {
            let first = rest.chars().next().map_or(0, char::len_utf8);
            let limit = end_within(rest, room).max(first);
            let at = (1..=limit).rfind(|&at| may_break(rest, at)).unwrap_or(limit);
            lines.push(rest[..at].trim_end().to_owned());
            rest = rest[at..].trim_start();
        }
        lines.push(rest.to_owned());
    }
    lines
}

/// The length in bytes of the longest start of the text that fits.
fn end_within(text: &str, room: u16) -> usize {
    let mut used = 0;
    let overflows = |&(_, character): &(usize, char)| {
        used += character.width().unwrap_or(0);
        used > usize::from(room)
    };
    text.char_indices().find(overflows).map_or(text.len(), |(at, _)| at)
}

fn may_break(text: &str, at: usize) -> bool {
    let Some((left, right)) = text.split_at_checked(at) else { return false };
    let (Some(before), Some(after)) = (left.chars().last(), right.chars().next()) else {
        return false;
    };
    let is_wide = |character: char| character.width() == Some(2);
    let clings = "，。、：；！？）”".contains(after) || "（“".contains(before);
    !clings && (before == ' ' || after == ' ' || is_wide(before) || is_wide(after))
}
