//! The defender's replies in puzzles and in the course, under free placement.

use super::facts::{forks, threat_at};
use crate::ai::tactics::{Attack, forced_win};
use crate::ai::threat::Threat;
use crate::ai::{Line, Stop, Thinker};
use crate::coach::facts::{after, winning_points};
use crate::coach::lines::{best, node_limits};
use crate::engine::{Game, Point};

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

/// Returns a natural defence to the learner's move on `point`: the legal move nearest to the block
/// of a four, or else of a three, that makes no four itself. Returns `None` if the learner's move
/// wins or is no attack.
pub fn course_reply(game: &Game, point: Point) -> Option<Point> {
    let attacker = game.turn();
    let later = after(game, point).filter(|_| threat_at(game, point, attacker) >= Threat::Four)?;
    let danger = *[winning_points(&later, attacker), forks(&later, attacker)].concat().first()?;
    let makes_no_four = |&reply: &Point| {
        after(&later, reply).is_some_and(|it| winning_points(&it, attacker.opponent()).is_empty())
    };
    later.legal_moves().filter(makes_no_four).min_by_key(|&reply| reply.distance(danger))
}
