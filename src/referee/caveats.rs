//! The flags that say why a game's result should not be taken at face value.

use crate::record::Record;

/// The private SGF property that stores [`Caveats`], as words separated by spaces.
const CAVEATS: &str = "XN";
const ASSISTED: &str = "assisted";
const PARTIAL: &str = "partial";

/// What a reader should know before taking a result at face value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Caveats {
    /// Someone used the coach or undo.
    pub is_assisted: bool,
    /// Its players did not play all of it: it began from a given position, or a seat changed hands.
    pub is_partial: bool,
}

impl Caveats {
    pub fn of(record: &Record) -> Caveats {
        let words = record.extras.get(CAVEATS).map_or("", String::as_str);
        Caveats { is_assisted: words.contains(ASSISTED), is_partial: words.contains(PARTIAL) }
    }

    /// Stores the caveats in `record`. Nothing is stored if no flag is set.
    pub(super) fn write_to(self, record: &mut Record) {
        let caveats = [(self.is_assisted, ASSISTED), (self.is_partial, PARTIAL)];
        let words = Vec::from_iter(caveats.into_iter().filter_map(|(is, word)| is.then_some(word)));
        if !words.is_empty() {
            record.extras.insert(CAVEATS.to_owned(), words.join(" "));
        }
    }
}
