//! The points that a reason's sentence names, so that a board can mark them.

use super::{GravityReason, Reason, Why, WinPattern};
use crate::coach::Forbidden;
use crate::engine::{Point, Side};

impl Reason {
    /// Returns each point that the reason names, with the side that would play there or win there.
    pub fn points(&self) -> Vec<(Point, Side)> {
        use GravityReason as Gravity;
        let (own, foe) = (self.side, self.side.opponent());
        match self.why {
            Why::MissesWin(point)
            | Why::MissesForcedWin(point, _)
            | Why::MissesAttack(point)
            | Why::TurnsWinToLoss(point, _)
            | Why::Threatens(point, _)
            | Why::Counters(point)
            | Why::GoesOn(point, _)
            | Why::ThenDefends(point)
            | Why::GainsTime(point)
            | Why::Gravity(Gravity::MakesCell(point)) => vec![(point, own)],
            Why::BlocksOneOfTwo(point)
            | Why::CannotStop(point)
            | Why::CannotBlock(Forbidden { point, .. })
            | Why::LeavesWin(point)
            | Why::LeavesFork(point, _)
            | Why::AllowsForcedWin(point, ..)
            | Why::AllowsAttack(point, _)
            | Why::AllowsThreat(point, _)
            | Why::Wastes(_, point, _)
            | Why::Outpaced(_, point)
            | Why::LeavesPoint(point, _)
            | Why::Spoils(point, _)
            | Why::Gravity(
                Gravity::PlaysUnder(point)
                | Gravity::GivesUpCell(point)
                | Gravity::LeavesWin(point),
            ) => vec![(point, foe)],
            Why::AllowsTrap(first, Forbidden { point: second, .. })
            | Why::AllowsThreats(first, second) => {
                vec![(first, foe), (second, foe)]
            }
            Why::Gravity(Gravity::Decides(pattern) | Gravity::Wins(_, pattern)) => {
                pattern.cells(own)
            }
            Why::Gravity(Gravity::AllowsPattern(point, pattern)) => {
                [vec![(point, foe)], pattern.cells(foe)].concat()
            }
            Why::Gravity(
                Gravity::AllowsWin(_, Some(pattern)) | Gravity::ThrowsWinAndLoses(_, Some(pattern)),
            ) => pattern.cells(foe),
            _ => Vec::new(),
        }
    }
}

impl WinPattern {
    /// Returns the winning cells of the pattern, each with the `winner`.
    fn cells(self, winner: Side) -> Vec<(Point, Side)> {
        let cells = match self {
            WinPattern::Fork(first, second) => [Some(first), Some(second)],
            WinPattern::Stack(lower) => [Some(lower), lower.step((0, 1), 1)],
            WinPattern::NoSafeMove(cell) => [Some(cell), None],
        };
        cells.into_iter().flatten().map(|cell| (cell, winner)).collect()
    }
}
