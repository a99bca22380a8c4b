use std::fmt;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    /// Moves first; black in gomoku.
    X,
    /// Moves second; white in gomoku.
    O,
}

impl Side {
    pub(crate) const BOTH: [Side; 2] = [Side::X, Side::O];

    /// The other side.
    #[must_use]
    pub const fn opponent(self) -> Side {
        match self {
            Side::X => Side::O,
            Side::O => Side::X,
        }
    }

    /// 0 for X and 1 for O, for arrays that hold one value a side.
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// Where a game with this winner counts among this side's wins, draws and losses.
    pub(crate) fn result_column(self, winner: Option<Side>) -> usize {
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
