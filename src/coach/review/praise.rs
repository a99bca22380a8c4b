//! Finds one thing that a player did well.

use std::cmp::Reverse;

use super::{Judgement, Review, Standing};
use crate::ai::threat::Threat;
use crate::coach::{GravityReason, Reason, Why, describe};
use crate::engine::{Game, Point, Side};

/// A move that deserves praise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Praise {
    /// The index of the move in the game.
    pub index: usize,
    pub point: Point,
    /// What the move achieves.
    pub reason: Reason,
    /// False if the move was a slip, so that only its idea was good.
    pub is_sound: bool,
}

impl Review {
    /// Returns the move of `side` that most deserves praise. A slip is praised for its idea only if
    /// no sound move achieved anything, and never if it ignored a threat.
    pub fn best_moment(&self, game: &Game, side: Side) -> Option<Praise> {
        let rate = |(index, judgement): (usize, &Judgement)| {
            let (point, is_sound) = (judgement.turn.point()?, !judgement.verdict.is_slip());
            let is_judged = is_sound && judgement.standing == Standing::Judged;
            let reason = Some(judgement.reason).filter(|it| is_judged && merit(it.why).is_some());
            let reason = reason.unwrap_or_else(|| describe(&game.after(index), point));
            // A move in a lost position made no difference, however fine it looks.
            let most = match reason.why {
                _ if is_judged || !is_sound => u8::MAX,
                why if why.blocks_a_threat() => FORCED_BLOCK,
                Why::OpenLines(_) => return None,
                _ => 0,
            };
            let merit = merit(reason.why)?.min(most);
            let rank = (is_sound, merit, Reverse(judgement.verdict));
            Some((rank, Praise { index, point, reason, is_sound }))
        };
        let own =
            self.judged().filter(|(_, it)| it.side == side && it.standing != Standing::Imposed);
        let own = own.filter(|(_, it)| !it.ignores_a_threat());
        // Of equally good moves, this takes the last, which was found on the fullest board.
        own.filter_map(rate).max_by_key(|(rank, _)| *rank).map(|(_, praise)| praise)
    }
}

/// The merit of blocking an immediate win.
const FORCED_BLOCK: u8 = 3;

/// Ranks what a move achieves by how much it took to find. Returns `None` if it is not worth
/// praising.
fn merit(why: Why) -> Option<u8> {
    Some(match why {
        Why::ForcesWin(..) | Why::Gravity(GravityReason::Wins(..)) => 9,
        Why::Forks(_) | Why::Traps(_) | Why::Gravity(GravityReason::Decides(_)) => 8,
        Why::BlocksFours => 7,
        Why::BlocksFork(_) | Why::Gravity(GravityReason::OnlySafeMove) => 6,
        Why::Makes(Threat::OpenThree) | Why::Gravity(GravityReason::MakesCell(_)) => 5,
        Why::Denies(threat) if threat.is_forcing() => 4,
        Why::BlocksWin | Why::BlocksFarEnd(_) | Why::Wins => FORCED_BLOCK,
        Why::Makes(_) | Why::Denies(_) | Why::Centre => 2,
        Why::HoldsDraw | Why::OpenLines(_) => 1,
        _ => return None,
    })
}
