//! Prepares text for messages. Text from a file, the network or another program is made safe first.

use std::borrow::Borrow;

/// Returns untrusted text as one line, without characters that could control a terminal or reorder
/// the surrounding text.
pub fn printable(text: &str) -> String {
    let harmless = |character: char| match character {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{61c}' | '\u{200e}' | '\u{200f}' => '?',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '?',
        _ if character.is_control() => '?',
        _ => character,
    };
    text.chars().map(harmless).collect()
}

/// Returns the start of untrusted text, short and safe enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    clipped(text, 60)
}

/// Returns [`printable`] text, cut off with `...` after `max_chars` characters.
pub fn clipped(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// Lists the items as an English sentence does: `a, b or c` for the conjunction "or".
pub fn in_words(items: &[impl Borrow<str>], conjunction: &str) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("{} {conjunction} {}", earlier.join(", "), last.borrow())
        }
        _ => items.concat(),
    }
}
