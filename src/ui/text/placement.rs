//! The words that depend on whether stones go on any free point or fall down a column.
//!
//! Both front ends read them from here instead of asking about gravity themselves.

use crate::engine::{Placement, Rule, Side};

/// How moves are typed under one placement, and the locale keys of the sentences that differ.
pub struct PlacementText {
    /// Whether a column's letter or number alone is a move.
    pub column_is_a_move: bool,
    /// The locale key of the goal of the game, shown beside an empty board.
    pub goal: &'static str,
    /// The locale key of the help's sentence on how the players take turns.
    pub how_turns_go: &'static str,
    /// The locale key of the help's sentence on playing with the mouse or the digit keys.
    pub other_ways_to_move: &'static str,
    /// What a study calls a win found by its search for continuous fours (VCF).
    pub win_by_fours: &'static str,
    /// What a study calls a win found by its search for continuous threats (VCT).
    pub win_by_threats: &'static str,
    /// The locale key of the error for a file format that cannot hold the rule.
    pub rule_not_in_format: &'static str,
    /// The locale key of plain mode's prompt for a move in a local game.
    pub prompt: &'static str,
    /// The locale key of plain mode's prompt for a move in a network game.
    pub network_prompt: &'static str,
    /// The locale key of plain mode's help on typing a move.
    pub how_to_type: &'static str,
    /// The locale key of plain mode's error for an empty line.
    pub empty_line: &'static str,
    /// The locale key of plain mode's error for a line that is not a move.
    pub not_a_move: &'static str,
    /// The locale key of plain mode's note that repeats the last move in numbers.
    pub move_in_numbers: &'static str,
}

impl PlacementText {
    pub const fn of(rule: Rule) -> PlacementText {
        match rule.placement() {
            Placement::Free => PlacementText {
                column_is_a_move: false,
                goal: if rule.blocked_line_wins(Side::X) {
                    "screen.turn.goal"
                } else if rule.overline_wins(Side::X) {
                    "screen.turn.goal_unblocked_or_longer"
                } else {
                    "screen.turn.goal_unblocked"
                },
                how_turns_go: "help.rule.turns",
                other_ways_to_move: "help.mouse",
                win_by_fours: "study.reply.by_fours",
                win_by_threats: "study.reply.by_threats",
                rule_not_in_format: "record.loss.rule",
                prompt: "plain.ask_move",
                network_prompt: "friend.plain.move",
                how_to_type: "help.plain",
                empty_line: "plain.empty",
                not_a_move: "plain.not_a_move",
                move_in_numbers: "plain.in_numbers",
            },
            Placement::Gravity => PlacementText {
                column_is_a_move: true,
                goal: "screen.turn.goal_gravity",
                how_turns_go: "help.rule.drops",
                other_ways_to_move: "help.digits",
                win_by_fours: "study.reply.forced_win",
                win_by_threats: "study.reply.forced_win",
                rule_not_in_format: "record.loss.gravity",
                prompt: "plain.ask_drop",
                network_prompt: "friend.plain.drop",
                how_to_type: "help.plain_drop",
                empty_line: "plain.not_a_drop",
                not_a_move: "plain.not_a_drop",
                move_in_numbers: "plain.in_column",
            },
        }
    }
}
