//! Divides a review's search effort among the moves of the game.

use crate::ai::{Limits, nodes_in_a_second};
use crate::coach::lines::counted;
use crate::engine::{Game, Rules};

/// With no limit given, the moves share the positions that a fast core visits in so many seconds,
/// and one move gets at most the second figure. Counting positions makes a review repeat.
const WHOLE_GAME: f64 = 5.0;
const LONGEST: f64 = 0.25;
/// On a board of up to so many points a search ends in a proof, which is worth a longer wait.
const SMALL_BOARD: usize = 36;
const LONGEST_TO_SOLVE: f64 = 2.0;
/// Every position on the usual board with gravity is solved, mostly in a small part of this.
const LONGEST_WITH_A_BOOK: f64 = 20.0;
const USUAL_BOARD: f64 = 225.0;
/// However much later moves took, an earlier one gets this part of an even share.
const LEAST_SHARE: f64 = 0.3;

/// Shares the search out among the moves.
pub struct Pace {
    given: Limits,
    pub searches: usize,
    /// In positions.
    whole: f64,
    longest: f64,
}

impl Pace {
    pub fn new(game: &Game, searches: usize, given: &Limits) -> Pace {
        let second = nodes_in_a_second(&game.after(0)) as f64;
        if game.rules() == Rules::FOUR_IN_A_ROW {
            return Pace {
                given: *given,
                searches,
                whole: f64::INFINITY,
                longest: second * LONGEST_WITH_A_BOOK,
            };
        }
        let points = game.rules().points().count();
        let is_small = points <= SMALL_BOARD;
        // A position costs more on a larger board.
        let second = second * (USUAL_BOARD / points as f64).min(1.0).sqrt();
        let longest = second * if is_small { LONGEST_TO_SOLVE } else { LONGEST };
        Pace { given: *given, searches, whole: second * WHOLE_GAME, longest }
    }

    /// What proofs have saved goes to the searches that are left. Threads would race each other, so
    /// there are several only where time is the limit and nothing can repeat anyway.
    pub fn limits(&self, left: usize, spent: u64) -> Limits {
        let least = LEAST_SHARE * self.whole / self.searches as f64;
        let share = ((self.whole - spent as f64) / left as f64).max(least).min(self.longest);
        match self.given.time {
            Some(_) => self.given,
            None => counted(self.given.nodes.unwrap_or(share as u64)),
        }
    }
}
