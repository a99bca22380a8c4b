//! Telling a game of Go from one of ours. `GM[1]` does not, since gomoku is often written down with
//! a Go editor, which also fills in a komi and a way of scoring.

use super::values::ending;
use crate::engine::Game;
use crate::record::rule_names::names_go;

/// What the properties of a file say on the question.
#[derive(Default)]
pub(super) struct GoSigns {
    /// `GM` or `RU` names another game.
    is_ruled_out: bool,
    has_komi_or_handicap: bool,
    has_go_rules: bool,
    is_on_go_board: bool,
    result: Option<String>,
}

impl GoSigns {
    pub fn take(&mut self, name: &str, value: &str) {
        let value = value.trim();
        match name {
            _ if value.is_empty() => {}
            "GM" => self.is_ruled_out |= value != "1",
            "RU" if names_go(value) => self.has_go_rules = true,
            "RU" => self.is_ruled_out = true,
            "KM" => self.has_komi_or_handicap |= value.parse().is_ok_and(|it: f32| it != 0.0),
            "HA" => self.has_komi_or_handicap |= value.parse().is_ok_and(|it: u32| it > 1),
            "SZ" => self.is_on_go_board = matches!(value, "9" | "13" | "19"),
            "RE" => self.result = Some(value.to_owned()),
            _ => {}
        }
    }

    /// `game` is what the moves make as one of ours, if they make any.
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
