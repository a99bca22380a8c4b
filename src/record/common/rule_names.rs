//! The names that files use for each rule.

use crate::engine::Rule;
use crate::record::model::{ReadErrorKind, excerpt};

/// The names of one rule in each kind of file. This program's `# inarow:` comment uses
/// [`Rule::name`] instead.
struct RuleNames {
    /// The value of SGF's `RU` property that this program writes.
    sgf: &'static str,
    /// The names and Gomocup numbers that are read as the rule, in lower case and without spaces or
    /// punctuation.
    aliases: &'static [&'static str],
    /// The words that name the rule in a heading from `inarow show`, in each language.
    heading_names: &'static [&'static str],
    /// The words that imply the rule in such a heading, if the heading names no rule.
    heading_hints: &'static [&'static str],
}

fn names(rule: Rule) -> RuleNames {
    match rule {
        Rule::Freestyle => RuleNames {
            sgf: "Freestyle",
            aliases: &[
                "0",
                "free",
                "freestyle",
                "freestylegomoku",
                "gomokufreestyle",
                "fastgame",
                "无禁手",
            ],
            heading_names: &[],
            heading_hints: &[],
        },
        Rule::Exact => RuleNames {
            sgf: "Standard",
            aliases: &["1", "exact", "standard", "standardgomoku", "gomokustandard"],
            heading_names: &[],
            heading_hints: &["exactly", "恰好"],
        },
        // Any name that contains a word from `RENJU` or `RENJU_OPENINGS` is renju too.
        Rule::Renju => RuleNames {
            sgf: "Renju",
            aliases: &["4", "5", "renju"],
            heading_names: &["renju", "连珠"],
            heading_hints: &[],
        },
        Rule::Gravity => RuleNames {
            sgf: "Gravity",
            aliases: &["gravity", "重力"],
            heading_names: &["gravity", "重力"],
            heading_hints: &[],
        },
        // Vietnamese players call the rule "chặn hai đầu", blocked at both ends.
        Rule::Caro => RuleNames {
            sgf: "Caro",
            aliases: &[
                "9",
                "caro",
                "gomokucaro",
                "carô",
                "cocaro",
                "cờcaro",
                "cờcarô",
                "chặnhaiđầu",
                "chặn2đầu",
                "carochặnhaiđầu",
                "carochặn2đầu",
                "越南五子棋",
            ],
            heading_names: &["caro", "越南五子棋"],
            heading_hints: &[],
        },
        Rule::CaroLong => RuleNames {
            sgf: "Caro-long",
            aliases: &["8", "carolong", "越南长连五子棋"],
            heading_names: &["caro-long", "越南长连五子棋"],
            heading_hints: &[],
        },
        Rule::Omok => RuleNames {
            sgf: "Omok",
            aliases: &["omok", "koreanomok", "오목", "오목룰", "韩国五子棋"],
            heading_names: &["omok", "韩国五子棋"],
            heading_hints: &[],
        },
    }
}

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

/// Returns the value of SGF's `RU` property for a rule.
pub(crate) fn sgf_name(rule: Rule) -> &'static str {
    names(rule).sgf
}

/// Returns the rule in a heading from `inarow show`, given the text after the board's size. The
/// default rule has no word of its own there. A word counts only whole, since "caro-long" holds
/// "caro" and "gomoku" holds "omok".
pub(crate) fn heading_rule(text: &str) -> Rule {
    let is_word_part = |it: char| it.is_ascii_alphabetic() || it == '-';
    let has = |word: &&str| match word.is_ascii() {
        true => text.split(|it| !is_word_part(it)).any(|it| it == *word),
        false => text.contains(word),
    };
    let find = |words: fn(RuleNames) -> &'static [&'static str]| {
        Rule::ALL.into_iter().find(|&rule| words(names(rule)).iter().any(has))
    };
    find(|it| it.heading_names).or_else(|| find(|it| it.heading_hints)).unwrap_or_default()
}

/// Returns whether the text contains a word for renju.
pub(crate) fn mentions_renju(text: &str) -> bool {
    let lower = text.to_lowercase();
    RENJU.iter().any(|name| lower.contains(name))
}

