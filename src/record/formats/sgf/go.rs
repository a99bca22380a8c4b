//! Distinguishes games of Go from gomoku. `GM[1]` is not enough, because gomoku is often recorded
//! with a Go editor, which also fills in a komi and scoring rules.

use super::values::ending;
use crate::engine::Game;
use crate::record::common::rule_names::is_go_rule;

/// The evidence in an SGF's root properties for and against its being a game of Go.
#[derive(Default)]
pub(super) struct GoEvidence {
    /// Whether `GM` or `RU` names a game other than Go.
    is_ruled_out: bool,
    has_komi_or_handicap: bool,
    has_go_rules: bool,
    is_on_go_board: bool,
    result: Option<String>,
}

impl GoEvidence {
    /// Records the evidence in one root property.
    pub fn take(&mut self, name: &str, value: &str) {
        let value = value.trim();
        match name {
            _ if value.is_empty() => {}
            "GM" => self.is_ruled_out |= value != "1",
            "RU" if is_go_rule(value) => self.has_go_rules = true,
            "RU" => self.is_ruled_out = true,
            "KM" => self.has_komi_or_handicap |= value.parse().is_ok_and(|it: f32| it != 0.0),
            "HA" => self.has_komi_or_handicap |= value.parse().is_ok_and(|it: u32| it > 1),
            "SZ" => self.is_on_go_board = matches!(value, "9" | "13" | "19"),
            "RE" => self.result = Some(value.to_owned()),
            _ => {}
        }
    }

    /// Returns whether the file is a game of Go. `game` is its moves played as k in a row, or
    /// `None` if they are not legal there.
    pub fn is_go(&self, game: Option<&Game>) -> bool {
        let result = self.result.as_deref().unwrap_or_default();
        // Gomoku programs write a win as `B+1`.
        let margin = result.split_once('+').and_then(|(_, margin)| margin.parse::<f32>().ok());
        let has_score = margin.is_some_and(|margin| {
            margin.fract() != 0.0
                || (margin > 1.0 && (self.has_komi_or_handicap || self.has_go_rules))
        });
        let is_set_up_for_go = self.is_on_go_board
            && self.has_komi_or_handicap
            && (self.has_go_rules || self.result.is_some());
        let is_won_by_a_line = game
            .and_then(|game| game.outcome().winner())
            .is_some_and(|side| ending(result).is_none_or(|named| named.winner() == Some(side)));
        !self.is_ruled_out && (has_score || (is_set_up_for_go && !is_won_by_a_line))
    }
}
