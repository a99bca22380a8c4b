//! Parses and applies a search of the stored games, such as `ada lost renju`.

use std::ops::RangeInclusive;

use super::summary::Summary;
use crate::engine::opening::NamedOpening;
use crate::engine::{Rule, Side};
use crate::record::list;

const QUOTES: [char; 3] = ['"', '“', '”'];
/// The numbers that a search takes for years.
const YEARS: RangeInclusive<i16> = 1800..=2199;

/// A parsed search. A game matches if it passes every filter, and an empty filter passes all games.
/// Retries match only a search that asks for them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// Parts of names, in lower case. Each must occur in the name of one of the players.
    names: Vec<String>,
    /// Whether `names` together must be one player's whole name.
    is_whole_name: bool,
    /// The colour that the first player named must have, or the local human if nobody is named.
    colour: Option<Side>,
    /// The spans of years, in one of which the game must have been played.
    years: Vec<RangeInclusive<i16>>,
    /// Parts of the event's name, in lower case.
    events: Vec<String>,
    /// The rules, one of which the game must have.
    rules: Vec<Rule>,
    /// The named openings, one of which the game must have begun with.
    openings: Vec<NamedOpening>,
    /// The results, one of which the game must have.
    results: Vec<ResultFilter>,
    /// True finds only retries, and false only the other games.
    wants_retries: bool,
}

/// A result that a search asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ResultFilter {
    /// This side won, or with `None` the game was drawn.
    Winner(Option<Side>),
    Unfinished,
    /// The first player named in the search won (true) or lost (false). If the search names nobody,
    /// this refers to the local human player.
    Won(bool),
}

/// Returns the rule that a search word names, in English or Chinese.
fn rule_named(word: &str) -> Option<Rule> {
    let chinese_names = |rule| match rule {
        Rule::Freestyle => &["无禁手"][..],
        Rule::Exact => &["恰好", "长连不胜"],
        Rule::Renju => &["连珠"],
        Rule::Gravity => &["重力"],
        Rule::Caro => &["越南五子棋"],
        Rule::CaroLong => &["越南长连五子棋"],
        Rule::Omok => &["韩国五子棋"],
    };
    Rule::ALL.into_iter().find(|&rule| rule.name() == word || chinese_names(rule).contains(&word))
}

/// Returns the form in which names are compared: in lower case, with single spaces between words.
pub fn folded_name(name: &str) -> String {
    Vec::from_iter(name.split_whitespace()).join(" ").to_lowercase()
}

/// Splits a search into words. Quotes keep several words together, and stay in the word.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let is_gap = move |it: char| {
        is_quoted ^= QUOTES.contains(&it);
        !is_quoted && [' ', '\u{3000}', '\t', ','].contains(&it)
    };
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// Parses a year such as `2024`, or a span such as `2020-2024`.
fn years(word: &str) -> Option<RangeInclusive<i16>> {
    let word = word.strip_prefix("year:").unwrap_or(word).trim_end_matches('年');
    let (first, last) = word.split_once('-').unwrap_or((word, word));
    let [first, last] = [first, last].map(|it| it.parse().ok().filter(|it| YEARS.contains(it)));
    Some(first?.min(last?)..=first?.max(last?))
}

fn colour(word: &str) -> Option<Side> {
    match word {
        "x" | "black" | "red" | "执黑" | "执红" => Some(Side::X),
        "o" | "white" | "yellow" | "执白" | "执黄" => Some(Side::O),
        _ => None,
    }
}

