//! The reasons that apply only under gravity.

use serde::{Deserialize, Serialize};

use crate::engine::Point;

/// What a move achieves under gravity, or what is wrong with the move.
///
/// A winning cell is a free cell that would complete a line, whether or not it can be played yet.
/// The length of a forced win counts the winner's moves, including the winning disc. `.0` and `.1`
/// name a variant's fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GravityReason {
    /// The move leaves the opponent without a safe move, by the pattern `.0`.
    Decides(WinPattern),
    /// The move forces a win of length `.0`, which ends in the pattern `.1` against the longest
    /// defence.
    Wins(u32, WinPattern),
    /// The move makes the winning cell `.0`, which cannot be played yet.
    MakesCell(Point),
    /// Every other move lets the opponent win at once.
    OnlySafeMove,
    /// The move loses after `.0` moves of the opponent, and no other move lasts longer.
    Resists(u32),

    /// The move is directly under the opponent's winning cell `.0`, which the opponent can now
    /// play.
    PlaysUnder(Point),
    /// The move is directly under the mover's winning cell `.0`, which the opponent can now take.
    GivesUpCell(Point),
    /// The move lets the opponent win at once on `.0`.
    LeavesWin(Point),
    /// The move lets the opponent play `.0` and win by the pattern `.1`.
    AllowsPattern(Point, WinPattern),
    /// The move lets the opponent force a win of length `.0`. `.1` is its final pattern, if known.
    AllowsWin(u32, Option<WinPattern>),
    /// The move gives up a forced win. `is_drawn` is true if the game is now a proven draw.
    ThrowsWin { is_drawn: bool },
    /// The move gives up a forced win, and lets the opponent force a win of length `.0`. `.1` is
    /// its final pattern, if known.
    ThrowsWinAndLoses(u32, Option<WinPattern>),
    /// The move lets the opponent force a win that is beyond the player's `Horizon`.
    LosesLead,
}

/// The pattern that leaves the loser without a safe move at the end of a forced win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WinPattern {
    /// The winner has two winning cells that can both be played.
    Fork(Point, Point),
    /// The loser must block `.0`, and the winner then wins on the cell above.
    Stack(Point),
    /// Zugzwang: every move of the loser is directly under a winning cell, such as `.0`.
    NoSafeMove(Point),
}
