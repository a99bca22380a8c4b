//! Plays out a proven win or loss under free placement, with one search for each move.

use crate::ai::{Proof, Score, Stop, Thinker};
use crate::coach::lines::{Outlook, best, complete_with, node_limits};
use crate::engine::{Game, Point};

/// The node limits of successive searches for the winner's next move. The first search is usually
/// enough, because the transposition table still holds the proof.
const NODES_TO_RECALL: [u64; 4] = [4_000, 40_000, 400_000, 4_000_000];
/// The node limit for choosing each defending move when a proven win is played out. The defence
/// should be stubborn, but need not be proven best.
const NODES_TO_RESIST: u64 = 10_000;

/// Returns the moves of `known`, extended to the winning stone if `known` is a proven win or loss.
pub fn completed(thinker: &mut Thinker, game: &Game, known: &Outlook, stop: &Stop) -> Vec<Point> {
    complete_with(game, known, |playout| {
        while let Some(side) = playout.game.to_move() {
            let plies_left = playout.max_plies.saturating_sub(playout.moves.len() as u32);
            let next = match Some(side) == playout.winner {
                true => win_within(thinker, &playout.game, plies_left, stop),
                false => best(thinker, &playout.game, &node_limits(NODES_TO_RESIST), stop)
                    .map(|it| it.point),
            };
            if !next.is_some_and(|point| !stop.is_requested() && playout.play(point)) {
                break;
            }
        }
    })
}

/// Returns a move that wins within `plies`, or else a move that wins more slowly. Returns `None` if
/// no win is found.
fn win_within(thinker: &mut Thinker, game: &Game, plies: u32, stop: &Stop) -> Option<Point> {
    let mut slower = None;
    for nodes in NODES_TO_RECALL {
        let line = best(thinker, game, &node_limits(nodes), stop)?;
        match line.score {
            Score::Proven(Proof::Win { plies: needed }) if needed <= plies || slower.is_some() => {
                return Some(line.point);
            }
            Score::Proven(Proof::Win { .. }) => slower = Some(line.point),
            Score::Proven(_) => break,
            Score::Estimate(_) => {}
        }
    }
    slower
}
