//! Smart Game Format.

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
pub(super) use scan::{DEEPEST, find, find_root};
pub(super) use values::{ending, result};
pub(crate) use values::{property, unescaped};
#[cfg(test)]
pub(super) use write::SIGNATURE;
pub(super) use write::{is_ours, write};

/// Our private property for k, which SGF lacks.
const WIN: &str = "XK";

/// The line from this offset, to quote in a message.
fn quoted(text: &str, offset: usize) -> String {
    // A whole collection may stand on one line.
    let near = &text[offset..text.floor_char_boundary(offset + 1000)];
    super::excerpt(near.lines().next().unwrap_or_default())
}
