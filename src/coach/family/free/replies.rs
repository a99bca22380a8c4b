//! The defender's replies in puzzles, under free placement.

use crate::ai::tactics::{Attack, forced_win};
use crate::ai::{Line, Stop, Thinker};
use crate::coach::facts::after;
use crate::coach::lines::{best, node_limits};
use crate::engine::Game;

/// The node limit of the first search for a reply to a puzzle move.
const NODES_TO_REPLY: u64 = 150_000;
/// The node limit of the second search, which runs if the puzzle move may still win.
const NODES_TO_PROVE: u64 = 2_000_000;
/// The node limit of the threat search that tests the reply from the first search.
const NODES_TO_TEST_REPLY: u64 = 30_000;
/// A defender whose winning chance is below this value may be lost.
const DOUBTFUL_CHANCE: f32 = 0.2;

/// Searches for the defender's best reply. Most wrong moves fail quickly and the person should not
/// have to wait, so the long search runs only if the defender may be lost.
pub fn puzzle_reply(thinker: &mut Thinker, game: &Game, stop: &Stop) -> Option<Line> {
    let first = best(thinker, game, &node_limits(NODES_TO_REPLY), stop)?;
    let is_beaten = || {
        after(game, first.point)
            .is_some_and(|later| forced_win(&later, Attack::Threats, NODES_TO_TEST_REPLY).is_some())
    };
    if !first.score.is_proven() && (first.score.chance() < DOUBTFUL_CHANCE || is_beaten()) {
        return best(thinker, game, &node_limits(NODES_TO_PROVE), stop);
    }
    Some(first)
}
