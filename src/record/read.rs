//! From bytes to a record: the size limit, the encoding, and the format told by content.

use std::borrow::Cow;

use super::decode::decode;
use super::{Cause, Format, Overrides, ReadError, Record, columns, list, psq, sgf, shown};
use crate::engine::Rules;

pub(super) const LARGEST_FILE: usize = 16 << 20;

/// A record, and how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The first game of the file.
    pub record: Record,
    /// The format that the content turned out to have.
    pub format: Format,
    /// What the person should be told.
    pub remarks: Vec<Remark>,
}

impl Reading {
    /// How many games the file holds.
    pub(crate) fn games(&self) -> usize {
        let count = |remark: &Remark| if let Remark::FirstOf(games) = *remark { games } else { 1 };
        self.remarks.iter().map(count).max().unwrap_or(1)
    }
}

/// A choice that reading had to make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark {
    /// The file holds this many games, and the first was read.
    FirstOf(usize),
    /// Play goes on past a winning line under the default rules, and these fit.
    Inferred(Rules),
    /// Text above or below a move list, which starts like this, was left out.
    Skipped(String),
    /// The file does not say its encoding, and this one was guessed.
    Guessed(&'static str),
    /// An SGF breaks the grammar at text that starts like this, and was read as it seems meant.
    Mended(String),
    /// An SGF lacks its last parenthesis, so it may have been cut short.
    Unclosed,
    /// A move, which starts like this, stands outside an SGF's nodes and was left out.
    StrayMove(String),
    /// The lines of a move list do not make one game, for this reason, so each is a game.
    NotOneGame(ReadError),
}

/// Reads SGF, psq or a move list of up to 16 MiB, in the encoding that it names or seems to have.
pub fn read(bytes: &[u8], given: Overrides) -> Result<Reading, ReadError> {
    if bytes.len() > LARGEST_FILE {
        return Err(Cause::TooLarge.nowhere());
    }
    let file = decode(bytes, given);
    let text = &*file.text;
    let mut listed = Cow::from(text);
    let (format, parsed) = match (sgf::find(text), psq::find(text)) {
        (Some(tree), header) if header.is_none_or(|header| tree < header) => {
            (Format::Sgf, sgf::read(&file, tree, given))
        }
        (_, Some(header)) => (Format::Psq, psq::read(text, header, given)),
        _ if shown::is_shown(text) => (Format::Moves, shown::read(text)),
        _ => {
            listed = columns::file_as_points(text, given);
            (Format::Moves, list::read(&listed))
        }
    };
    let (record, remarks) = parsed
        .and_then(|parsed| parsed.replay(&listed, given))
        .map_err(|error| ReadError { doubts_encoding: file.remark.is_some(), ..error })?;
    let remarks = file.remark.into_iter().chain(remarks).collect();
    Ok(Reading { record, format, remarks })
}

/// A property of an SGF's first node, even when the rest of the file cannot be read.
pub(crate) fn extra(bytes: &[u8], name: &str) -> Option<String> {
    sgf::root_property(&decode(bytes, Overrides::default()), name)
}
