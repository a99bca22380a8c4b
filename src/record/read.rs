//! From bytes to a record: the size limit, the encoding, and the format told by content.

use super::decode::decode;
use super::{Cause, Format, Overrides, ReadError, Record, list, psq, sgf, shown};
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
}

/// Reads SGF, psq or a move list of up to 16 MiB, in UTF-8, UTF-16, GBK or the encoding that it names.
pub fn read(bytes: &[u8], given: Overrides) -> Result<Reading, ReadError> {
    if bytes.len() > LARGEST_FILE {
        return Err(Cause::TooLarge.nowhere());
    }
    let text = decode(bytes);
    let (format, parsed) = match (sgf::find(&text), psq::find(&text)) {
        (Some(tree), header) if header.is_none_or(|header| tree < header) => {
            (Format::Sgf, sgf::read(&text, tree, given))
        }
        (_, Some(header)) => (Format::Psq, psq::read(&text, header, given)),
        _ if shown::is_shown(&text) => (Format::Moves, shown::read(&text)),
        _ => (Format::Moves, list::read(&text)),
    };
    let (record, remarks) = parsed?.replay(&text, given)?;
    Ok(Reading { record, format, remarks })
}

/// A property of an SGF's first node, even when the rest of the file cannot be read.
pub(crate) fn extra(bytes: &[u8], name: &str) -> Option<String> {
    sgf::root_property(&decode(bytes), name)
}