impl Query {
    /// Parses search words in English or Chinese. A word that is in quotes, or is no keyword, is
    /// part of a name.
    pub fn parse(text: &str) -> Query {
        let (mut query, text) = (Query::default(), list::narrow(text).to_lowercase());
        let mut previous = "";
        let mut words = words(&text).peekable();
        while let Some(word) = words.next() {
            let before = std::mem::replace(&mut previous, word);
            let follows_colour = matches!(before, "x" | "o" | "black" | "white");
            let is_in_result =
                matches!(words.peek(), Some(&("wins" | "won" | "lost" | "胜" | "负")));
            let event = ["event:", "赛事:"].iter().find_map(|it| word.strip_prefix(it));
            match word {
                "as" if let Some(side) = words.peek().copied().and_then(colour) => {
                    query.colour = Some(side);
                    words.next();
                }
                "black" | "white" if !query.names.is_empty() && !is_in_result => {
                    query.colour = colour(word)
                }
                _ if word.starts_with('执') && colour(word).is_some() => {
                    query.colour = colour(word)
                }
                _ if let Some(event) = event => {
                    let event =
                        if event.is_empty() { words.next().unwrap_or_default() } else { event };
                    query.events.push(event.trim_matches(QUOTES).to_owned());
                }
                _ if let Some(span) = years(word) => query.years.push(span),
                // Alone, these colours are parts of names, as in Fred.
                "wins" | "won" | "lost" if matches!(before, "red" | "yellow") => {
                    let side = if before == "red" { Side::X } else { Side::O };
                    let winner = if word == "lost" { side.opponent() } else { side };
                    query.names.pop();
                    query.results.push(ResultFilter::Winner(Some(winner)));
                }
                "wins" | "won" | "胜" if follows_colour => {}
                "lost" | "负" if follows_colour => {
                    if let Some(ResultFilter::Winner(Some(side))) = query.results.last_mut() {
                        *side = side.opponent();
                    }
                }
                "1-0" | "x" | "black" | "黑胜" | "红胜" => {
                    query.results.push(ResultFilter::Winner(Some(Side::X)))
                }
                "0-1" | "o" | "white" | "白胜" | "黄胜" => {
                    query.results.push(ResultFilter::Winner(Some(Side::O)))
                }
                "draw" | "drawn" | "1/2-1/2" | "和" | "和棋" => {
                    query.results.push(ResultFilter::Winner(None))
                }
                "unfinished" | "未完" => query.results.push(ResultFilter::Unfinished),
                "retry" | "retries" | "重试" => query.wants_retries = true,
                "won" | "wins" | "胜" => query.results.push(ResultFilter::Won(true)),
                "lost" | "负" => query.results.push(ResultFilter::Won(false)),
                name if let Some(rule) = rule_named(name) => query.rules.push(rule),
                name if let Some(named) = NamedOpening::from_name(name) => {
                    query.openings.push(named)
                }
                name => query.names.push(name.trim_matches(QUOTES).to_owned()),
            }
        }
        query
    }

    pub fn is_empty(&self) -> bool {
        *self == Query::default()
    }

    /// Returns whether the search is about one player.
    pub(super) fn has_subject(&self) -> bool {
        !self.names.is_empty() || self.colour.is_some()
    }

    /// Returns this search with its names taken as one player's whole name, so that `ann` no longer
    /// finds Anna. Returns `None` if it has no names.
    pub(super) fn with_whole_name(&self) -> Option<Query> {
        let names = vec![folded_name(&self.names.join(" "))];
        (!self.names.is_empty()).then(|| Query { names, is_whole_name: true, ..self.clone() })
    }

    fn plays(&self, game: Summary, name: &str, side: Side) -> bool {
        match self.is_whole_name {
            true => folded_name(game.name(side)) == name,
            false => game.name(side).to_lowercase().contains(name),
        }
    }

    /// Returns whether `side` is the first player named, or the local human if nobody is named.
    pub(super) fn is_subject(&self, game: Summary, side: Side) -> bool {
        self.colour.is_none_or(|it| it == side)
            && self
                .names
                .first()
                .map_or(game.person() == Some(side), |it| self.plays(game, it, side))
    }

    /// Returns whether the game has the players that the search names.
    pub(super) fn has_players(&self, game: Summary) -> bool {
        self.names
            .iter()
            .all(|name| Side::BOTH.into_iter().any(|side| self.plays(game, name, side)))
    }

    pub(super) fn matches(&self, game: Summary) -> bool {
        let is_subject = |side| self.is_subject(game, side);
        let is_in_years = |year| self.years.iter().any(|span| span.contains(&year));
        let has_result = |&wanted: &ResultFilter| match (wanted, game.result()) {
            (ResultFilter::Winner(winner), result) => result == Some(winner),
            (ResultFilter::Unfinished, result) => result.is_none(),
            (ResultFilter::Won(has_won), Some(Some(winner))) => {
                is_subject(if has_won { winner } else { winner.opponent() })
            }
            (ResultFilter::Won(_), _) => false,
        };
        game.is_retry == self.wants_retries
            && (self.rules.is_empty() || self.rules.iter().any(|&rule| game.has_rule(rule)))
            && (self.openings.is_empty()
                || game.opening().is_some_and(|it| self.openings.contains(&it)))
            && self.has_players(game)
            && self.colour.is_none_or(is_subject)
            && (self.years.is_empty() || game.year().is_some_and(is_in_years))
            && self.events.iter().all(|part| game.event().to_lowercase().contains(part))
            && (self.results.is_empty() || self.results.iter().any(has_result))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn red_and_yellow_name_a_side_only_in_a_result() {
        for (words, same) in [
            ("Red wins", "1-0"),
            ("yellow won", "0-1"),
            ("ada red lost", "ada 0-1"),
            ("黄胜", "0-1"),
        ] {
            assert_eq!(Query::parse(words), Query::parse(same), "{words}");
        }
        assert_eq!(Query::parse("red").names, ["red"]);
    }
}
