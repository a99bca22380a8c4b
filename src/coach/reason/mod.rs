//! Everything that the coach can say about a move. Each reason is checked on the board or rests
//! on a proof.

mod gravity;

pub use gravity::{Finale, GravityReason};

use crate::ai::threat::Threat;
use crate::engine::{Foul, Point, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason {
    /// Who makes the move.
    pub side: Side,
    /// Whether threats go by gomoku's names, such as "open three".
    pub five: bool,
    pub why: Why,
}

/// Lengths count the winner's moves, the winning stone included. One that is `None` is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    Wins,
    /// Makes two winning points, by this threat.
    Forks(Threat),
    /// Makes a four that X may not block.
    Traps(Foul),
    /// Starts a forced win of this length with this threat.
    ForcesWin(Option<u32>, Threat),
    /// Goes on with a forced win that an earlier move started.
    KeepsWin(Option<u32>, Threat),
    /// Takes the opponent's only winning point.
    BlocksWin,
    /// Takes one of the opponent's winning points, and this one is left.
    BlocksOneOfTwo(Point),
    /// Leaves the opponent no fork, where it could have made this one.
    BlocksFork(Threat),
    /// Leaves the opponent no win by fours alone, where it had one.
    BlocksFours,
    Makes(Threat),
    /// Takes the point where the opponent would make this.
    Denies(Threat),
    /// Is played in a position that is lost whatever is played.
    AlreadyLost,
    /// As `AlreadyLost`, and the opponent's next stone wins here.
    CannotStop(Point),
    HoldsDraw,
    LastPoint,
    Centre,
    /// Lies on this many stretches of k points that the side can still fill.
    OpenLines(usize),
    Quiet,

    /// A merit or a flaw that only gravity knows.
    Gravity(GravityReason),

    Passes,
    Fouls(Foul),
    MissesWin(Point),
    MissesForcedWin(Point, Option<u32>),
    /// As `MissesForcedWin`, and now the opponent has one.
    TurnsWinToLoss(Point, Option<u32>),
    /// Lets the opponent win here at once.
    LeavesWin(Point),
    /// Lets the opponent fork here, as it could have before the move.
    LeavesFork(Point, Threat),
    /// Lets the opponent start a forced win of this length here, with this threat.
    AllowsForcedWin(Point, Option<u32>, Threat),
    /// Lets the opponent make this threat here.
    AllowsThreat(Point, Threat),
    /// Lets O start a forced win here, in which X is forbidden to block at the second point.
    AllowsTrap(Point, Point, Foul),
    /// Lets the opponent play here, and threaten a forced win that starts at the second point.
    AllowsThreats(Point, Point),
    /// Makes a threat that is blocked here, by a stone that makes the second.
    Wastes(Threat, Point, Threat),
    /// Makes a threat, but the opponent's four here comes first.
    Outpaced(Threat, Point),
    TooFar,
    OffCentre,
    MakesNoThreat,
    /// Threatens, but makes no four and no open three.
    DoesNotForce,
    /// Leaves the opponent the point where it would make this.
    LeavesPoint(Point, Threat),
    /// Makes only so many open twos.
    BuildsLess(usize),
    LosesGround,

    /// Threatens a forced win of this length that starts here.
    Threatens(Point, u32),
    /// Makes so many open twos.
    Builds(usize),
    /// Takes a point where the opponent's attack would go on with this threat.
    TakesFromAttack(Threat),
    /// In the opponent's attack, a stone here no longer makes this threat.
    Spoils(Point, Threat),
    /// In the opponent's attack, the block here now makes a four.
    Counters(Point),
    /// After the opponent's answer, it makes this threat here, or stands in the attack's way, or
    /// has a free move.
    GoesOn(Point, Threat),
    ThenDefends(Point),
    GainsTime(Point),
}

impl Why {
    /// Whether a person would learn anything from it.
    pub fn is_telling(self) -> bool {
        match self {
            Why::AlreadyLost | Why::OpenLines(_) | Why::Quiet => false,
            Why::Denies(threat) => threat.is_forcing(),
            _ => true,
        }
    }

    /// The length that it gives for a forced win of the mover's, played or missed.
    pub(super) fn own_length(&mut self) -> Option<&mut Option<u32>> {
        match self {
            Why::ForcesWin(length, _)
            | Why::KeepsWin(length, _)
            | Why::MissesForcedWin(_, length)
            | Why::TurnsWinToLoss(_, length) => Some(length),
            _ => None,
        }
    }
}
