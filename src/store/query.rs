//! A search among the games, in words such as `ada lost renju`.

use super::summary::Summary;
use crate::engine::opening::NamedOpening;
use crate::engine::{Rule, Side};
use crate::record::list;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// Parts of names, in lower case. A game has all of them.
    names: Vec<String>,
    /// A game has one of these, if there are any.
    rules: Vec<Rule>,
    openings: Vec<NamedOpening>,
    results: Vec<Wanted>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Wanted {
    Winner(Option<Side>),
    Unfinished,
    /// Whether the first player named won, or with no name the person.
    Won(bool),
}

impl Query {
    /// A word in quotes is always part of a name.
    pub fn parse(text: &str) -> Query {
        let (mut query, text) = (Query::default(), list::narrow(text).to_lowercase());
        let mut previous = "";
        for word in text.split([' ', '\u{3000}', '\t', ',']).filter(|word| !word.is_empty()) {
            let follows_colour =
                matches!(std::mem::replace(&mut previous, word), "x" | "o" | "black" | "white");
            match word {
                "wins" | "won" | "胜" if follows_colour => {}
                "lost" | "负" if follows_colour => {
                    if let Some(Wanted::Winner(Some(side))) = query.results.last_mut() {
                        *side = side.opponent();
                    }
                }
                "1-0" | "x" | "black" | "黑胜" => {
                    query.results.push(Wanted::Winner(Some(Side::X)))
                }
                "0-1" | "o" | "white" | "白胜" => {
                    query.results.push(Wanted::Winner(Some(Side::O)))
                }
                "draw" | "drawn" | "1/2-1/2" | "和" | "和棋" => {
                    query.results.push(Wanted::Winner(None))
                }
                "unfinished" | "未完" => query.results.push(Wanted::Unfinished),
                "won" | "wins" | "胜" => query.results.push(Wanted::Won(true)),
                "lost" | "负" => query.results.push(Wanted::Won(false)),
                "freestyle" | "无禁手" => query.rules.push(Rule::Freestyle),
                "exact" | "恰好" | "长连不胜" => query.rules.push(Rule::Exact),
                "renju" | "连珠" => query.rules.push(Rule::Renju),
                "gravity" | "重力" => query.rules.push(Rule::Gravity),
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
        let has_result = |&wanted: &Wanted| match (wanted, game.result()) {
            (Wanted::Winner(winner), result) => result == Some(winner),
            (Wanted::Unfinished, result) => result.is_none(),
            (Wanted::Won(has_won), Some(Some(winner))) => {
                is_subject(if has_won { winner } else { winner.opponent() })
            }
            (Wanted::Won(_), _) => false,
        };
        (self.rules.is_empty() || self.rules.iter().any(|&rule| game.has_rule(rule)))
            && (self.openings.is_empty()
                || game.opening().is_some_and(|it| self.openings.contains(&it)))
            && self.names.iter().all(|name| Side::BOTH.into_iter().any(|side| plays(name, side)))
            && (self.results.is_empty() || self.results.iter().any(has_result))
    }
}
