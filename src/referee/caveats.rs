//! The flags that say why a game's result should not be taken at face value.

use crate::record::{Record, START};

/// The private SGF property that stores [`Caveats`], as words separated by spaces.
const CAVEATS: &str = "XN";
const ASSISTED: &str = "assisted";
const PARTIAL: &str = "partial";
const RETRY: &str = "retry";

/// What a reader should know before trusting a game's result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Caveats {
    /// Whether a player used the coach or undo.
    pub is_assisted: bool,
    /// Whether the players played only part of the game, because it began from a given position or
    /// a player was replaced.
    pub is_partial: bool,
    /// Whether the game is a second try from a position in a review. A retry is always partial.
    pub is_retry: bool,
}

impl Caveats {
    /// Reads the caveats stored in a record.
    pub fn of(record: &Record) -> Caveats {
        let words = record.extras.get(CAVEATS).map_or("", String::as_str);
        let is_partial = words.contains(PARTIAL);
        let is_retry = is_partial && (words.contains(RETRY) || looks_like_a_retry(record));
        Caveats { is_assisted: words.contains(ASSISTED), is_partial, is_retry }
    }

    /// Stores the caveats in `record`. Nothing is stored if no flag is set. The record must already
    /// have its other properties.
    pub(super) fn write_to(self, record: &mut Record) {
        let needs_retry = self.is_retry && !looks_like_a_retry(record);
        let caveats =
            [(self.is_assisted, ASSISTED), (self.is_partial, PARTIAL), (needs_retry, RETRY)];
        let words = Vec::from_iter(caveats.into_iter().filter_map(|(is, word)| is.then_some(word)));
        if !words.is_empty() {
            record.extras.insert(CAVEATS.to_owned(), words.join(" "));
        }
    }
}

/// Returns whether a record has imposed moves but no opening. Among partial games only a retry of a
/// move has, so such a retry needs no word of its own.
fn looks_like_a_retry(record: &Record) -> bool {
    record.imposed() > 0 && !record.extras.contains_key(START)
}
