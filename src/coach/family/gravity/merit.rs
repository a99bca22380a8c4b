//! What can be said of a move under gravity, and what a good one achieves.

use super::facts::{finale, forks, helplessness, safe_moves, winning_cells};
use crate::ai::threat::Threat;
use crate::ai::{Proof, Score};
use crate::coach::facts::{after, count_unblocked_windows, winning_points};
use crate::coach::{GravityReason, Why};
use crate::engine::{Game, Point};

/// What a legal move with this score achieves. `line` starts with it, and may run to the game's end.
pub fn merit(game: &Game, line: &[Point], score: Score) -> Why {
    let Some((point, later)) = line.first().and_then(|&it| Some((it, after(game, it)?))) else {
        return Why::Quiet;
    };
    let side = game.turn();
    let foe = side.opponent();
    let left = winning_points(&later, foe).first().copied();
    let new_cell =
        || winning_cells(&later, side).into_iter().find(|&it| !game.would_complete(it, side));
    match (score, left) {
        _ if later.outcome().winner().is_some() => Why::Wins,
        _ if later.to_move().is_none() => Why::LastPoint,
        (_, Some(win)) if win.column() == point.column() && !game.would_win(point, foe) => {
            Why::Gravity(GravityReason::PlaysUnder(win))
        }
        (_, Some(win)) if game.would_win(point, foe) => Why::BlocksOneOfTwo(win),
        (_, Some(win)) => Why::CannotStop(win),
        _ if let Some(finale) = helplessness(&later) => {
            Why::Gravity(GravityReason::Decides(finale))
        }
        (Score::Proven(Proof::Win { plies }), _) => match finale(game, line) {
            Some(finale) if line.len() == plies as usize => {
                Why::Gravity(GravityReason::Wins(plies.div_ceil(2), finale))
            }
            _ => Why::ForcesWin(Some(plies.div_ceil(2)), Threat::None),
        },
        _ if game.would_win(point, foe) => Why::BlocksWin,
        _ if game.legal_moves().count() > 1 && safe_moves(game) == [point] => {
            Why::Gravity(GravityReason::OnlySafeMove)
        }
        _ if !winning_points(&later, side).is_empty() => Why::Makes(Threat::Four),
        _ if !forks(game, foe).is_empty() && forks(&later, foe).is_empty() => {
            Why::BlocksFork(Threat::DoubleFour)
        }
        _ if let Some(cell) = new_cell() => Why::Gravity(GravityReason::MakesCell(cell)),
        (Score::Proven(Proof::Loss { .. }), _) => Why::AlreadyLost,
        (Score::Proven(Proof::Draw), _) => Why::HoldsDraw,
        _ if (2 * point.column() + 1).abs_diff(game.rules().width()) <= 1 => Why::Centre,
        _ => Some(count_unblocked_windows(game, point, side))
            .filter(|&it| it > 0)
            .map_or(Why::Quiet, Why::OpenLines),
    }
}
