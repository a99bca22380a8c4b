//! Smart Game Format (SGF), the only format that holds all of a record.
//!
//! Reading has three stages: `scan` turns text into tokens, `read` interprets the main line, and
//! `tree` builds the variations and notes if the file has any.

mod brackets;
mod collection;
mod go;
mod read;
mod scan;
mod tree;
mod values;
mod write;

pub(super) use collection::starts;
pub(crate) use collection::{Spans, spans};
pub(super) use read::{read, root_property};
pub(super) use scan::{MAX_NESTING, find, find_root};
pub(super) use values::{ending, result};
pub(crate) use values::{property, unescaped};
#[cfg(test)]
pub(super) use write::SIGNATURE;
pub(super) use write::{is_ours, write};

/// The private property that stores k, for which SGF has no standard property.
const WIN: &str = "XK";

/// Returns the rest of the line from `offset`, shortened for quoting in a message.
fn quoted(text: &str, offset: usize) -> String {
    // Limit the search, because a whole collection may be on one line.
    let near = &text[offset..text.floor_char_boundary(offset + 1000)];
    super::excerpt(near.lines().next().unwrap_or_default())
}
