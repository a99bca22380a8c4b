//! Splits an SGF collection into its games.

use std::ops::Range;

use super::scan::{Scanned, Token, scan};
use super::start::{SIGNATURE, find, find_in_parentheses, find_root};
use crate::record::common::decode::Text;

/// Returns the offset of each game after the first.
pub(crate) fn starts(file: Text) -> Vec<usize> {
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

/// Scans the tree at the start of the text to find its end. For a damaged tree, the error is the
/// offset of its last valid value.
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

/// The locations of the games in a stored SGF file.
#[derive(Default)]
pub(crate) struct Spans {
    /// The byte range of each game.
    pub games: Vec<Range<usize>>,
    /// The offset of each game that has been damaged since this program wrote it, and of any text
    /// left over from a game that has lost its start.
    pub damaged: Vec<usize>,
}

/// Locates the games in a stored file without decoding it. Only ASCII bytes affect the structure,
/// so an invalid byte damages at most one game.
pub(crate) fn spans(bytes: &[u8]) -> Spans {
    let text =
        &String::from_iter(bytes.iter().map(|&it| if it.is_ascii() { it.into() } else { '?' }));
    let first = find(text).unwrap_or_default();
    let ends = starts(Text { text, uncertain_encoding: None }).into_iter().chain([text.len()]);
    let games = ends.scan(first, |start, end| Some(std::mem::replace(start, end)..end));
    if !text.contains(SIGNATURE) {
        return Spans { games: games.collect(), damaged: Vec::new() };
    }
    let is_blank = |part: &str| part.trim_start_matches('?').trim().is_empty();
    let mut spans = Spans::default();
    spans.damaged.extend((!is_blank(&text[..first])).then_some(0));
    for Range { start, end } in games {
        let closed = extent(Text { text: &text[start..end], uncertain_encoding: None }).ok();
        let closed = closed.filter(|scanned| scanned.is_closed);
        let is_intact = closed.as_ref().is_some_and(|it| it.mended.or(it.stray_move).is_none())
            && str::from_utf8(&bytes[start..end]).is_ok();
        // Text after a complete game is another game that has lost its start.
        let own_end = closed.map(|it| start + it.end).filter(|&it| !is_blank(&text[it..end]));
        let remains = own_end.map(|own_end| end - text[own_end..end].trim_start().len());
        spans.damaged.extend((!is_intact).then_some(start).into_iter().chain(remains));
        spans.games.push(start..remains.unwrap_or(end));
    }
    spans
}
