//! The two sides, X and O.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Side {
    /// The side that moves first, which is black in gomoku.
    X,
    /// The side that moves second, which is white in gomoku.
    O,
}

impl Side {
    pub(crate) const BOTH: [Side; 2] = [Side::X, Side::O];

    /// Returns the other side.
    #[must_use]
    pub const fn opponent(self) -> Side {
        match self {
            Side::X => Side::O,
            Side::O => Side::X,
        }
    }

    /// Returns 0 for X and 1 for O, to index arrays that hold one value per side.
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// Returns 0 if this side is the `winner`, 1 for a draw and 2 for a loss, to index
    /// `[wins, draws, losses]`.
    pub(crate) fn result_index(self, winner: Option<Side>) -> usize {
        winner.map_or(1, |winner| if winner == self { 0 } else { 2 })
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Side::X => "X",
            Side::O => "O",
        })
    }
}
