//! The causes that a review can give for a slip: an inaccuracy, a mistake or a blunder.

use serde::{Deserialize, Serialize};

/// What made a move a slip (a bad move of any grade). The causes are tried in this order, and a
/// slip gets the first cause that is true of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// The mover had a forced win and did not play it.
    MissedWin,
    /// The move did not block a threat to win at once.
    IgnoredFour,
    /// The move did not block an open three. Outside five in a row, this covers any threat to fork.
    IgnoredThree,
    /// The move blocked a four or a threat to fork, but another block was better.
    WrongBlock,
    /// The move lets the opponent make a four that the mover is forbidden to block.
    FoulTrap,
    /// The move lets the opponent make two threats at once.
    AllowedFork,
    /// The move lets the opponent start a forced win.
    AllowedAttack,
    /// The move is itself forbidden.
    Foul,
    /// The move spent a threat and gained nothing by it.
    WastedThreat,
    /// The move is far from the other stones, or from the centre of an empty board.
    TooFar,
    /// The opponent's reply makes a threat that the better move would have prevented.
    GaveInitiative,
    /// The better move makes a threat, and this move makes a weaker threat or none.
    TooSlow,
    /// The better move builds or blocks more lines.
    WeakShape,
    /// The search prefers another move, and no other cause applies.
    Unclear,
}

impl Cause {
    /// Every cause, in the order of declaration.
    pub const ALL: [Cause; 14] = {
        use Cause::*;
        [
            MissedWin,
            IgnoredFour,
            IgnoredThree,
            WrongBlock,
            FoulTrap,
            AllowedFork,
            AllowedAttack,
            Foul,
            WastedThreat,
            TooFar,
            GaveInitiative,
            TooSlow,
            WeakShape,
            Unclear,
        ]
    };

    /// Returns the word for the cause in JSON and in files.
    pub fn name(self) -> &'static str {
        match self {
            Cause::MissedWin => "missed-win",
            Cause::IgnoredFour => "ignored-four",
            Cause::IgnoredThree => "ignored-three",
            Cause::WrongBlock => "wrong-block",
            Cause::FoulTrap => "foul-trap",
            Cause::AllowedFork => "allowed-fork",
            Cause::AllowedAttack => "allowed-attack",
            Cause::Foul => "foul",
            Cause::WastedThreat => "wasted-threat",
            Cause::TooFar => "too-far",
            Cause::GaveInitiative => "gave-initiative",
            Cause::TooSlow => "too-slow",
            Cause::WeakShape => "weak-shape",
            Cause::Unclear => "unclear",
        }
    }
}
