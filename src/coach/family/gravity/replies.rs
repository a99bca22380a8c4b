//! The defender's replies in puzzles, under gravity.

use crate::ai::{Line, Stop, Thinker, nodes_in_a_second};
use crate::coach::lines::{best, node_limits};
use crate::engine::Game;

/// Searches for the defender's best reply for about a second. Returns `None` if the game is over.
pub fn puzzle_reply(thinker: &mut Thinker, game: &Game, stop: &Stop) -> Option<Line> {
    best(thinker, game, &node_limits(nodes_in_a_second(game)), stop)
}
