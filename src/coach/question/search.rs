//! The searches and node limits that the families share to find wins and defences in study mode.

use crate::ai::tactics::ThreatSearchResult;
use crate::ai::{Limits, Stop, Thinker, Value, solve};
use crate::coach::defence::{Defence, settle_doubts, test_defences};
use crate::coach::facts::after;
use crate::engine::{Game, Point};

/// The node limit of a search for a win that the person asked for.
pub const NODES_FOR_A_WIN: u64 = 3_000_000;
/// The node limit of the search for a win against one defence. It is higher than the limit for
/// finding the threat, so that a move which only makes the win harder to find is not accepted.
pub const NODES_FOR_A_DEFENCE: u64 = 400_000;
/// The solver's memory limit, in bytes.
const SOLVER_MEMORY: usize = 64 << 20;

/// Asks the solver whether the side to move has a forced win of any kind. Under gravity a win comes
/// with its whole line, and otherwise only with its first move.
pub fn solve_for_win(game: &Game, nodes: u64, stop: &Stop) -> ThreatSearchResult {
    let side = game.turn();
    let limits = Limits {
        nodes: Some(nodes),
        threads: Some(1),
        memory: Some(SOLVER_MEMORY),
        find_shortest: true,
        ..Limits::default()
    };
    let solution = solve(game, &limits, stop, &mut |_| ());
    match solution.value {
        Some(Value::Win(winner)) if winner == side && solution.line().is_empty() => {
            ThreatSearchResult::Found(Vec::from_iter(solution.point))
        }
        Some(Value::Win(winner)) if winner == side => {
            ThreatSearchResult::Found(solution.line().to_vec())
        }
        Some(_) => ThreatSearchResult::Exhausted,
        None if solution.cannot_win == Some(side) => ThreatSearchResult::Exhausted,
        None => ThreatSearchResult::GaveUp,
    }
}

/// Returns each legal move after which `can_win` finds no win for the opponent, with the position
/// after the move. `can_win` is given a position and a node limit.
pub fn candidate_defences(
    game: &Game,
    can_win: fn(&Game, u64, &Stop) -> bool,
    stop: &Stop,
) -> impl Iterator<Item = (Point, Game)> {
    let moves = game.legal_moves().take_while(|_| !stop.is_requested());
    let positions = moves.filter_map(|point| Some((point, after(game, point)?)));
    positions.filter(move |(_, later)| !can_win(later, NODES_FOR_A_DEFENCE, stop))
}

/// Runs the full search against each of `moves`, and returns the defences that it does not refute.
/// A move that stops every win by threats can still lose to a win that has quiet moves.
pub fn unrefuted_defences(
    thinker: &mut Thinker,
    game: &Game,
    moves: &[Point],
    stop: &Stop,
) -> Vec<Defence> {
    let mut tested = test_defences(thinker, game, moves, stop);
    if !tested.iter().any(Defence::holds) {
        settle_doubts(thinker, game, &mut tested, stop);
    }
    tested.retain(|defence| defence.refutation().is_none());
    tested
}
