//! Play and analysis at full strength. The alpha-beta search shares its budget with the solver when
//! few points are free, and with the threat search otherwise.

use std::time::Duration;

use rand::rngs::SmallRng;
use rand::{RngExt, seq::SliceRandom};

use super::eval::weights_for;
use super::memory;
use super::position::{Position, SquareSet};
use super::search::{Request, Searcher};
use super::solver::{RootSolver, Solver, trickiest_draw};
use super::symmetry::MoveClasses;
use super::threat_search::winning_line;
use crate::ai::assumptions::Weights;
use crate::ai::attack::Attack;
use crate::ai::budget::Budget;
use crate::ai::family::{Selection, Task};
use crate::ai::limits::DEFAULT_MEMORY;
use crate::ai::{KnownResult, Limits, Line, Proof, Score, Stop, Value};
use crate::engine::{Game, Point, Rules, Side};

/// The maximum number of free points for which the solver is likely to finish in a move's time.
pub const MAX_SOLVABLE_POINTS: usize = 64;
/// The solver gets the memory limit divided by this number.
const SOLVER_MEMORY_PARTS: usize = 3;
/// The nodes for the first turn of the search and of the solver. Each later turn gets twice as
/// many.
const FIRST_TURN_NODES: u64 = 4_000;
/// The maximum share of the remaining budget for one turn of the solver. The rest lets the search
/// act on what the solver found.
const SOLVER_SHARE: f32 = 0.7;
/// The maximum nodes for finding a win by fours. The alpha-beta search finds most wins itself, but
/// prunes some long attacks away.
const MAX_VCF_NODES: u64 = 200_000;
/// The maximum nodes for finding a win by threats.
const MAX_VCT_NODES: u64 = 400_000;
/// The minimum budget, in nodes, that has a share to spare for VCT. The budget is counted for one
/// thread, since the threat search uses only one.
const MIN_BUDGET_FOR_VCT: u64 = 250_000;
/// The share of the budget for the short search that decides whether VCT is worth trying. The main
/// search reuses that work through the transposition table.
const PRESEARCH_SHARE: f32 = 0.05;
/// The maximum nodes for the short search that decides whether VCT is worth trying.
const PRESEARCH_NODES: u64 = 50_000;
/// The threat search visits at most the memory limit divided by this number of nodes, which keeps
/// its cache to a small part of the memory.
const BYTES_PER_THREAT_NODE: usize = 160;
/// The share of the budget for the search when a win is already proven or the move is forced.
const BRIEF_SHARE: f32 = 0.125;
/// The nodes for a brief search, such as one after a win is already proven.
const BRIEF_NODES: u64 = 200_000;

/// The searcher and the solver of earlier moves, whose tables help with the next move.
#[derive(Default)]
pub struct Tables {
    /// The last searcher, and the built-in weights that it was asked to evaluate with.
    searcher: Option<(Option<Weights>, Searcher)>,
    solver: Option<Solver>,
}

impl Tables {
    /// Creates tables in which `searcher` stands in for the shipped searcher of `rules`.
    #[cfg(feature = "train")]
    pub fn with_searcher(rules: Rules, searcher: Searcher) -> Tables {
        Tables { searcher: Some((weights_for(rules), searcher)), solver: None }
    }

    pub fn searcher(&self) -> Option<&Searcher> {
        self.searcher.as_ref().map(|(_, searcher)| searcher)
    }

    /// Returns the searcher for `rules`, and the solver if there is one. The searcher evaluates
    /// with the network if `wants_network` is set and the rules have a network. A stored searcher
    /// with another evaluation is replaced.
    pub fn get(
        &mut self,
        rules: Rules,
        wants_network: bool,
    ) -> (&mut Searcher, &mut Option<Solver>) {
        let weights = weights_for(rules).filter(|_| wants_network);
        self.searcher.take_if(|(used, _)| *used != weights);
        let new = || (weights, Searcher::shipped(weights));
        (&mut self.searcher.get_or_insert_with(new).1, &mut self.solver)
    }
}

/// One search of one position at full strength.
pub struct FullSearch<'a> {
    game: &'a Game,
    searcher: &'a mut Searcher,
    solver: &'a mut Option<Solver>,
    rng: &'a mut SmallRng,
    limits: Limits,
    stop: &'a Stop,
    /// Whether the runners-up matter as much as the best move. Every move is then searched, not
    /// only the moves that could be best, and mirror images get the same score.
    is_ranking: bool,
    known: &'a [KnownResult],
}

