//! Solves a position with free placement. It uses both sources of proofs: the proof-number solver,
//! and the alpha-beta search, which is quicker at long forced wins on open boards.

use rand::{SeedableRng, rngs::SmallRng};

use super::full_search::{FullSearch, Tables};
use super::memory;
use super::solver::{Solver, ValueQuery};
use crate::ai::budget::Budget;
use crate::ai::family::Task;
use crate::ai::limits::SOLVING_MEMORY;
use crate::ai::{Limits, Solution, Stop};
use crate::engine::Game;

/// The alpha-beta search gets half of the memory limit, but at most this many bytes.
const MAX_SEARCH_MEMORY: usize = 80 << 20;
/// The nodes for the first turn of the alpha-beta search. Each later turn gets twice as many.
const FIRST_SEARCH_NODES: u64 = 4_000;
/// The maximum nodes for one turn of the alpha-beta search.
const MAX_SEARCH_NODES: u64 = 2_000_000;
/// A board with more legal moves than this is open: only a forced win is likely to be proven on it.
const OPEN_BOARD: usize = 100;

pub fn is_open(game: &Game) -> bool {
    game.legal_moves().count() > OPEN_BOARD
}

/// Solves a game that is not over. The solver and the alpha-beta search take turns, until either
/// has a proof or the limits run out.
pub fn solve(game: &Game, limits: &Limits, stop: &Stop, progress: &mut dyn FnMut(u64)) -> Solution {
    let mover = game.turn();
    let budget = Budget::new(limits, stop);
    let (search_memory, solver_memory) = split_memory(limits.memory.unwrap_or(SOLVING_MEMORY));
    let mut solver = Solver::new(solver_memory, limits.thread_count());
    let mut inquiry = ValueQuery::new(game);
    let (mut tables, mut rng) = (Tables::default(), SmallRng::seed_from_u64(0));
    let is_open = is_open(game);
    let (mut searched, mut search_nodes) = (0, FIRST_SEARCH_NODES);
    let mut choice = None;
    let found = loop {
        // A node of the solver takes longer than a node of the search, and far longer on an open
        // board.
        let search_is_due = if is_open {
            searched <= 400 * (budget.nodes() - searched)
        } else if inquiry.cannot_win() == Some(mover) {
            // The search could now prove only a loss, but the solver can also prove a draw.
            searched * 16 < budget.nodes()
        } else {
            searched * 3 < budget.nodes()
        };
        if search_is_due {
            let turn = Limits {
                memory: Some(search_memory),
                depth: None,
                ..budget.portion(1.0, search_nodes)
            };
            let task = Task { game, limits: turn, stop, rng: &mut rng };
            if let Some(line) = FullSearch::new(task, &mut tables).without_solver() {
                budget.add_nodes(line.nodes.max(search_nodes));
                searched += line.nodes.max(search_nodes);
                choice = Some(line.point);
                if let Some(value) = line.score.proven(mover) {
                    break Some((value, choice));
                }
            }
            search_nodes = (search_nodes * 2).min(MAX_SEARCH_NODES);
        } else {
            solver.advance(game, &mut inquiry, &budget);
        }
        if inquiry.value().is_some() || !solver.can_continue(&budget) {
            break inquiry.value();
        }
        progress(budget.nodes());
    };
    Solution {
        value: found.map(|(value, _)| value),
        point: found.and_then(|(_, point)| point.or(choice).or_else(|| game.legal_moves().next())),
        cannot_win: inquiry.cannot_win().filter(|_| found.is_none()),
        nodes: budget.nodes(),
        out_of_memory: found.is_none() && solver.is_out_of_memory(),
        ..Solution::default()
    }
}

/// Splits `limit` into the bytes for the alpha-beta search and the bytes for the solver.
fn split_memory(limit: usize) -> (usize, usize) {
    memory::split(limit, (limit / 2).min(MAX_SEARCH_MEMORY))
}

#[cfg(test)]
mod tests {
    use super::split_memory;

    #[test]
    fn a_small_limit_leaves_room_for_the_program_itself() {
        for (limit, search, solver) in [(1, 14, 1), (16, 14, 2), (64, 32, 32), (1024, 80, 944)] {
            assert_eq!(split_memory(limit << 20), (search << 20, solver << 20));
        }
    }
}
