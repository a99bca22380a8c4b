//! The command palette: a list of what applies now, which typing at the `:` prompt filters.
//!
//! `search` builds the entries from the table of actions and from the typed text, `rank` decides
//! how well a name matches, and `view` draws the list.

mod entry;
mod rank;
mod search;
pub mod view;

pub use entry::{Command, Entry};
pub use search::{Situation, entries, guidance};
