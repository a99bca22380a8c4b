//! What a move achieves under gravity.

use super::facts::{forks, losing_pattern, safe_moves, win_pattern, winning_cells};
use crate::ai::threat::Threat;
use crate::ai::{Proof, Score};
use crate::coach::facts::{after, count_live_windows, winning_points};
use crate::coach::{GravityReason, Why};
use crate::engine::{Game, Point};

/// Returns what the first move of `line` achieves. The move is legal and has this `score`. If the
/// line runs to the end of the game, the reason names the pattern that wins.
pub fn merit(game: &Game, line: &[Point], score: Score) -> Why {
    let Some((point, later)) = line.first().and_then(|&it| Some((it, after(game, it)?))) else {
        return Why::Quiet;
    };
    let side = game.turn();
    let opponent = side.opponent();
    let opponent_win = winning_points(&later, opponent).first().copied();
    let new_cell =
        || winning_cells(&later, side).into_iter().find(|&it| !game.would_complete(it, side));
    match (score, opponent_win) {
        _ if later.outcome().winner().is_some() => Why::Wins,
        _ if later.to_move().is_none() => Why::LastPoint,
        (_, Some(win)) if win.column() == point.column() && !game.would_win(point, opponent) => {
            Why::Gravity(GravityReason::PlaysUnder(win))
        }
        (_, Some(win)) if game.would_win(point, opponent) => Why::BlocksOneOfTwo(win),
        (_, Some(win)) => Why::CannotStop(win),
        _ if let Some(pattern) = losing_pattern(&later) => {
            Why::Gravity(GravityReason::Decides(pattern))
        }
        (Score::Proven(Proof::Win { plies }), _) => match win_pattern(game, line) {
            Some(pattern) if line.len() == plies as usize => {
                Why::Gravity(GravityReason::Wins(plies.div_ceil(2), pattern))
            }
            _ => Why::ForcesWin(Some(plies.div_ceil(2)), Threat::None),
        },
        _ if game.would_win(point, opponent) => Why::BlocksWin,
        _ if game.legal_moves().count() > 1 && safe_moves(game) == [point] => {
            Why::Gravity(GravityReason::OnlySafeMove)
        }
        _ if !winning_points(&later, side).is_empty() => Why::Makes(Threat::Four),
        _ if !forks(game, opponent).is_empty() && forks(&later, opponent).is_empty() => {
            Why::BlocksFork(Threat::DoubleFour)
        }
        _ if let Some(cell) = new_cell() => Why::Gravity(GravityReason::MakesCell(cell)),
        (Score::Proven(Proof::Loss { .. }), _) => Why::AlreadyLost,
        (Score::Proven(Proof::Draw), _) => Why::HoldsDraw,
        _ if (2 * point.column() + 1).abs_diff(game.rules().width()) <= 1 => Why::Centre,
        _ => Some(count_live_windows(game, point, side))
            .filter(|&it| it > 0)
            .map_or(Why::Quiet, Why::OpenLines),
    }
}
