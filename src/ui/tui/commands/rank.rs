//! Ranks how well typed text matches a name.

use crate::ui::text::typed::normalise;

/// How typed text matches an entry, the best match first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// The text is the entry's key, or its whole title.
    Whole,
    /// The text starts the entry's title, or a word that can be typed for it.
    Start,
    /// The entry's title has the text further on.
    InTitle,
    /// Only the entry's explanation has the text.
    InHelp,
}

/// Returns how `query` matches a title, if it does. The query must be the output of [`normalise`].
pub fn of_title(query: &str, title: &str) -> Option<Rank> {
    let title = normalise(title);
    match title.strip_prefix(query) {
        Some("") => Some(Rank::Whole),
        Some(_) => Some(Rank::Start),
        None => has_words(query, &title).then_some(Rank::InTitle),
    }
}

pub fn of_help(query: &str, help: &str) -> Option<Rank> {
    has_words(query, &normalise(help)).then_some(Rank::InHelp)
}

/// Returns whether each word of the query starts some word of `text`. Chinese has no spaces, so a
/// word beyond ASCII may stand anywhere.
fn has_words(query: &str, text: &str) -> bool {
    let starts_a_word = |part: &str| {
        let mut words = text.split(|it: char| !it.is_ascii_alphanumeric());
        words.any(|word| word.starts_with(part))
    };
    let is_found =
        |part: &str| if part.is_ascii() { starts_a_word(part) } else { text.contains(part) };
    query.split_whitespace().all(is_found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_matches_by_the_starts_of_its_words_or_anywhere_in_chinese() {
        let ranks = ["four in a row", "fo", "row", "row four", "our", "four x"]
            .map(|query| of_title(query, "Four in a row"));
        let [whole, start, inside] = [Rank::Whole, Rank::Start, Rank::InTitle].map(Some);
        assert_eq!(ranks, [whole, start, inside, inside, None, None]);
        assert_eq!(["四子", "五子"].map(|query| of_title(query, "重力四子棋")), [inside, None]);
    }
}
