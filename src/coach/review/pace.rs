//! Divides a review's search effort among the moves of the game.

use crate::ai::{Limits, nodes_in_a_second};
use crate::coach::lines::node_limits;
use crate::engine::{Game, Rules};

/// The default effort for a whole review, in seconds of one core. Every time in this file is
/// applied as a node count, which makes a review repeatable.
const SECONDS_PER_GAME: f64 = 2.2;
/// The minimum effort for one move, in seconds.
const MIN_SECONDS: f64 = 0.02;
/// The maximum effort for one move, in seconds.
const MAX_SECONDS: f64 = 0.15;
/// The maximum number of points on a board where a search usually ends in a proof.
const SMALL_BOARD_POINTS: usize = 36;
/// The effort for one move on a small board, in seconds. A proof is worth the longer wait, and most
/// moves need a small part of this time.
const SECONDS_TO_SOLVE: f64 = 2.0;
/// The effort for one move of four in a row on 7x6, in seconds. With the opening book, every
/// position is solved in this time, and most in a small part of it.
const SECONDS_WITH_BOOK: f64 = 20.0;
/// The number of points on 15x15. Larger boards get fewer nodes, because each node costs more.
const USUAL_BOARD_POINTS: f64 = 225.0;

/// Returns the limits for each of a review's `searches`, which run on one thread each. A time or a
/// node limit in `given` replaces the default effort.
pub fn limits_per_move(game: &Game, searches: usize, given: &Limits) -> Limits {
    if given.time.is_some() {
        return Limits { threads: Some(1), ..*given };
    }
    let points = game.rules().points().count();
    let seconds = match points {
        _ if game.rules() == Rules::FOUR_IN_A_ROW => SECONDS_WITH_BOOK,
        ..=SMALL_BOARD_POINTS => SECONDS_TO_SOLVE,
        _ => (SECONDS_PER_GAME / searches as f64).clamp(MIN_SECONDS, MAX_SECONDS),
    };
    let speed = (USUAL_BOARD_POINTS / points as f64).min(1.0).sqrt();
    let nodes = seconds * speed * nodes_in_a_second(&game.after(0)) as f64;
    node_limits(given.nodes.unwrap_or(nodes as u64))
}
