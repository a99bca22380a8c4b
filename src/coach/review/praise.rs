//! Finds one thing that a player did well.

use super::{Judgement, Review, Standing, Verdict};
use crate::ai::threat::Threat;
use crate::coach::{GravityReason, Why};
use crate::engine::Side;

impl Review {
    /// Returns the index of the move of `side` that most deserves praise, if any does.
    pub fn best_moment(&self, side: Side) -> Option<usize> {
        let sound = self.judged().filter(|(_, it)| it.side == side && !it.verdict.is_slip());
        let rated = sound.filter_map(|(index, it)| Some((index, (merit(it)?, it.verdict))));
        // Of equally good moves, this takes the last, which was found on the fullest board.
        let best = rated.max_by_key(|&(_, (merit, verdict))| (merit, verdict == Verdict::Best));
        best.map(|(index, _)| index)
    }
}

/// Ranks a sound move by how much it took to find. Returns `None` for a move that is not worth
/// praising.
fn merit(judgement: &Judgement) -> Option<u8> {
    let is_judged = judgement.standing == Standing::Judged;
    Some(match judgement.reason.why {
        _ if judgement.standing == Standing::Imposed => return None,
        Why::ForcesWin(..) | Why::Gravity(GravityReason::Wins(..)) => 9,
        Why::Forks(_) | Why::Traps(_) | Why::Gravity(GravityReason::Decides(_)) => 8,
        Why::BlocksFours if is_judged => 7,
        Why::BlocksFork(_) | Why::Gravity(GravityReason::OnlySafeMove) if is_judged => 6,
        Why::Makes(Threat::OpenThree) | Why::Gravity(GravityReason::MakesCell(_)) if is_judged => 5,
        Why::Denies(threat) if is_judged && threat.is_forcing() => 4,
        Why::BlocksWin | Why::BlocksFork(_) | Why::Wins => 3,
        Why::Makes(_) | Why::Denies(_) | Why::Centre if is_judged => 2,
        Why::HoldsDraw | Why::OpenLines(_) if is_judged => 1,
        Why::Makes(_) | Why::Denies(_) | Why::BlocksFours | Why::Centre | Why::OpenLines(_) => 0,
        Why::Gravity(GravityReason::MakesCell(_) | GravityReason::OnlySafeMove) => 0,
        _ => return None,
    })
}
