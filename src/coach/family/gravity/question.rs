//! Searches for wins and defences in study mode, under gravity, with the solver.

use crate::ai::tactics::ThreatSearchResult;
use crate::ai::{Stop, Thinker};
use crate::coach::Reply;
use crate::coach::question::search::{
    NODES_FOR_A_WIN, candidate_defences, solve_for_win, unrefuted_defences,
};
use crate::engine::Game;

/// Searches for a forced win of any kind for the side to move.
pub fn find_win(game: &Game, stop: &Stop) -> Reply {
    Reply::of_win_search(solve_for_win(game, NODES_FOR_A_WIN, stop))
}

/// Searches for the moves that do not lose. A move can be worse than a pass, so every move is tried
/// whether or not the opponent would win after a pass. There is no threat if no move is refuted.
pub fn find_defences(game: &Game, stop: &Stop) -> Reply {
    let moves = Vec::from_iter(candidate_defences(game, can_win, stop).map(|(point, _)| point));
    let unrefuted = unrefuted_defences(&mut Thinker::new(0), game, &moves, stop);
    if unrefuted.len() == game.legal_moves().count() {
        return Reply::NoThreat;
    }
    Reply::of_defences(&unrefuted, true, false)
}

/// Returns whether the solver finds a win for the side to move within `nodes`.
fn can_win(game: &Game, nodes: u64, stop: &Stop) -> bool {
    game.to_move().is_some()
        && matches!(solve_for_win(game, nodes, stop), ThreatSearchResult::Found(_))
}
