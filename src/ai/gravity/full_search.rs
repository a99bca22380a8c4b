//! The full-strength search under gravity. The alpha-beta search and the solver take turns of
//! doubling length, until the best moves, as many as the caller asked for, have exact scores.

use super::bitboard::Bitboard;
use super::score::{proof, win_score};
use super::search::Search;
use super::solver::{Bounds, Solver};
use crate::ai::budget::Budget;
use crate::ai::{Line, Score};

const FIRST_TURN_NODES: u64 = 2_000;
/// Pairs of `(max_free, ratio)`: with at most `max_free` free cells, the solver gets `ratio` nodes
/// for each node of the alpha-beta search. The first pair that fits applies. If none fits, the
/// solver gets no nodes.
const SOLVER_SHARES: [(u32, u64); 2] = [(36, 16), (50, 1)];
/// The node limit for extracting a line of perfect play. The table usually holds the whole line,
/// and otherwise the line is cut short.
const NODES_FOR_A_LINE: u64 = 30_000;

/// A position to solve. This is the root if only the best move is wanted, and otherwise the
/// position after one root move.
struct Subproblem<B> {
    /// The root move that leads to the position, or `None` for the root itself.
    cell: Option<B>,
    bounds: Bounds<B>,
    line: Option<Line>,
}

/// One full-strength search, which combines the alpha-beta search and the solver.
pub struct FullSearch<'a, B: Bitboard> {
    search: Search<'a, B>,
    solver: Solver<'a, B>,
    subproblems: Vec<Subproblem<B>>,
    wanted: usize,
    free: u32,
}

impl<'a, B: Bitboard> FullSearch<'a, B> {
    pub fn new(search: Search<'a, B>, solver: Solver<'a, B>) -> FullSearch<'a, B> {
        let (layout, (discs, moves, wanted)) = (solver.layout, search.task());
        let free = layout.free_count(discs);
        let after = |cell: B| {
            let bounds = match (layout.winning_moves(discs) & cell).any() {
                true => Bounds::exactly(discs.after(cell), -win_score(free), B::NONE),
                false => solver.initial_bounds(discs.after(cell)),
            };
            Subproblem { cell: Some(cell), bounds, line: None }
        };
        let subproblems = match wanted == 1
            && moves.len() == layout.playable(discs.all()).count() as usize
        {
            true => {
                vec![Subproblem { cell: None, bounds: solver.initial_bounds(discs), line: None }]
            }
            false => moves.into_iter().map(after).collect(),
        };
        FullSearch { search, solver, subproblems, wanted, free }
    }

    /// Returns the best lines, best first. `progress` receives the lines after each turn.
    pub fn run(mut self, budget: &Budget, progress: &mut dyn FnMut(&[Line])) -> Vec<Line> {
        let share = SOLVER_SHARES
            .into_iter()
            .find(|&(max_free, _)| self.free <= max_free)
            .map_or(0, |it| it.1);
        let mut nodes = FIRST_TURN_NODES;
        self.solve(0, budget);
        while !self.is_solved() && !budget.is_spent() && (share > 0 || !self.search.is_finished()) {
            budget.lend(nodes, |turn| self.search.deepen(u32::MAX, turn));
            progress(&self.lines());
            self.solve(nodes.saturating_mul(share), budget);
            nodes = nodes.saturating_mul(2);
        }
        self.lines()
    }

    fn is_solved(&self) -> bool {
        self.subproblems.iter().all(|subproblem| subproblem.line.is_some())
    }

    fn solve(&mut self, nodes: u64, budget: &Budget) {
        let FullSearch { solver, subproblems, free, .. } = self;
        budget.lend(nodes, |turn| {
            for subproblem in subproblems.iter_mut() {
                solver.tighten_bounds(&mut subproblem.bounds, Bounds::is_exact, turn);
            }
        });
        for subproblem in
            subproblems.iter_mut().filter(|it| it.bounds.is_exact() && it.line.is_none())
        {
            // A book move is found with `nodes` at 0. Continuing its line past the book would take
            // a whole proof, which should not delay the move.
            let nodes = if nodes == 0 { 0 } else { NODES_FOR_A_LINE };
            let continuation = budget.lend(nodes, |turn| solver.line(subproblem.bounds, turn));
            let moves = subproblem
                .cell
                .into_iter()
                .chain(continuation)
                .map(|cell| solver.layout.point(cell));
            let moves = Vec::from_iter(moves);
            let score = subproblem.bounds.lower * if subproblem.cell.is_some() { -1 } else { 1 };
            let score = Score::Proven(proof(score, *free));
            subproblem.line = Some(Line { point: moves[0], score, moves, depth: *free, nodes: 0 });
        }
    }

    /// Returns the solver's exact lines, together with the search's lines for the unsolved moves.
    fn lines(&self) -> Vec<Line> {
        let mut lines = Vec::from_iter(self.subproblems.iter().filter_map(|it| it.line.clone()));
        if !self.is_solved() {
            let searched = self.search.lines().into_iter().chain(self.win_of_unknown_length());
            let others =
                Vec::from_iter(searched.filter(|new| lines.iter().all(|it| it.point != new.point)));
            lines.extend(others);
        }
        lines.sort_by_key(|line| -line.score.number());
        lines.truncate(self.wanted);
        lines
    }

    fn win_of_unknown_length(&self) -> Option<Line> {
        let root =
            self.subproblems.first().filter(|it| it.cell.is_none() && it.bounds.lower > 0)?;
        let point = self.solver.layout.point(root.bounds.cell);
        let score = Score::Proven(proof(root.bounds.lower, self.free));
        Some(Line { point, score, moves: vec![point], depth: self.free, nodes: 0 })
    }
}
