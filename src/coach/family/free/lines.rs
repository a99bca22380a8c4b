//! Plays out a proven win or loss under free placement, with one search for each move.

use crate::ai::{Proof, Score, Stop, Thinker};
use crate::coach::lines::{Outlook, best, complete_with, counted};
use crate::engine::{Game, Point};

/// Growing searches for the next move of a proof. The hash table mostly holds it already.
const NODES_TO_RECALL: [u64; 4] = [4_000, 40_000, 400_000, 4_000_000];
/// The loser's moves need no proof, only to be stubborn.
const NODES_TO_RESIST: u64 = 10_000;

/// Returns the moves of `known`, extended to the winning stone if `known` is a proven win or loss.
pub fn completed(thinker: &mut Thinker, game: &Game, known: &Outlook, stop: &Stop) -> Vec<Point> {
    complete_with(game, known, |playout| {
        while let Some(side) = playout.game.to_move() {
            let plies_left = playout.max_plies.saturating_sub(playout.moves.len() as u32);
            let next = match Some(side) == playout.winner {
                true => win_within(thinker, &playout.game, plies_left, stop),
                false => {
                    best(thinker, &playout.game, &counted(NODES_TO_RESIST), stop).map(|it| it.point)
                }
            };
            if !next.is_some_and(|point| !stop.is_requested() && playout.play(point)) {
                break;
            }
        }
    })
}

/// A move that wins within `plies`, or failing that one that wins more slowly.
fn win_within(thinker: &mut Thinker, game: &Game, plies: u32, stop: &Stop) -> Option<Point> {
    let mut slower = None;
    for nodes in NODES_TO_RECALL {
        let line = best(thinker, game, &counted(nodes), stop)?;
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
