//! The reasons that apply only under gravity.

use crate::engine::Point;

/// Lengths count the winner's moves, the winning disc included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GravityReason {
    /// Leaves the opponent helpless, in this way.
    Decides(Finale),
    /// Wins by force in so many, and in this way against the longest defence.
    Wins(u32, Finale),
    /// Makes this winning cell, which cannot be played yet.
    MakesCell(Point),
    OnlySafeMove,
    /// Is lost, but no move lasts longer than these so many of the opponent's.
    Resists(u32),

    /// Opens this winning cell to the opponent.
    PlaysUnder(Point),
    /// Lets the opponent take this winning cell of the mover's.
    GivesUpCell(Point),
    /// Lets the opponent win here at once.
    LeavesWin(Point),
    /// Lets the opponent play here, and leave the mover helpless in this way.
    AllowsFinale(Point, Finale),
    /// Lets the opponent win by force in so many.
    AllowsWin(u32, Option<Finale>),
    /// Gives up a forced win; for a draw, if that is proven.
    ThrowsWin {
        is_drawn: bool,
    },
    /// Gives up a forced win, and lets the opponent win by force in so many.
    ThrowsWinAndLoses(u32, Option<Finale>),
}

/// How the loser of a forced game comes to be helpless.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finale {
    /// The winner has two winning cells that can both be played.
    Fork(Point, Point),
    /// The loser must block this cell, and the winner wins on top of it.
    Stack(Point),
    /// The loser has no move left but under one of the winner's cells, such as this one.
    NoSafeMove(Point),
}
