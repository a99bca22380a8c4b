//! Everything that the coach can say about a move. Each reason is checked on the board or rests
//! on a proof.

mod gravity;

pub use gravity::{GravityReason, WinPattern};

use crate::ai::threat::Threat;
use crate::engine::{Foul, Point, Side};

/// A statement about a move, with what is needed to put the statement into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason {
    /// The side that makes the move.
    pub side: Side,
    /// Whether threats are called by gomoku's names, such as "open three".
    pub uses_gomoku_names: bool,
    pub why: Why,
}

/// What a move achieves, or what is wrong with the move.
///
/// The length of a forced win counts the winner's moves, including the winning stone. A length of
/// `None` is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    /// The move wins the game.
    Wins,
    /// The move makes two winning points, by this threat.
    Forks(Threat),
    /// The move makes a four that the opponent cannot block, because the block would be this foul.
    Traps(Foul),
    /// The move starts a forced win of this length, with this threat.
    ForcesWin(Option<u32>, Threat),
    /// The move continues a forced win, now of this length, with this threat.
    KeepsWin(Option<u32>, Threat),
    /// The move takes the opponent's only winning point.
    BlocksWin,
    /// The move takes one of the opponent's winning points, but leaves this winning point.
    BlocksOneOfTwo(Point),
    /// The move leaves the opponent no fork. The opponent could have forked with this threat.
    BlocksFork(Threat),
    /// The move stops the opponent's win by continuous fours (VCF).
    BlocksFours,
    /// The move makes this threat.
    Makes(Threat),
    /// The move takes the point where the opponent would make this threat.
    Denies(Threat),
    /// The position is lost whatever is played.
    AlreadyLost,
    /// The position is lost, and the opponent's next stone wins on this point.
    CannotStop(Point),
    /// The move keeps a proven draw.
    HoldsDraw,
    /// The move ends the game in a draw, because no move is left.
    LastPoint,
    /// The move takes the centre.
    Centre,
    /// The move lies on this many stretches of k points that the opponent has not blocked.
    OpenLines(usize),
    /// The move does nothing that the coach can name.
    Quiet,

    /// A merit or a flaw that applies only under gravity.
    Gravity(GravityReason),

    /// The move is a pass.
    Passes,
    /// The move is this foul.
    Fouls(Foul),
    /// The move misses an immediate win on this point.
    MissesWin(Point),
    /// The move misses a forced win that starts on this point and has this length.
    MissesForcedWin(Point, Option<u32>),
    /// The move misses a forced win (its first point and length), and gives the opponent a forced
    /// win.
    TurnsWinToLoss(Point, Option<u32>),
    /// The move lets the opponent win at once on this point.
    LeavesWin(Point),
    /// The move leaves a fork that the opponent already threatened, on this point with this threat.
    LeavesFork(Point, Threat),
    /// The move lets the opponent start a forced win: on this point, of this length, with this
    /// threat.
    AllowsForcedWin(Point, Option<u32>, Threat),
    /// The move lets the opponent make this threat on this point.
    AllowsThreat(Point, Threat),
    /// The move lets the opponent start a forced win on the first point, in which this foul forbids
    /// the block on the second point.
    AllowsTrap(Point, Point, Foul),
    /// The move lets the opponent play the first point, which threatens a forced win that starts on
    /// the second point.
    AllowsThreats(Point, Point),
    /// The move makes the first threat. The opponent blocks on this point, making the second
    /// threat.
    Wastes(Threat, Point, Threat),
    /// The move makes this threat, but the opponent's four on this point comes first.
    Outpaced(Threat, Point),
    /// The move is far from every stone.
    TooFar,
    /// The first stone of the game is far from the centre.
    OffCentre,
    /// The move threatens nothing, and the better move makes a threat.
    MakesNoThreat,
    /// The move threatens a forced win, but makes no four and no open three.
    DoesNotForce,
    /// The move leaves this point free, where the opponent would make this threat.
    LeavesPoint(Point, Threat),
    /// The move makes only this many open twos, which is fewer than the better move makes.
    BuildsLess(usize),
    /// The move is worse than another move, for no reason that the coach can name.
    LosesGround,

    /// The move threatens a forced win that starts on this point and has this length.
    Threatens(Point, u32),
    /// The move makes this many open twos.
    Builds(usize),
    /// The move takes a point where the opponent's attack would continue with this threat.
    TakesFromAttack(Threat),
    /// After the move, the opponent's attacking stone on this point no longer makes this threat.
    Spoils(Point, Threat),
    /// After the move, the block on this point in the opponent's attack makes a four.
    Counters(Point),
    /// The move forces a reply, and then the mover plays this point and makes this threat.
    GoesOn(Point, Threat),
    /// The move forces a reply, and then the mover takes this point in the opponent's attack.
    ThenDefends(Point),
    /// The move forces a reply, and then the mover has a free move on this point.
    GainsTime(Point),
}

impl Why {
    /// Returns whether a person would learn anything from this reason.
    pub fn is_informative(self) -> bool {
        match self {
            Why::AlreadyLost | Why::OpenLines(_) | Why::Quiet => false,
            Why::Denies(threat) => threat.is_forcing(),
            _ => true,
        }
    }

    /// Returns the field that holds the length of the mover's own forced win, played or missed.
    /// Returns `None` if the reason is not about such a win.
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
