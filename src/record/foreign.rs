//! Text from a file, made safe to show.

/// Foreign text as one line that cannot steer a terminal or reorder what stands beside it.
pub(crate) fn printable(text: &str) -> String {
    let harmless = |character: char| match character {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{61c}' | '\u{200e}' | '\u{200f}' => '?',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '?',
        _ if character.is_control() => '?',
        _ => character,
    };
    text.chars().map(harmless).collect()
}

/// The start of foreign text, short and harmless enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    clipped(text, 60)
}

/// As [`printable`], cut short after so many characters.
pub(crate) fn clipped(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}
