//! What the better move achieves that a slip (a bad move of any grade) did not, under gravity.

use super::merit::merit;
use crate::ai::{Proof, Score};
use crate::coach::slip::Slip;
use crate::coach::{GravityReason, Why};

/// The most plies in a win whose pattern explains its first move.
const MAX_PLAIN_PLIES: usize = 5;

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
    // A win says nothing of the threat that the move blocks, and a long win nothing of its first
    // move. What the move does on the board then comes first.
    let on_board = merit(slip.game, &[slip.better_point()], Score::Estimate(0));
    let is_needed = match effect {
        Some(Why::ForcesWin(..) | Why::Gravity(GravityReason::Wins(..))) => {
            let is_long = slip.better.moves.len() > MAX_PLAIN_PLIES;
            on_board == Why::BlocksWin || (is_long && on_board.is_informative())
        }
        _ => false,
    };
    is_needed.then_some(on_board).into_iter().chain(effect).chain(result).collect()
}
