//! Finds the end of an SGF value. By the grammar it is the first unescaped `]`, but people and
//! programs forget the escape, and a wrong encoding can add an escape or hide the bracket.

use encoding_rs::Encoding;

/// The maximum number of brackets and semicolons to search for a value's end, which keeps scanning
/// linear in time.
const LOOKAHEAD: usize = 32;

/// The offset where a value ends, and the offset where the text after it starts.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub value: usize,
    pub next: usize,
}

impl End {
    fn at(bracket: usize) -> End {
        End { value: bracket, next: bracket + 1 }
    }
}

/// Returns the end, according to the grammar, of the value that starts at `start`.
pub(super) fn strict_end(text: &str, start: usize) -> Option<End> {
    marks(text, start).find(|&(_, mark)| mark == b']').map(|(offset, _)| End::at(offset))
}

/// Returns a later end for free text that apparently ends at `end`, if an unmatched `]` follows.
pub(super) fn later_end(text: &str, start: usize, end: End) -> Option<End> {
    let mut found = None;
    let mut open = marks(&text[..end.value], start).filter(|&(_, mark)| mark == b'[').count();
    while let Some(bracket) = unmatched_bracket(text, found.unwrap_or(end).next, open > 0) {
        found = Some(End::at(bracket));
        open = open.saturating_sub(1);
    }
    found
}

/// Returns the offset of the next unmatched `]` before another node starts. A `[` on the way starts
/// a property and ends the search, unless `may_hold_pairs` says that the value has an open `[`.
fn unmatched_bracket(text: &str, start: usize, may_hold_pairs: bool) -> Option<usize> {
    let mut depth = 0;
    for (offset, mark) in marks(text, start).take(LOOKAHEAD) {
        match mark {
            b']' if depth == 0 => return Some(offset),
            b']' => depth -= 1,
            b'[' if may_hold_pairs => depth += 1,
            b';' if !starts_node(&text[offset + 1..]) => {}
            _ => return None,
        }
    }
    None
}

/// Returns the end of a value whose `]` was lost in decoding, if that happened.
///
/// In East Asian encodings, a character's last byte may equal `\` or `]`. Decoding with the wrong
/// encoding then escapes the bracket, or absorbs it into a character.
pub(super) fn hidden_end(text: &str, start: usize, encoding: &'static Encoding) -> Option<End> {
    let mut is_escaped = false;
    for (index, character) in text[start..].char_indices() {
        let (offset, next) = (start + index, start + index + character.len_utf8());
        let is_followed = || starts_property(&text[next..]);
        match character {
            ']' if !is_escaped => break,
            ']' if is_followed() => return Some(End { value: offset - 1, next }),
            _ if character.is_ascii() || !is_followed() => {}
            _ if encoding.encode(&text[offset..next]).0.ends_with(b"]") => {
                return Some(End { value: next, next });
            }
            _ => {}
        }
        is_escaped = !is_escaped && character == '\\';
    }
    None
}

/// Returns whether the text starts with the tree's end or with a property. A move quoted in a
/// comment, such as `B[hh\]`, does not count.
fn starts_property(text: &str) -> bool {
    let rest = text.trim_start_matches(|it: char| it.is_whitespace() || ";()".contains(it));
    let after_name = rest.trim_start_matches(|it: char| it.is_ascii_uppercase());
    match after_name.strip_prefix('[').filter(|_| after_name.len() < rest.len()) {
        Some(value) => !matches!(value.as_bytes(), [b'a'..=b'z', b'a'..=b'z', b'\\', b']', ..]),
        None => rest.is_empty() && text.contains(')'),
    }
}

/// Returns whether the text after a `;` is a property, or a move that has lost its `[`.
fn starts_node(text: &str) -> bool {
    let text = text.trim_start();
    let rest = text.trim_start_matches(|it: char| it.is_ascii_alphanumeric());
    let name = &text[..text.len() - rest.len()];
    let is_broken_move = name.len() <= 3 && name.starts_with(['B', 'W']) && rest.starts_with(']');
    is_broken_move || rest.starts_with('[')
}

/// Returns the offset and byte of each unescaped bracket and semicolon from `start` on.
fn marks(text: &str, start: usize) -> impl Iterator<Item = (usize, u8)> {
    let mut is_escaped = false;
    (start..).zip(text[start..].bytes()).filter(move |&(_, byte)| {
        let is_mark = !is_escaped && matches!(byte, b'[' | b']' | b';');
        is_escaped = !is_escaped && byte == b'\\';
        is_mark
    })
}
