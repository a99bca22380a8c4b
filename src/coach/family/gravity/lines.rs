//! Plays out a proven win or loss under gravity, by solving the position at the end of the line.

use crate::ai::{Stop, Thinker, nodes_in_a_second};
use crate::coach::lines::{Outlook, best, complete_with, node_limits};
use crate::engine::{Game, Point};

/// The limit for solving one position, in seconds. It is applied as a node count.
const SECONDS_TO_SOLVE: u64 = 4;

/// Returns the moves of `known`, extended to the winning disc if `known` is a proven win or loss.
pub fn completed(thinker: &mut Thinker, game: &Game, known: &Outlook, stop: &Stop) -> Vec<Point> {
    complete_with(game, known, |playout| {
        while playout.game.to_move().is_some() {
            // A proof is exact here, so its line has the quickest win and the longest defence.
            let limits = node_limits(SECONDS_TO_SOLVE * nodes_in_a_second(&playout.game));
            let line =
                best(thinker, &playout.game, &limits, stop).filter(|it| it.score.is_proven());
            let Some(line) = line.filter(|_| !stop.is_requested()) else { break };
            for point in line.moves {
                if !playout.play(point) {
                    break;
                }
            }
        }
    })
}
