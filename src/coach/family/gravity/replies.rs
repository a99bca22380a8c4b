//! The defender's replies in puzzles and in the course, under gravity.

use crate::ai::{Line, Stop, Thinker, nodes_in_a_second};
use crate::coach::facts::after;
use crate::coach::lines::{best, node_limits};
use crate::engine::{Game, Point};

/// Searches for the defender's best reply for about a second. Returns `None` if the game is over.
pub fn puzzle_reply(thinker: &mut Thinker, game: &Game, stop: &Stop) -> Option<Line> {
    best(thinker, game, &node_limits(nodes_in_a_second(game)), stop)
}

/// Returns the reply to the learner's move on `point`: the block of an immediate win, or else the
/// first legal move. Returns `None` if the learner's move ends the game.
pub fn course_reply(game: &Game, point: Point) -> Option<Point> {
    let later = after(game, point)?;
    let block = later.legal_moves().find(|&reply| later.would_win(reply, game.turn()));
    block.or(later.legal_moves().next())
}
