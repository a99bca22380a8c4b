//! Sentences that describe the levels and suggest one.

use std::ops::RangeInclusive;

use super::{Lang, Wording, game, say};
use crate::ai::Level;
use crate::ai::recent_results::GameResult;
use crate::engine::Rules;

/// A run of levels that share a name on the ladder.
pub struct Band {
    pub numbers: RangeInclusive<u8>,
    /// The locale key of the band's name.
    pub name: &'static str,
    /// The locale key of its description.
    pub about: &'static str,
}

/// The bands of the ladder, weakest first. Each starts where the levels begin to play differently.
pub const BANDS: [Band; 6] = [
    Band { numbers: 1..=3, name: "menu.band.beginner", about: "menu.band.beginner_about" },
    Band { numbers: 4..=7, name: "menu.band.casual", about: "menu.band.casual_about" },
    Band { numbers: 8..=11, name: "menu.band.club", about: "menu.band.club_about" },
    Band { numbers: 12..=15, name: "menu.band.strong", about: "menu.band.strong_about" },
    Band { numbers: 16..=19, name: "menu.band.champion", about: "menu.band.champion_about" },
    Band { numbers: 20..=20, name: "game.level.master", about: "menu.band.master_about" },
];

/// Returns the number of a level on the ladder, which for Master is 20.
pub fn number(level: Level) -> u8 {
    level.number(Rules::GOMOKU)
}

/// The locale keys that describe levels 1 to 19.
const NUMBERED_STYLES: [&str; 19] = [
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

/// Describes how a level plays.
pub fn style(lang: Lang, level: Level) -> &'static str {
    lang.get(match level {
        Level::Numbered(number) => NUMBERED_STYLES[usize::from(number) - 1],
        Level::Random => "game.style.random",
        Level::Easy => "game.style.easy",
        Level::Medium => "game.style.medium",
        Level::Hard => "game.style.hard",
        Level::Expert => "game.style.expert",
        Level::Master => "game.style.master",
    })
}

/// Says at which level the Auto opponent plays.
pub fn auto(wording: Wording, level: Level) -> String {
    say!(wording, "game.ladder.auto", level = in_a_sentence(wording, level))
}

/// Suggests `level` after a run of wins or losses. The sentence has no full stop, because each
/// front end adds how to choose the level.
pub fn suggestion(wording: Wording, result: GameResult, level: Level) -> String {
    let key = if result == GameResult::Won { "game.ladder.won" } else { "game.ladder.lost" };
    say!(wording, key, level = in_a_sentence(wording, level))
}

/// Returns a level's name for use inside a sentence. Chinese needs a space before a digit.
fn in_a_sentence(wording: Wording, level: Level) -> String {
    let name = game::level(wording, level);
    if wording.lang.writes_chinese_characters() && matches!(level, Level::Numbered(_)) {
        format!(" {name}")
    } else {
        name
    }
}
