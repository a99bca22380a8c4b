//! Parses and applies a search of the stored games, such as `ada lost renju`.

use super::summary::Summary;
use crate::engine::opening::NamedOpening;
use crate::engine::{Rule, Side};
use crate::record::list;

/// A parsed search. A game matches if it passes every filter, and an empty filter passes all games.
/// Retries match only a search that asks for them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// Parts of names, in lower case. Each must occur in the name of one of the players.
    names: Vec<String>,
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
    };
    Rule::ALL.into_iter().find(|&rule| rule.name() == word || chinese_names(rule).contains(&word))
}

impl Query {
    /// Parses search words in English or Chinese. A word that is in quotes, or is no keyword, is
    /// part of a name.
    pub fn parse(text: &str) -> Query {
        let (mut query, text) = (Query::default(), list::narrow(text).to_lowercase());
        let mut previous = "";
        for word in text.split([' ', '\u{3000}', '\t', ',']).filter(|word| !word.is_empty()) {
            let before = std::mem::replace(&mut previous, word);
            let follows_colour = matches!(before, "x" | "o" | "black" | "white");
            match word {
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
                name => query.names.push(name.trim_matches(['"', '“', '”']).to_owned()),
            }
        }
        query
    }

    pub fn is_empty(&self) -> bool {
        *self == Query::default()
    }

    pub(super) fn matches(&self, game: Summary) -> bool {
        let plays = |name: &str, side: Side| game.name(side).to_lowercase().contains(name);
        let is_subject =
            |side| self.names.first().map_or(game.person() == Some(side), |it| plays(it, side));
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
            && self.names.iter().all(|name| Side::BOTH.into_iter().any(|side| plays(name, side)))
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
