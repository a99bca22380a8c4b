//! Searches for a forced win of any kind.

use super::reply::Reply;
use crate::ai::tactics::Attack;
use crate::ai::{Proof, Score, Stop, Thinker};
use crate::coach::explanation::complete;
use crate::coach::family;
use crate::coach::lines::{best, node_limits};
use crate::engine::Game;

/// The nodes of the first full search, which finds most wins, and of the later ones.
const FIRST_NODES: u64 = 500_000;
const LATER_NODES: [u64; 3] = [2_000_000, 6_000_000, 16_000_000];
/// The search goes on only while it rates the position at least this high.
const MIN_SCORE_TO_GO_ON: i32 = 400;

/// Tries the full search, which sees quiet moves, and the threat search, which sees long attacks.
pub fn find(game: &Game, stop: &Stop) -> Reply {
    let mut thinker = Thinker::new(0);
    // An `Err` holds the estimate of a search that proved nothing.
    let mut search = |nodes| {
        let line = best(&mut thinker, game, &node_limits(nodes), stop).ok_or(0)?;
        match line.score {
            Score::Proven(Proof::Win { .. }) => {
                Ok(Reply::SearchedWin(complete(&mut thinker, game, line, stop)))
            }
            Score::Proven(_) => Ok(Reply::NoWin { is_proven: true }),
            Score::Estimate(score) => Err(score),
        }
    };
    if let Ok(reply) = search(FIRST_NODES) {
        return reply;
    }
    if let win @ Reply::Win(_) = family::of(game.rules()).find_win(game, Attack::Threats, stop) {
        return win;
    }
    for nodes in LATER_NODES {
        match search(nodes) {
            Ok(reply) => return reply,
            Err(MIN_SCORE_TO_GO_ON..) => {}
            Err(_) => break,
        }
    }
    Reply::NoWin { is_proven: false }
}
