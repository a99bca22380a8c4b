//! Where the games of an SGF with several start.

use std::ops::Range;

use super::scan::{Scanned, Token, find, find_in_parentheses, find_root, scan};
use crate::record::decode::Text;

/// The offset of each game after the first.
pub(in crate::record) fn starts(file: Text) -> Vec<usize> {
    let next = |&start: &usize| {
        let text = &file.text[start..];
        let next = match extent(Text { text, ..file }) {
            Ok(scanned) => scanned.end + find_in_parentheses(&text[scanned.end..])?,
            Err(reached) => reached + find_root(&text[reached..])?,
        };
        Some(start + next)
    };
    std::iter::successors(find(file.text), next).skip(1).collect()
}

/// Scans the tree that the text starts with. A damaged one has no end, so the error is an offset
/// inside its last sound value.
fn extent(game: Text) -> Result<Scanned, usize> {
    let mut reached = 1;
    let scanned = scan(game, 0, |token| {
        if let Token::Value(_, value) = token {
            reached = value.offset;
        }
        Ok(())
    });
    scanned.map_err(|_| reached)
}

/// Where each game of a file lies. Only ASCII gives it structure, so a bad byte costs one game at most.
pub(crate) fn spans(bytes: &[u8]) -> Vec<Range<usize>> {
    let text =
        &String::from_iter(bytes.iter().map(|&it| if it.is_ascii() { it.into() } else { '?' }));
    let ends = starts(Text { text, doubtful: None }).into_iter().chain([text.len()]);
    ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end)).collect()
}
