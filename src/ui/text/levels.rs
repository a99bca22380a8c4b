//! The words for how each level plays, and for choosing one.

use super::{Lang, game, say};
use crate::ai::Level;
use crate::ai::recent_results::GameResult;

const LADDER: [&str; 19] = [
    "game.style.n1",
    "game.style.n2",
    "game.style.n3",
    "game.style.n4",
    "game.style.n5",
    "game.style.n6",
    "game.style.n7",
    "game.style.n8",
    "game.style.n9",
    "game.style.n10",
    "game.style.n11",
    "game.style.n12",
    "game.style.n13",
    "game.style.n14",
    "game.style.n15",
    "game.style.n16",
    "game.style.n17",
    "game.style.n18",
    "game.style.n19",
];

pub fn style(lang: Lang, strength: Level) -> &'static str {
    lang.get(match strength {
        Level::Numbered(number) => LADDER[usize::from(number) - 1],
        Level::Random => "game.style.random",
        Level::Easy => "game.style.easy",
        Level::Medium => "game.style.medium",
        Level::Hard => "game.style.hard",
        Level::Expert => "game.style.expert",
        Level::Master => "game.style.master",
    })
}

pub fn auto(lang: Lang, level: Level) -> String {
    say!(lang, "game.ladder.auto", level = in_a_sentence(lang, level))
}

/// Without its full stop, since each front end goes on to say how.
pub fn suggestion(lang: Lang, fate: GameResult, level: Level) -> String {
    let key = if fate == GameResult::Won { "game.ladder.won" } else { "game.ladder.lost" };
    say!(lang, key, level = in_a_sentence(lang, level))
}

/// Chinese sets a digit off from the character before it.
fn in_a_sentence(lang: Lang, level: Level) -> String {
    let name = game::level(lang, level);
    if lang.writes_chinese_characters() && matches!(level, Level::Numbered(_)) {
        format!(" {name}")
    } else {
        name
    }
}
