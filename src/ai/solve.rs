//! Solving a position with everything that gives proofs: the solver, and the playing search, which
//! is quicker at long forced wins on open boards.

use super::budget::Budget;
use super::solver::{Inquiry, Solver};
use super::{Limits, Solution, Stop, Thinker, Value, gravity, memory};
use crate::engine::{Game, Side};

pub(super) const SOLVING_MEMORY: usize = 1 << 30;
/// The playing search wants half of the limit, up to this.
const MOST_SEARCH_MEMORY: usize = 80 << 20;
const FIRST_SEARCH_NODES: u64 = 4_000;
const MOST_SEARCH_NODES: u64 = 2_000_000;
/// With more free points than this, only a forced win is likely to be found.
const OPEN_BOARD: usize = 100;

/// The exact value of a game, if a proof fits in the limits. `progress` gets the count of positions
/// about once a second.
///
/// ```
/// use inarow::ai::{Limits, Stop, Value, solve};
/// use inarow::engine::{Game, Rules};
///
/// let solution = solve(&Game::new(Rules::default()), &Limits::default(), &Stop::default(), &mut |_| ());
/// assert_eq!(solution.value, Some(Value::Draw));
/// ```
pub fn solve(game: &Game, limits: &Limits, stop: &Stop, progress: &mut dyn FnMut(u64)) -> Solution {
    match game.to_move() {
        None => {
            let winner = game.outcome().winner();
            Solution {
                value: Some(winner.map_or(Value::Draw, Value::Win)),
                plies: winner.filter(|_| limits.find_shortest).map(|_| 0),
                ..Solution::default()
            }
        }
        Some(_) if game.rules().has_gravity() => gravity::solve(game, limits, stop, progress),
        Some(mover) => without_gravity(game, mover, limits, stop, progress),
    }
}

fn without_gravity(
    game: &Game,
    mover: Side,
    limits: &Limits,
    stop: &Stop,
    progress: &mut dyn FnMut(u64),
) -> Solution {
    let budget = Budget::new(limits, stop);
    let (search_memory, solver_memory) = share(limits.memory.unwrap_or(SOLVING_MEMORY));
    let mut solver = Solver::new(solver_memory, limits.thread_count());
    let (mut inquiry, mut thinker) = (Inquiry::new(game), Thinker::new(0));
    let is_open = game.legal_moves().count() > OPEN_BOARD;
    let (mut searched, mut search_nodes) = (0, FIRST_SEARCH_NODES);
    let mut choice = None;
    let found = loop {
        // The solver's nodes cost more, and on an open board far more.
        let search_is_due = if is_open {
            searched <= 400 * (budget.nodes() - searched)
        } else {
            searched * 3 < budget.nodes()
        };
        if search_is_due {
            let turn = Limits {
                memory: Some(search_memory),
                depth: None,
                ..budget.portion(1.0, search_nodes)
            };
            if let Some(line) = thinker.search_only(game, &turn, stop) {
                budget.add_nodes(line.nodes.max(search_nodes));
                searched += line.nodes.max(search_nodes);
                choice = Some(line.point);
                if let Some(value) = line.score.proven(mover) {
                    break Some((value, choice));
                }
            }
            search_nodes = (search_nodes * 2).min(MOST_SEARCH_NODES);
        } else {
            solver.advance(game, &mut inquiry, &budget);
        }
        if inquiry.value().is_some() || !solver.can_go_on(&budget) {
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

/// The memory of the playing search, and of the solver.
fn share(limit: usize) -> (usize, usize) {
    memory::split(limit, (limit / 2).min(MOST_SEARCH_MEMORY))
}

#[cfg(test)]
mod tests {
    use super::share;

    #[test]
    fn a_small_limit_leaves_room_for_the_program_itself() {
        for (limit, search, solver) in [(1, 14, 1), (16, 14, 2), (64, 32, 32), (1024, 80, 944)] {
            assert_eq!(share(limit << 20), (search << 20, solver << 20));
        }
    }
}
