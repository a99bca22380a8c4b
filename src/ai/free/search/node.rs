//! The parameters of one search node, and the moves that it can choose from.

use crate::ai::free::position::{Square, SquareSet};

/// The window and the depth with which a position is searched.
#[derive(Clone, Copy)]
pub struct SearchNode {
    pub alpha: i32,
    pub beta: i32,
    /// The remaining depth, in sixteenths of a ply.
    pub depth: i32,
    /// Whether a beta cutoff is expected here.
    pub is_cut_node: bool,
}

impl SearchNode {
    /// Returns whether this is a principal variation node, which is a node with an open window.
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Returns the child node that only tests whether a move beats alpha.
    pub fn zero_window_child(self, depth: i32, is_cut_node: bool) -> SearchNode {
        SearchNode { alpha: -self.alpha - 1, beta: -self.alpha, depth, is_cut_node }
    }

    /// Returns the child node that is searched with this node's full window.
    pub fn child(self, depth: i32) -> SearchNode {
        SearchNode {
            alpha: -self.beta,
            beta: -self.alpha,
            depth,
            is_cut_node: !self.is_pv() && !self.is_cut_node,
        }
    }
}

/// The moves that a node may try, in three stages: `first`, `likely` and `unlikely`.
pub struct MoveCandidates {
    /// The move to try before any others are rated, and its extension in sixteenths of a ply.
    pub first: Option<(Square, i32)>,
    /// The moves near the stones, or under a threat the possible defences.
    pub likely: SquareSet,
    /// The far-off moves. They are tried only if all others lose, or if `is_wide` is set.
    pub unlikely: SquareSet,
    /// Whether every move is tried, however low its rating.
    pub is_wide: bool,
    /// The best score that any move outside the three stages could reach.
    pub floor: i32,
    /// Whether the moves are the defences against an open three or a four-three.
    pub under_threat: bool,
    /// The adjustment to late move pruning's move count limit, in sixteenths of a move.
    pub more_moves: i32,
}