impl<'a> FullSearch<'a> {
    pub fn new(task: Task<'a>, tables: &'a mut Tables) -> FullSearch<'a> {
        let Task { game, limits, stop, rng } = task;
        let (searcher, solver) = tables.get(game.rules(), true);
        FullSearch { game, searcher, solver, rng, limits, stop, is_ranking: false, known: &[] }
    }

    /// Returns the move to play, or `None` if the game is over. In a proven draw it prefers the
    /// move that gives the opponent the most ways to lose.
    pub fn choose(mut self, progress: &mut dyn FnMut(&[Line])) -> Option<Line> {
        let budget = Budget::new(&self.limits, self.stop);
        let mut moves: Vec<Point> = self.game.legal_moves().collect();
        let line = self.best_lines(&budget, &moves, 1, true, progress).pop()?;
        let Some(solver) =
            self.solver.as_mut().filter(|_| line.score == Score::Proven(Proof::Draw))
        else {
            return Some(line);
        };
        moves.retain(|&point| point != line.point);
        moves.shuffle(self.rng);
        moves.insert(0, line.point);
        let point = trickiest_draw(solver, self.game, &moves, &budget).unwrap_or(line.point);
        let moves = if point == line.point { line.moves } else { vec![point] };
        Some(Line { point, moves, nodes: budget.nodes(), ..line })
    }

    /// Returns the best lines among the selected moves, best first.
    pub fn analyse(
        mut self,
        selection: Selection<'a>,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line> {
        let Selection { moves, count, is_ranking, known } = selection;
        (self.is_ranking, self.known) = (is_ranking, known);
        self.limits.spare_time = Duration::ZERO;
        self.best_lines(&Budget::new(&self.limits, self.stop), moves, count, false, progress)
    }

    /// Returns the best line that the threat search and the alpha-beta search find.
    pub fn without_solver(mut self) -> Option<Line> {
        let (budget, position) = (Budget::new(&self.limits, self.stop), Position::new(self.game));
        let moves: Vec<Point> = self.game.legal_moves().collect();
        let line = self.with_attacks(&position, &moves, 1, false, &budget, &mut |_| ()).pop()?;
        Some(Line { nodes: budget.nodes(), ..line })
    }

    /// Returns the best `count` lines among `moves`, from the searches that suit the position. With
    /// `may_hurry`, a forced block gets only a brief search.
    fn best_lines(
        &mut self,
        budget: &Budget,
        moves: &[Point],
        count: usize,
        may_hurry: bool,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line> {
        if moves.is_empty() || count == 0 {
            return Vec::new();
        }
        let position = Position::new(self.game);
        let mut lines = if self.limits.depth.is_some() {
            self.search(&position, moves, count, &budget.rest(), budget, progress)
        } else if position.free_count() <= MAX_SOLVABLE_POINTS {
            self.with_solver(&position, moves, count, budget, progress)
        } else {
            let is_forced =
                may_hurry && position.must_block().is_some_and(|it| it.squares().len() < 2);
            self.with_attacks(&position, moves, count, is_forced, budget, progress)
        };
        lines.iter_mut().for_each(|line| line.nodes = budget.nodes());
        lines
    }

    /// Runs the alpha-beta search alone within `limits`, and charges its nodes to `budget`.
    fn search(
        &mut self,
        position: &Position,
        moves: &[Point],
        count: usize,
        limits: &Limits,
        budget: &Budget,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line> {
        let classes = if self.is_ranking { MoveClasses::new } else { MoveClasses::single };
        let classes = classes(self.game, moves);
        let allowed: SquareSet = classes.representatives().map(Into::into).collect();
        let usual_time = limits.time.filter(|_| !limits.spare_time.is_zero());
        let lines = count.min(allowed.len());
        // If too few moves are near the stones, a search that prunes root moves would fill the list
        // with whichever far moves it tried first.
        let is_wide = self.is_ranking || (position.candidates() & allowed).len() < lines;
        let known_score = |known: &KnownResult| {
            (position.key_after_line(&known.moves), Score::Proven(known.proof).number())
        };
        let request = Request {
            lines,
            is_wide: is_wide && lines > 1 && lines < allowed.len(),
            depth: limits.depth,
            seed: self.rng.random(),
            usual_time,
            known: self.known.iter().map(known_score).collect(),
            ..Request::best_of(allowed)
        };
        let limits = Limits { time: limits.time.map(|time| time + limits.spare_time), ..*limits };
        let mut progress = |lines: &[Line]| progress(&classes.expand(lines, count));
        let lines = self.searcher.search(position, &request, &limits, self.stop, &mut progress);
        budget.add_nodes(lines.first().map_or(0, |line| line.nodes));
        classes.expand(&lines, count)
    }

    /// Tries VCF, then VCT if the position looks promising, and then runs the alpha-beta search.
    fn with_attacks(
        &mut self,
        position: &Position,
        moves: &[Point],
        count: usize,
        is_forced: bool,
        budget: &Budget,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line> {
        *self.solver = None;
        let tuning = self.searcher.tuning;
        let mut win =
            self.attack(Attack::Fours, tuning.fours_percent, MAX_VCF_NODES, moves, budget);
        let on_one_thread = Limits { threads: Some(1), ..self.limits };
        if win.is_none() && on_one_thread.likely_nodes() >= MIN_BUDGET_FOR_VCT {
            let limits = budget.portion(PRESEARCH_SHARE, PRESEARCH_NODES);
            let presearch = self.search(position, moves, 1, &limits, budget, &mut |_| ());
            if presearch.first().is_some_and(|line| line.score.number() >= tuning.threats_from) {
                win = self.attack(
                    Attack::Threats,
                    tuning.threats_percent,
                    MAX_VCT_NODES,
                    moves,
                    budget,
                );
            }
        }
        let limits = if count == 1 && (is_forced || win.is_some()) {
            budget.portion(BRIEF_SHARE, BRIEF_NODES)
        } else {
            Limits { spare_time: self.limits.spare_time, ..budget.rest() }
        };
        let merged = |lines: &[Line]| ranked(lines.iter().cloned().chain(win.clone()), count);
        merged(
            &self.search(position, moves, count, &limits, budget, &mut |lines| {
                progress(&merged(lines))
            }),
        )
    }

    /// Returns a win by `attack` that starts with one of `moves`, if the threat search finds one
    /// within `percent` of the remaining budget.
    fn attack(
        &self,
        attack: Attack,
        percent: i32,
        max_nodes: u64,
        moves: &[Point],
        budget: &Budget,
    ) -> Option<Line> {
        let share = Some(percent.min(100) as f32 / 100.0).filter(|&share| share > 0.0)?;
        let fitting = self.limits.memory.unwrap_or(DEFAULT_MEMORY) / BYTES_PER_THREAT_NODE;
        let turn = Budget::new(&budget.portion(share, max_nodes.min(fitting as u64)), self.stop);
        let line = winning_line(self.game, attack, &turn);
        budget.add_nodes(turn.nodes());
        line.filter(|line| moves.contains(&line.point))
    }

    /// Lets the alpha-beta search and the solver take turns of growing length, until the best
    /// `count` lines are proven or the budget is spent.
    fn with_solver(
        &mut self,
        position: &Position,
        moves: &[Point],
        count: usize,
        budget: &Budget,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line> {
        let mover = position.to_move();
        let (search_memory, solver_memory) =
            split_memory(self.limits.memory.unwrap_or(DEFAULT_MEMORY));
        let mut solver = self
            .solver
            .take()
            .filter(|solver| solver.is_reusable_for(solver_memory, self.limits.thread_count()))
            .unwrap_or_else(|| Solver::new(solver_memory, self.limits.thread_count()));
        let mut root_solver = RootSolver::new(self.game, moves.to_vec(), count);
        let (mut searched, mut lines, mut nodes) =
            (Vec::<Line>::new(), Vec::new(), FIRST_TURN_NODES);
        loop {
            let was_complete = root_solver.is_complete();
            let loses = |point: &Point| {
                root_solver.values.get(point) == Some(&Value::Win(mover.opponent()))
            };
            let not_losing: Vec<Point> =
                moves.iter().copied().filter(|point| !loses(point)).collect();
            let tried = if not_losing.len() >= count { &not_losing } else { moves };
            // The solver does not give the length of a win, so the search gets a longer turn to
            // find it.
            let is_decided = was_complete
                && lines.iter().any(|line: &Line| line.score != Score::Proven(Proof::Draw));
            let turn = if is_decided { nodes.max(BRIEF_NODES) } else { nodes };
            let limits = Limits { memory: Some(search_memory), ..budget.portion(1.0, turn) };
            let fresh = self.search(position, tried, count, &limits, budget, &mut |_| ());
            let is_shallower = searched.first().zip(fresh.first()).is_some_and(|(old, new)| {
                new.depth < old.depth && !new.score.is_proven() && !loses(&old.point)
            });
            if !is_shallower {
                searched = fresh;
            }
            lines = with_values(&searched, &root_solver, moves, position, count);
            if was_complete
                || budget.is_spent()
                || searched.iter().all(|line| line.score.is_proven())
            {
                break;
            }
            progress(&lines);
            let turn = Budget::new(&budget.portion(SOLVER_SHARE, nodes), self.stop);
            let favourites: Vec<Point> = searched.iter().map(|line| line.point).collect();
            root_solver.work(&mut solver, &favourites, &turn);
            budget.add_nodes(turn.nodes());
            lines = with_values(&searched, &root_solver, moves, position, count);
            if root_solver.is_complete()
                && lines.iter().all(|line| line.score == Score::Proven(Proof::Draw))
            {
                break;
            }
            nodes = nodes.saturating_mul(2);
        }
        *self.solver = Some(solver);
        progress(&lines);
        lines
    }
}

/// Splits `limit` into the bytes for the alpha-beta search and the bytes for the solver.
fn split_memory(limit: usize) -> (usize, usize) {
    memory::split(limit, limit - limit / SOLVER_MEMORY_PARTS)
}

/// Returns the best `count` lines, best first, with at most one line for each first move.
fn ranked(lines: impl Iterator<Item = Line>, count: usize) -> Vec<Line> {
    let mut lines: Vec<Line> = lines.collect();
    lines.sort_by_key(|line| {
        (line.depth == 0 && !line.score.is_proven(), -line.score.number(), !line.score.is_proven())
    });
    let mut seen = SquareSet::default();
    lines.retain(|line| {
        let is_new = !seen.contains(line.point.into());
        seen.insert(line.point.into());
        is_new
    });
    lines.truncate(count);
    lines
}

/// Returns the search's lines with the solver's proofs applied, plus the wins and draws that only
/// the solver found.
fn with_values(
    searched: &[Line],
    root_solver: &RootSolver,
    moves: &[Point],
    position: &Position,
    count: usize,
) -> Vec<Line> {
    let (mover, depth) = (position.to_move(), searched.first().map_or(0, |line| line.depth));
    let solved = |point: Point| {
        let score = Score::Proven(proof(
            *root_solver.values.get(&point)?,
            mover,
            position.free_count() as u32,
        ));
        Some(Line { point, score, moves: vec![point], depth, nodes: 0 })
    };
    let corrected = searched.iter().map(|line| match solved(line.point) {
        Some(Line { score: score @ Score::Proven(Proof::Draw), .. }) => {
            Line { score, ..line.clone() }
        }
        Some(solved) if !line.score.is_proven() => solved,
        _ => line.clone(),
    });
    let is_new = |line: &Line| searched.iter().all(|old| old.point != line.point);
    let others = moves
        .iter()
        .filter_map(|&point| solved(point))
        .filter(|line| line.score.number() >= 0 && is_new(line));
    // An estimate can be wrong, so once a move is proven to reach the position's value, no estimate
    // may rank above that move.
    let is_settled = root_solver.has_optimal_move();
    let mut lines = ranked(corrected.chain(others), usize::MAX);
    lines.sort_by_key(|line| !(is_settled && line.score.is_proven() && line.score.number() >= 0));
    lines.truncate(count);
    lines
}

/// Converts a solved value to a proof for `mover`. The length is an upper bound: a game lasts no
/// longer than its `free` points, and a side wins on its own turn.
fn proof(value: Value, mover: Side, free: u32) -> Proof {
    match value {
        Value::Draw => Proof::Draw,
        Value::Win(side) if side == mover => Proof::Win { plies: free - 1 + free % 2 },
        Value::Win(_) => Proof::Loss { plies: free - free % 2 },
    }
}

#[cfg(test)]
mod tests {
    use super::split_memory;

    #[test]
    fn a_small_limit_leaves_room_for_the_program_itself() {
        assert_eq!(split_memory(16 << 20), (14 << 20, 2 << 20));
        assert_eq!(split_memory(63 << 20), (42 << 20, 21 << 20));
    }
}
