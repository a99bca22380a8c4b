//! Sentences and a graph for a playing rating.

use super::{Lang, Wording, course, game, say};
use crate::ai::rating::{RatedGame, Rating};
use crate::coach::Part;

/// The characters that fill a cell of a bar from below by 0 to 8 eighths.
pub const BLOCKS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
pub const ASCII_BLOCKS: [&str; 9] = [" ", "_", "_", ".", ".", ":", ":", "#", "#"];
/// The width of the labels on a graph's vertical axis.
const AXIS: usize = 5;
/// The least range of ratings that a graph spans, so that small changes look small.
const MIN_SPAN: u32 = 100;

pub fn game_name(lang: Lang, game: RatedGame) -> &'static str {
    let part = match game {
        RatedGame::TicTacToe => Part::TicTacToe,
        RatedGame::FourInARow => Part::FourInARow,
        RatedGame::Gomoku => Part::Gomoku,
        RatedGame::Renju => Part::Renju,
        RatedGame::Caro => Part::Caro,
        RatedGame::Omok => Part::Omok,
    };
    course::part(lang, part)
}

/// Says how the latest game changed the rating.
pub fn change(lang: Lang, rating: &Rating) -> String {
    let key = match rating.last_change() {
        1.. => "insights.rating.rose",
        0 => "insights.rating.stayed",
        _ => "insights.rating.fell",
    };
    say!(lang, key, rating = rating.now(), change = rating.last_change().abs())
}

/// Gives the rating and the number of games behind it.
pub fn standing(lang: Lang, rating: &Rating) -> String {
    say!(lang, "insights.rating.standing", rating = rating.now(), count = rating.games())
}

pub fn best_beaten(wording: Wording, rating: &Rating) -> String {
    match rating.best_beaten {
        Some(level) => say!(wording, "insights.rating.best", level = game::level(wording, level)),
        None => say!(wording, "insights.rating.no_win"),
    }
}

/// Draws the rating after each of the latest games as bars, in `rows` lines of at most `width`
/// columns. `blocks` is [`BLOCKS`] or [`ASCII_BLOCKS`].
pub fn graph(rating: &Rating, width: usize, rows: usize, blocks: [&str; 9]) -> Vec<String> {
    let columns = width.saturating_sub(AXIS).max(1);
    let shown = &rating.history[rating.history.len().saturating_sub(columns)..];
    let top = shown.iter().copied().max().unwrap_or(0);
    let bottom = shown.iter().copied().fold(top.saturating_sub(MIN_SPAN), u32::min);
    let bar_width = (columns / shown.len()).min(3);
    let line = |row: usize| {
        let label = match row {
            0 => bottom.to_string(),
            _ if row + 1 == rows => top.to_string(),
            _ => String::new(),
        };
        let bars = shown.iter().map(|&value| {
            let eighths = 1 + (value - bottom) as usize * (8 * rows - 1) / (top - bottom) as usize;
            blocks[eighths.saturating_sub(8 * row).min(8)].repeat(bar_width)
        });
        format!("{label:>4} {}", String::from_iter(bars)).trim_end().to_owned()
    };
    (0..rows).rev().map(line).collect()
}
