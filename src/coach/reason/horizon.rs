//! Keeps a reason within the number of moves that a player can read ahead.

use super::{GravityReason, Reason, Why};
use crate::ai::threat::Threat;

/// The highest level of a beginner. The levels up to it do not look ahead.
const LAST_BEGINNER_LEVEL: u8 = 7;
/// The length of the longest forced win under gravity whose final pattern is worth naming. The
/// pattern of a longer win lies on cells that are not in play yet.
const MAX_PATTERN_MOVES: u32 = 3;

/// Returns whether a player of this level on the ladder is a beginner.
pub fn is_beginner(level: u8) -> bool {
    level <= LAST_BEGINNER_LEVEL
}

/// The length of the longest forced win that a player can follow, in the winner's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Horizon(u32);

impl Horizon {
    /// Returns the horizon of a player of this level on the ladder.
    pub fn of(level: u8) -> Horizon {
        Horizon(match level {
            _ if is_beginner(level) => 4,
            ..=11 => 5,
            12 | 13 => 7,
            _ => u32::MAX,
        })
    }

    /// Returns whether the player can follow a forced win of this many moves.
    pub fn reaches(self, moves: u32) -> bool {
        moves <= self.0
    }
}

impl Reason {
    /// Returns this reason, or a plainer one if it cites a forced win beyond `horizon`.
    pub fn within(self, horizon: Horizon) -> Reason {
        let is_deep = |moves: Option<u32>| !horizon.reaches(moves.unwrap_or(u32::MAX));
        let why = match self.why {
            Why::ForcesWin(moves, made) | Why::KeepsWin(moves, made) if is_deep(moves) => {
                Why::Attacks(made)
            }
            Why::Threatens(_, moves) if is_deep(Some(moves)) => Why::PreparesAttack,
            Why::MissesForcedWin(point, moves) | Why::TurnsWinToLoss(point, moves)
                if is_deep(moves) =>
            {
                Why::MissesAttack(point)
            }
            Why::AllowsForcedWin(point, moves, made) if is_deep(moves) => {
                Why::AllowsAttack(point, made)
            }
            Why::AllowsThreats(point, _) if is_deep(None) => Why::AllowsAttack(point, Threat::None),
            Why::Gravity(why) => under_gravity(why, horizon),
            why => why,
        };
        Reason { why, ..self }
    }
}

fn under_gravity(why: GravityReason, horizon: Horizon) -> Why {
    use GravityReason::{AllowsWin, LosesLead, Resists, ThrowsWinAndLoses, Wins};
    Why::Gravity(match why {
        Wins(moves, _) if !horizon.reaches(moves) => return Why::Attacks(Threat::None),
        Wins(moves, _) if moves > MAX_PATTERN_MOVES => {
            return Why::ForcesWin(Some(moves), Threat::None);
        }
        AllowsWin(moves, _) | ThrowsWinAndLoses(moves, _) if !horizon.reaches(moves) => LosesLead,
        AllowsWin(moves, _) if moves > MAX_PATTERN_MOVES => AllowsWin(moves, None),
        ThrowsWinAndLoses(moves, _) if moves > MAX_PATTERN_MOVES => ThrowsWinAndLoses(moves, None),
        Resists(moves) if !horizon.reaches(moves) => return Why::HoldsOut,
        why => why,
    })
}
