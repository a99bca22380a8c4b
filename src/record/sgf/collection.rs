//! Where the games of an SGF with several start.

use std::ops::Range;

use super::scan::{find, find_in_parentheses, names_the_format, scan};
use crate::record::Flaw;
use crate::record::decode::Text;

/// The offset of each game after the first.
pub(in crate::record) fn starts(file: Text) -> Vec<usize> {
    let next = |&start: &usize| {
        let text = &file.text[start..];
        let next = match scan(Text { text, ..file }, 0, |_| Ok(())) {
            Ok(scanned) => scanned.end + find_in_parentheses(&text[scanned.end..])?,
            Err(error) if error.flaw == Flaw::Unclosed => return None,
            Err(error) => {
                let (end, _) = text.match_indices('\n').nth(error.line? - 1)?;
                end + next_root(&text[end..])?
            }
        };
        Some(start + next)
    };
    std::iter::successors(find(file.text), next).skip(1).collect()
}

/// A damaged game has no end, but the next one most likely starts a line and names its format.
fn next_root(text: &str) -> Option<usize> {
    let is_root = |&offset: &usize| names_the_format(&text[offset + 2..]);
    text.match_indices("\n(;").map(|(offset, _)| offset + 1).find(is_root)
}

/// Where each game of a file lies. Only ASCII gives it structure, so a bad byte costs one game at most.
pub(crate) fn spans(bytes: &[u8]) -> Vec<Range<usize>> {
    let text =
        &String::from_iter(bytes.iter().map(|&it| if it.is_ascii() { it.into() } else { '?' }));
    let ends = starts(Text { text, doubtful: None }).into_iter().chain([text.len()]);
    ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end)).collect()
}
