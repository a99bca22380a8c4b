//! What the better move achieves that a slip did not, under gravity.

use super::merit::merit;
use crate::ai::{Proof, Score};
use crate::coach::slip::Slip;
use crate::coach::{GravityReason, Why};

/// What the better move does.
pub fn remedy(slip: &Slip) -> Vec<Why> {
    let does = merit(slip.game, &slip.better.moves, slip.better.score);
    let comes_to = match slip.better.score {
        Score::Proven(Proof::Draw) => Some(Why::HoldsDraw),
        Score::Proven(Proof::Loss { plies }) => {
            Some(Why::Gravity(GravityReason::Resists(plies / 2)))
        }
        Score::Proven(Proof::Win { .. }) | Score::Estimate(_) => None,
    };
    let does = Some(does).filter(|&does| comes_to.is_none_or(|it| it != does && does.is_telling()));
    let blocks = slip.game.would_win(slip.better_point(), slip.foe())
        && matches!(does, Some(Why::ForcesWin(..) | Why::Gravity(GravityReason::Wins(..))));
    blocks.then_some(Why::BlocksWin).into_iter().chain(does).chain(comes_to).collect()
}
