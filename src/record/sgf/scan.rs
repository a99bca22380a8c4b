//! SGF's syntax. It is scanned here, without recursion or a tree, because real files break the
//! grammar in small ways and only the main line is wanted.

use std::borrow::Cow;

use crate::record::{Cause, ReadError, excerpt, printable};

const DEEPEST: usize = 4096;

/// One value of a property.
#[derive(Clone, Copy)]
pub(super) struct PropertyValue<'a> {
    /// The index of its node.
    pub node: usize,
    /// What stands between the brackets.
    pub raw: &'a str,
    pub offset: usize,
}

impl PropertyValue<'_> {
    /// The value without its escapes, as one printable line.
    pub fn text(self) -> String {
        let mut text = String::new();
        let mut characters = self.raw.chars();
        while let Some(character) = characters.next() {
            match character {
                '\\' => text.extend(characters.next().filter(|&escaped| escaped != '\n')),
                _ => text.push(character),
            }
        }
        printable(text.trim())
    }
}

/// The offset of the first game tree: `(`, `;` and then what can follow in a node.
pub(in crate::record) fn find(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(offset, _)| offset).find(|&offset| {
        let Some(node) = text[offset + 1..].trim_start().strip_prefix(';') else { return false };
        let node = node.trim_start();
        let rest = node.trim_start_matches(|it: char| it.is_ascii_alphanumeric());
        rest.is_empty()
            || rest.trim_start().starts_with('[')
            || node.starts_with([';', '('])
            // Not a wink in a line of text.
            || (node.starts_with(')') && text[..offset].trim().is_empty())
    })
}

/// Visits the first variation at each branch of the tree at `start`, and returns where the tree ends.
pub(super) fn main_line<'a>(
    text: &'a str,
    start: usize,
    mut visit: impl FnMut(&str, PropertyValue<'a>) -> Result<(), ReadError>,
) -> Result<usize, ReadError> {
    let bytes = text.as_bytes();
    let (mut offset, mut depth, mut nodes) = (start, 0, 0);
    let mut on_main_line = true;
    let mut name = Cow::Borrowed("");
    let unexpected = |offset: usize| {
        let word = text[offset..].lines().next().unwrap_or_default();
        Cause::Unexpected(excerpt(word)).at(text, offset)
    };
    while let Some(&byte) = bytes.get(offset) {
        let mut next = offset + 1;
        match byte {
            b'(' if depth == DEEPEST => return Err(Cause::TooDeep.at(text, offset)),
            b'(' => depth += 1,
            b')' if depth == 1 => return Ok(next),
            b')' => (depth, on_main_line) = (depth - 1, false),
            b';' => nodes += 1,
            b'[' if !name.is_empty() => {
                let end =
                    closing(bytes, next).ok_or_else(|| Cause::Unclosed('[').at(text, offset))?;
                if on_main_line {
                    visit(&name, PropertyValue { node: nodes - 1, raw: &text[next..end], offset })?;
                }
                next = end + 1;
            }
            _ if byte.is_ascii_alphanumeric() => {
                next += bytes[next..].iter().take_while(|it| it.is_ascii_alphanumeric()).count();
                let rest = text[next..].trim_start();
                if !rest.is_empty() && !rest.starts_with('[') {
                    return Err(unexpected(offset));
                }
                name = upper_case(&text[offset..next]);
            }
            _ => match text[offset..].chars().next() {
                Some(space) if space.is_whitespace() => next = offset + space.len_utf8(),
                _ => return Err(unexpected(offset)),
            },
        }
        if matches!(byte, b'(' | b')' | b';') {
            name = Cow::Borrowed("");
        }
        offset = next;
    }
    Err(Cause::Unclosed('(').at(text, start))
}

/// The offset of the first `]` from `start` that is not escaped.
fn closing(bytes: &[u8], start: usize) -> Option<usize> {
    let mut offset = start;
    loop {
        offset += bytes.get(offset..)?.iter().position(|&byte| byte == b']' || byte == b'\\')?;
        if bytes[offset] == b']' {
            return Some(offset);
        }
        offset += 2;
    }
}

/// Old files spell names out, as in `AddBlack`, where only the capitals count.
fn upper_case(name: &str) -> Cow<'_, str> {
    if !name.contains(|it: char| it.is_ascii_lowercase()) {
        Cow::Borrowed(name)
    } else if name.len() > 2 && name.contains(|it: char| it.is_ascii_uppercase()) {
        name.replace(|it: char| it.is_ascii_lowercase(), "").into()
    } else {
        name.to_ascii_uppercase().into()
    }
}
