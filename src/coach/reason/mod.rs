//! Everything that the coach can say about a move. Each reason is checked on the board or rests
//! on a proof.

mod gravity;
mod horizon;
mod points;

pub use gravity::{GravityReason, WinPattern};
pub use horizon::{Horizon, is_beginner};

use serde::{Deserialize, Serialize};

use super::{BlockedLine, Forbidden};
use crate::ai::threat::Threat;
use crate::engine::{Point, Side};

/// A statement about a move, with what is needed to put the statement into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    /// The side that makes the move.
    pub side: Side,
    /// Whether threats are called by gomoku's names, such as "open three".
    pub uses_gomoku_names: bool,
    pub why: Why,
}

/// What a move achieves, or what is wrong with the move.
///
/// `.0`, `.1` and `.2` name a variant's fields. The length of a forced win counts the winner's
/// moves, including the winning stone. A length of `None` is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Why {
    /// The move wins the game.
    Wins,
    /// The move makes the threat `.0`, which leaves the mover more wins than one stone can stop.
    Forks(Threat),
    /// The move makes a four that the opponent cannot block, because the block is forbidden.
    Traps(Forbidden),
    /// The move starts a forced win of length `.0` by making the threat `.1`.
    ForcesWin(Option<u32>, Threat),
    /// The move continues a forced win, now of length `.0`, by making the threat `.1`.
    KeepsWin(Option<u32>, Threat),
    /// The move takes the opponent's only winning point.
    BlocksWin,
    /// The move stops the opponent's four at its far end, and leaves only the blocked line `.0`.
    BlocksFarEnd(BlockedLine),
    /// The move takes one of the opponent's winning points, but leaves another, `.0`.
    BlocksOneOfTwo(Point),
    /// The move leaves the opponent no fork. The opponent could have forked with the threat `.0`.
    BlocksFork(Threat),
    /// The move stops the opponent's win by continuous fours (VCF).
    BlocksFours,
    /// The move makes the threat `.0`.
    Makes(Threat),
    /// The move completes the line `.0`, which does not win.
    MakesBlockedLine(BlockedLine),
    /// The move makes four stones that can only become the line `.0`.
    MakesDeadFour(BlockedLine),
    /// The move takes the point where the opponent would make the threat `.0`.
    Denies(Threat),
    /// The position is lost whatever is played.
    AlreadyLost,
    /// The position is lost, and the opponent's next stone wins on `.0`.
    CannotStop(Point),
    /// The position is lost, because the only block of the opponent's four is forbidden.
    CannotBlock(Forbidden),
    /// The move loses too, but later than the move that was played.
    HoldsOut,
    /// The move keeps a proven draw.
    HoldsDraw,
    /// The move ends the game in a draw, because no move is left.
    LastPoint,
    /// The move takes the centre.
    Centre,
    /// The move lies on `.0` windows (k points in a row) that the opponent has not blocked.
    OpenLines(usize),
    /// The move does nothing that the coach can name.
    Quiet,

    /// A merit or a flaw that applies only under gravity.
    Gravity(GravityReason),

    /// The move is a pass.
    Passes,
    /// The move is forbidden.
    Fouls(Forbidden),
    /// The move misses an immediate win on `.0`.
    MissesWin(Point),
    /// The move misses a forced win that starts on `.0` and has length `.1`.
    MissesForcedWin(Point, Option<u32>),
    /// The move misses a forced win that starts on `.0` and has length `.1`, and gives the opponent
    /// a forced win.
    TurnsWinToLoss(Point, Option<u32>),
    /// The move lets the opponent win at once on `.0`.
    LeavesWin(Point),
    /// The move does not stop a fork that the opponent already had: the threat `.1` on the point
    /// `.0`.
    LeavesFork(Point, Threat),
    /// The move lets the opponent start a forced win of length `.1`, by making the threat `.2` on
    /// `.0`.
    AllowsForcedWin(Point, Option<u32>, Threat),
    /// The move lets the opponent make the threat `.1` on `.0`.
    AllowsThreat(Point, Threat),
    /// The move lets the opponent start a forced win on `.0`, in which the block `.1` is
    /// forbidden.
    AllowsTrap(Point, Forbidden),
    /// The move lets the opponent play `.0`, which threatens a forced win that starts on `.1`.
    AllowsThreats(Point, Point),
    /// The move makes the threat `.0`. The opponent blocks on `.1`, which makes the threat `.2`.
    Wastes(Threat, Point, Threat),
    /// The move makes the threat `.0`, but the opponent's four on `.1` comes first.
    Outpaced(Threat, Point),
    /// The move is far from every stone.
    TooFar,
    /// The first stone of the game is far from the centre.
    OffCentre,
    /// The move threatens nothing, and the better move makes a threat.
    MakesNoThreat,
    /// The move threatens a forced win, but makes no four and no open three.
    DoesNotForce,
    /// The move leaves `.0` free, where the opponent would make the threat `.1`.
    LeavesPoint(Point, Threat),
    /// The move makes only `.0` open twos, which is fewer than the better move makes.
    BuildsLess(usize),
    /// The move is worse than another move, for no reason that the coach can name.
    LosesGround,

    /// The move threatens a forced win that starts on `.0` and has length `.1`.
    Threatens(Point, u32),
    /// The move makes `.0` open twos.
    Builds(usize),
    /// The move takes a point where the opponent's attack would continue with the threat `.0`.
    TakesFromAttack(Threat),
    /// After the move, the opponent's attacking stone on `.0` no longer makes the threat `.1`.
    Spoils(Point, Threat),
    /// Thanks to the move, the mover's later block of the opponent's attack, on `.0`, makes a four.
    Counters(Point),
    /// The move forces a reply, and then the mover plays `.0` and makes the threat `.1`.
    GoesOn(Point, Threat),
    /// The move forces a reply, and then the mover takes `.0`, a point that the opponent's attack
    /// needs.
    ThenDefends(Point),
    /// The move forces a reply, and then the mover has time for a quiet move on `.0`.
    GainsTime(Point),

    // These stand in for reasons that cite a forced win beyond a player's `Horizon`.
    /// The move starts or continues a winning attack by making the threat `.0`.
    Attacks(Threat),
    /// The move threatens a winning attack.
    PreparesAttack,
    /// The move misses a winning attack that starts on `.0`.
    MissesAttack(Point),
    /// The move lets the opponent start a strong attack by making the threat `.1` on `.0`.
    AllowsAttack(Point, Threat),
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

    /// Returns whether the move leaves the opponent none of the immediate wins that they had.
    pub fn blocks_a_win(self) -> bool {
        matches!(self, Why::BlocksWin | Why::BlocksFarEnd(_))
    }

    /// Returns whether the move answers a threat to win or to fork.
    pub fn blocks_a_threat(self) -> bool {
        self.blocks_a_win() || matches!(self, Why::BlocksFork(_))
    }

    /// Returns whether the move builds a line that is blocked at both ends.
    pub fn is_in_vain(self) -> bool {
        matches!(self, Why::MakesBlockedLine(_) | Why::MakesDeadFour(_))
    }

    /// Returns whether what the move does rests on a blocked line or on a forbidden block.
    pub fn names_an_obstacle(self) -> bool {
        self.is_in_vain()
            || matches!(self, Why::BlocksFarEnd(_) | Why::Traps(_) | Why::CannotBlock(_))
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
