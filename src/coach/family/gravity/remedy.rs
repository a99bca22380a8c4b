//! What the better move achieves that a slip (a bad move of any grade) did not, under gravity.

use super::facts::forks;
use super::merit::merit;
use crate::ai::threat::Threat;
use crate::ai::{Proof, Score};
use crate::coach::slip::Slip;
use crate::coach::{GravityReason, Why};

/// Returns what the better move does on the board, and the draw or longer defence that it achieves.
pub fn remedy(slip: &Slip) -> Vec<Why> {
    let effect = merit(slip.game, &slip.better.moves, slip.better.score);
    let result = match slip.better.score {
        Score::Proven(Proof::Draw) => Some(Why::HoldsDraw),
        Score::Proven(Proof::Loss { plies }) => {
            Some(Why::Gravity(GravityReason::Resists(plies / 2)))
        }
        Score::Proven(Proof::Win { .. }) | Score::Estimate(_) => None,
    };
    let effect = Some(effect)
        .filter(|&effect| result.is_none_or(|it| it != effect && effect.is_informative()));
    // A win says nothing of the threat that the move also blocks, so the block is named first.
    let block = match slip.neglect.map(|it| it.block) {
        _ if !matches!(
            effect,
            Some(Why::ForcesWin(..) | Why::Gravity(GravityReason::Wins(..)))
        ) =>
        {
            None
        }
        _ if slip.game.would_win(slip.better_point(), slip.opponent()) => Some(Why::BlocksWin),
        Some(block)
            if block == slip.better_point() && !forks(slip.game, slip.opponent()).is_empty() =>
        {
            Some(Why::BlocksFork(Threat::DoubleFour))
        }
        _ => None,
    };
    block.into_iter().chain(effect).chain(result).collect()
}
