//! Smart Game Format (SGF), the only format that holds all of a record.
//!
//! Reading has three stages: `scan` turns text into tokens, `read` interprets the main line, and
//! `tree` builds the variations and notes if the file has any.

mod brackets;
mod collection;
mod encodings;
mod go;
mod read;
mod scan;
mod start;
mod tree;
mod values;
mod write;

pub(crate) use collection::{Spans, spans, starts};
pub(crate) use encodings::{MixedDecoder, decode_games};
pub(crate) use read::{read, root_property};
#[cfg(test)]
pub(crate) use start::SIGNATURE;
pub(crate) use start::{find, find_root, is_ours};
pub(crate) use values::{ending, property, result, unescaped};
pub(crate) use write::write;
