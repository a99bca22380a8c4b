//! The names that files use for each rule.

use super::{Flaw, excerpt};
use crate::engine::Rule;

/// The names of renju's opening rules, which files often give instead of "renju".
const RENJU_OPENINGS: [&str; 22] = [
    "rif",
    "classic",
    "yamaguchi",
    "soosyrv",
    "soosõrv",
    "soosorv",
    "soosörv",
    "taraguchi",
    "tarannikov",
    "taranikov",
    "sakata",
    "jonsson",
    "jönsson",
    "山口",
    "索索夫",
    "塔拉",
    "坂田",
    "タラグチ",
    "ソーソロフ",
    "ямагучи",
    "тарагучи",
    "таранников",
];
/// The word for renju in several languages.
const RENJU: [&str; 7] = ["renju", "有禁", "连珠", "連珠", "рэндзю", "рендзю", "렌주"];

/// The names of Go's scoring rules. Go editors fill one in for any game, even gomoku.
const GO: [&str; 6] = ["japanese", "chinese", "korean", "aga", "goe", "nz"];

/// The number of first moves that count as imposed under Swap2 and renju's opening rules, because
/// they are placed to balance the game or are chosen by the opponent.
pub(crate) const OPENING_MOVES: usize = 5;

/// Returns whether the text contains a word for renju.
pub(super) fn mentions_renju(text: &str) -> bool {
    let lower = text.to_lowercase();
    RENJU.iter().any(|name| lower.contains(name))
}

/// Returns whether a rule's name is one of Go's scoring rules.
pub(super) fn is_go_rule(name: &str) -> bool {
    GO.iter().any(|it| name.to_lowercase().starts_with(it))
}

/// Returns whether a rule's name includes an opening rule, which imposes the first moves.
pub(super) fn has_opening(name: &str) -> bool {
    is_renju_opening(name) || name.to_lowercase().contains("swap")
}

fn is_renju_opening(name: &str) -> bool {
    let lower = name.to_lowercase();
    let mut words = lower.split(|it: char| !it.is_alphabetic());
    let is_one =
        |word: &str| word == "supersakata" || RENJU_OPENINGS.iter().any(|it| word.starts_with(it));
    words.any(is_one) && !lower.contains("gomoku")
}

/// Returns the rule that a file's name for it stands for. Returns `Ok(None)` if the name does not
/// determine a rule, as "gomoku" does not, and an error if the rule is unknown.
pub(super) fn rule(name: &str) -> Result<Option<Rule>, Flaw> {
    let lower = name.to_lowercase();
    let joined: String = lower.chars().filter(|it| it.is_alphanumeric()).collect();
    let joined = joined.trim_end_matches("rules").trim_end_matches("rule");
    // Swap2 is played under the exact rule, unless the name gives another.
    let has_swap2 = joined.contains("swap2");
    let joined = &*joined.replace("swap2", "");
    // A number after a name is a league's board size, or the number of fifth moves offered.
    let word = joined.trim_end_matches(|it: char| it.is_ascii_digit());
    let is_renju = mentions_renju(joined) || is_renju_opening(name);
    match if word.is_empty() { joined } else { word } {
        "0" | "free" | "freestyle" | "freestylegomoku" | "gomokufreestyle" | "fastgame"
        | "无禁手" => Ok(Some(Rule::Freestyle)),
        "1" | "exact" | "standard" | "standardgomoku" | "gomokustandard" => Ok(Some(Rule::Exact)),
        "gravity" | "重力" => Ok(Some(Rule::Gravity)),
        "4" | "5" => Ok(Some(Rule::Renju)),
        "8" | "9" => Err(Flaw::UnknownRule("caro".to_owned())),
        "" | "gomoku" | "五子棋" if has_swap2 => Ok(Some(Rule::Exact)),
        word if word == "gomoku" || GO.contains(&word) => Ok(None),
        _ if is_renju => Ok(Some(Rule::Renju)),
        _ => Err(Flaw::UnknownRule(excerpt(name))),
    }
}
