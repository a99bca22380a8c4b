//! The keys that can run an action.

use std::fmt;

/// A key that can run an action. The arrows, Esc and the paging keys only navigate, so they are not
/// here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// A printable key. Letters are in lower case.
    Char(char),
    Enter,
    Tab,
    Delete,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Key::Char(character) => character.fmt(f),
            Key::Enter => f.write_str("Enter"),
            Key::Tab => f.write_str("Tab"),
            Key::Delete => f.write_str("Delete"),
        }
    }
}
