//! What one node of the search is asked, and what it has to choose from.

use crate::ai::free::position::{Square, SquareSet};

#[derive(Clone, Copy)]
pub struct SearchNode {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    /// Whether a cut-off is expected here.
    pub cut: bool,
}

impl SearchNode {
    pub fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The child that tests whether a move beats alpha.
    pub fn probe(self, depth: i32, cut: bool) -> SearchNode {
        SearchNode { alpha: -self.alpha - 1, beta: -self.alpha, depth, cut }
    }

    /// The child that has this node's whole window.
    pub fn child(self, depth: i32) -> SearchNode {
        SearchNode {
            alpha: -self.beta,
            beta: -self.alpha,
            depth,
            cut: !self.is_principal() && !self.cut,
        }
    }
}

/// The moves that a node is to try.
pub struct Choices {
    /// Tried before any move is rated, with the depth that it is extended by.
    pub first: Option<(Square, i32)>,
    pub likely: SquareSet,
    /// Tried only if all others lose, or if the node `is_wide`.
    pub unlikely: SquareSet,
    /// Whether every move is tried, however low it is rated.
    pub is_wide: bool,
    /// What the moves left out of all three would score at best.
    pub floor: i32,
    pub under_threat: bool,
    /// Sixteenths of moves to try beyond the usual.
    pub more_moves: i32,
}
