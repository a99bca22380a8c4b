//! The values and objects that the JSON output of several commands shares.

use serde::{Serialize, Serializer};

use super::output::print;
use crate::ai::Value;
use crate::engine::{Game, Move, Side};

/// A JSON object with a game's board and moves, to which a command adds its own keys.
#[derive(Serialize)]
pub struct GameJson<'a> {
    /// The moves, serialised one by one because a file may hold millions.
    #[serde(serialize_with = "as_strings")]
    moves: &'a [Move],
    #[serde(flatten)]
    pub keys: serde_json::Value,
}

impl GameJson<'_> {
    pub fn of(game: &Game) -> GameJson<'_> {
        let rules = game.rules();
        let keys = serde_json::json!({
            "width": rules.width(),
            "height": rules.height(),
            "win": rules.win(),
            "rule": rules.rule().name(),
        });
        GameJson { moves: game.moves(), keys }
    }

    pub fn print(&self) -> anyhow::Result<()> {
        print(serde_json::to_string(self)?)
    }
}

fn as_strings<S: Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(moves.iter().map(Move::to_string))
}

pub fn strings(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

pub fn side_word(side: Side) -> &'static str {
    match side {
        Side::X => "x",
        Side::O => "o",
    }
}

pub fn value_word(value: Value) -> &'static str {
    match value {
        Value::Win(side) => side_word(side),
        Value::Draw => "draw",
    }
}

/// Rounds a number to `places` decimal places, so that JSON has no floating-point noise.
pub fn rounded(number: impl Into<f64>, places: i32) -> f64 {
    let scale = 10f64.powi(places);
    // Adding zero turns a negative zero into a positive one.
    (number.into() * scale).round() / scale + 0.0
}
