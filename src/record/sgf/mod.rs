//! Smart Game Format.

mod brackets;
mod collection;
mod read;
mod scan;
mod tree;
mod values;
mod write;

pub(crate) use collection::spans;
pub(super) use collection::starts;
pub(super) use read::{read, root_property};
pub(super) use scan::{DEEPEST, find};
pub(super) use values::{ending, result};
pub(crate) use values::{property, unescaped};
pub(super) use write::{SIGNATURE, is_ours, write};

/// Our private property for k, which SGF lacks.
const WIN: &str = "XK";

/// The line from this offset, to quote in a message.
fn quoted(text: &str, offset: usize) -> String {
    super::excerpt(text[offset..].lines().next().unwrap_or_default())
}