/// Returns whether a rule's name is one of Go's scoring rules.
pub(crate) fn is_go_rule(name: &str) -> bool {
    GO.iter().any(|it| name.to_lowercase().starts_with(it))
}

/// Returns whether a rule's name includes an opening rule, which imposes the first moves.
pub(crate) fn has_opening(name: &str) -> bool {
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
pub(crate) fn parse_rule(name: &str) -> Result<Option<Rule>, ReadErrorKind> {
    let lower = name.to_lowercase();
    let joined: String = lower.chars().filter(|it| it.is_alphanumeric()).collect();
    let joined = joined.trim_end_matches("rules").trim_end_matches("rule");
    // Swap2 is played under the exact rule, unless the name gives another.
    let has_swap2 = joined.contains("swap2");
    let joined = &*joined.replace("swap2", "");
    // A number after a name is a league's board size, or the number of fifth moves offered.
    let word = joined.trim_end_matches(|it: char| it.is_ascii_digit());
    let is_renju = mentions_renju(joined) || is_renju_opening(name);
    let word = if word.is_empty() { joined } else { word };
    let aliased = Rule::ALL.into_iter().find(|&rule| names(rule).aliases.contains(&word));
    match word {
        _ if aliased.is_some() => Ok(aliased),
        "" | "gomoku" | "五子棋" if has_swap2 => Ok(Some(Rule::Exact)),
        _ if word == "gomoku" || GO.contains(&word) => Ok(None),
        _ if is_renju => Ok(Some(Rule::Renju)),
        _ => Err(ReadErrorKind::UnknownRule(excerpt(name))),
    }
}

/// Returns the rule for a Gomocup league's name. Organisers name leagues freely, so an unknown name
/// gives `None`, unless its first word is a rule, as in "Caro final".
pub(crate) fn league_rule(league: &str) -> Option<Rule> {
    let first_word = league.split(|it: char| !it.is_alphabetic()).next().unwrap_or_default();
    parse_rule(league).or_else(|_| parse_rule(first_word)).ok().flatten()
}

/// Returns the rule for a rule name in renju.net's database. The names there are opening rules, and
/// most belong to renju. `is_gomoku` is true if the database files the name under gomoku.
pub(crate) fn database_rule(name: &str, is_gomoku: bool) -> Result<Rule, ReadErrorKind> {
    let lower = name.to_lowercase();
    match parse_rule(name) {
        Ok(Some(rule)) if !is_gomoku || rule != Rule::Renju => Ok(rule),
        _ if ["caro", "pente", "connect"].iter().any(|game| lower.contains(game)) => {
            Err(ReadErrorKind::UnknownRule(excerpt(name)))
        }
        _ if is_gomoku || lower.contains("gomoku") => {
            Ok(if lower.contains("free") { Rule::Freestyle } else { Rule::Exact })
        }
        _ => Ok(Rule::Renju),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_of_a_rule_is_read_as_that_rule() {
        for rule in Rule::ALL {
            let RuleNames { sgf, aliases, heading_names, heading_hints } = names(rule);
            for name in [sgf, rule.name()].iter().chain(aliases) {
                assert_eq!(parse_rule(name), Ok(Some(rule)), "{name}");
            }
            let words = [heading_names, heading_hints].concat();
            assert_eq!(words.is_empty(), rule == Rule::default());
            assert!(words.iter().all(|word| heading_rule(word) == rule));
        }
    }

    #[test]
    fn a_rule_named_in_a_heading_outranks_one_that_is_implied() {
        assert_eq!(heading_rule("exactly 5 in a row, renju"), Rule::Renju);
        assert_eq!(heading_rule("exactly 4 in a row with gravity"), Rule::Gravity);
    }

    #[test]
    fn a_name_inside_another_word_of_a_heading_names_no_rule() {
        assert_eq!(heading_rule("5 in a row, caro-long"), Rule::CaroLong);
        assert_eq!(heading_rule("5 in a row, gomoku"), Rule::Freestyle);
    }
}
