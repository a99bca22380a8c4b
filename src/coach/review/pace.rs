//! Divides a review's search effort among the moves of the game.

use crate::ai::{Limits, nodes_in_a_second};
use crate::coach::lines::node_limits;
use crate::engine::{Game, Rules};

/// The default effort for a whole review, in seconds of a fast core. Every time in this file is
/// applied as a node count, which makes a review repeatable.
const SECONDS_PER_GAME: f64 = 5.0;
/// The maximum effort for one move, in seconds.
const MAX_SECONDS: f64 = 0.25;
/// The maximum number of points on a board where a search usually ends in a proof.
const SMALL_BOARD_POINTS: usize = 36;
/// The maximum effort for one move on a small board, in seconds. A proof is worth the longer wait.
const MAX_SECONDS_TO_SOLVE: f64 = 2.0;
/// The maximum effort for one move of four in a row on 7x6, in seconds. With the opening book,
/// every position is solved in this time, and most in a small part of it.
const MAX_SECONDS_WITH_BOOK: f64 = 20.0;
/// The number of points on 15x15. Larger boards get fewer nodes, because each node costs more.
const USUAL_BOARD_POINTS: f64 = 225.0;
/// The least that a move gets, however much the other moves have used, as a fraction of the budget
/// divided equally among the searches.
const MIN_SHARE: f64 = 0.3;

/// The search budget of a review.
pub struct Pace {
    /// The caller's limits for one move. A time or node limit here replaces the budget.
    given: Limits,
    /// The number of positions to search in the whole review.
    pub searches: usize,
    /// The node budget for the whole review.
    total_nodes: f64,
    /// The maximum number of nodes for one move.
    max_nodes: f64,
}

impl Pace {
    pub fn new(game: &Game, searches: usize, given: &Limits) -> Pace {
        let nodes_per_second = nodes_in_a_second(&game.after(0)) as f64;
        if game.rules() == Rules::FOUR_IN_A_ROW {
            return Pace {
                given: *given,
                searches,
                total_nodes: f64::INFINITY,
                max_nodes: nodes_per_second * MAX_SECONDS_WITH_BOOK,
            };
        }
        let points = game.rules().points().count();
        let is_small = points <= SMALL_BOARD_POINTS;
        // A node takes longer to search on a larger board.
        let nodes_per_second =
            nodes_per_second * (USUAL_BOARD_POINTS / points as f64).min(1.0).sqrt();
        let max_nodes =
            nodes_per_second * if is_small { MAX_SECONDS_TO_SOLVE } else { MAX_SECONDS };
        Pace {
            given: *given,
            searches,
            total_nodes: nodes_per_second * SECONDS_PER_GAME,
            max_nodes,
        }
    }

    /// Returns the limits for the next move, when `left` searches remain and `spent` nodes are
    /// used. Nodes saved by early proofs go to the remaining searches. The search has one thread,
    /// to be repeatable, unless the caller gave a time limit.
    pub fn limits(&self, left: usize, spent: u64) -> Limits {
        let min_nodes = MIN_SHARE * self.total_nodes / self.searches as f64;
        let share =
            ((self.total_nodes - spent as f64) / left as f64).max(min_nodes).min(self.max_nodes);
        match self.given.time {
            Some(_) => self.given,
            None => node_limits(self.given.nodes.unwrap_or(share as u64)),
        }
    }
}
