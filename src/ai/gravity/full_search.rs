//! Full strength under gravity: the search and the solver take turns of growing length, until the
//! wanted moves have their exact values.

use super::bits::Bits;
use super::score::{proof, win_score};
use super::search::Search;
use super::solver::{Bounds, Solver};
use crate::ai::budget::Budget;
use crate::ai::{Line, Score};

const FIRST_TURN: u64 = 2_000;
/// With up to so many cells free, the solver gets so many times the search's nodes.
const SOLVER_TURNS: [(u32, u64); 2] = [(36, 16), (50, 1)];
/// The table mostly holds the rest of a perfect game; where it does not, the line ends early.
const NODES_FOR_A_LINE: u64 = 30_000;

/// A position to solve: the root itself if only its best move is wanted, and else each move's.
struct Question<B> {
    /// The move that leads to it.
    cell: Option<B>,
    bounds: Bounds<B>,
    line: Option<Line>,
}

pub struct FullSearch<'a, B: Bits> {
    search: Search<'a, B>,
    solver: Solver<'a, B>,
    questions: Vec<Question<B>>,
    wanted: usize,
    free: u32,
}

impl<'a, B: Bits> FullSearch<'a, B> {
    pub fn new(search: Search<'a, B>, solver: Solver<'a, B>) -> FullSearch<'a, B> {
        let (frame, (discs, moves, wanted)) = (solver.frame, search.task());
        let free = frame.free(discs);
        let after = |cell: B| {
            let bounds = match (frame.wins(discs) & cell).any() {
                true => Bounds::exactly(discs.after(cell), -win_score(free), B::NONE),
                false => solver.first_bounds(discs.after(cell)),
            };
            Question { cell: Some(cell), bounds, line: None }
        };
        let questions = match wanted == 1
            && moves.len() == frame.playable(discs.all()).count() as usize
        {
            true => vec![Question { cell: None, bounds: solver.first_bounds(discs), line: None }],
            false => moves.into_iter().map(after).collect(),
        };
        FullSearch { search, solver, questions, wanted, free }
    }

    /// The best lines first. `progress` gets them after each turn.
    pub fn run(mut self, budget: &Budget, progress: &mut dyn FnMut(&[Line])) -> Vec<Line> {
        let share =
            SOLVER_TURNS.into_iter().find(|&(most, _)| self.free <= most).map_or(0, |it| it.1);
        let mut nodes = FIRST_TURN;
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
        self.questions.iter().all(|question| question.line.is_some())
    }

    fn solve(&mut self, nodes: u64, budget: &Budget) {
        let FullSearch { solver, questions, free, .. } = self;
        budget.lend(nodes, |turn| {
            for question in questions.iter_mut() {
                solver.narrow(&mut question.bounds, Bounds::is_exact, turn);
            }
        });
        for question in questions.iter_mut().filter(|it| it.bounds.is_exact() && it.line.is_none())
        {
            // Past the book's end a line costs a whole proof, which a move should not wait for.
            let nodes = if nodes == 0 { 0 } else { NODES_FOR_A_LINE };
            let sequel = budget.lend(nodes, |turn| solver.line(question.bounds, turn));
            let moves =
                question.cell.into_iter().chain(sequel).map(|cell| solver.frame.point(cell));
            let moves = Vec::from_iter(moves);
            let score = question.bounds.least * if question.cell.is_some() { -1 } else { 1 };
            let score = Score::Proven(proof(score, *free));
            question.line = Some(Line { point: moves[0], score, moves, depth: *free, nodes: 0 });
        }
    }

    /// The exact lines, and the search's for the other moves.
    fn lines(&self) -> Vec<Line> {
        let mut lines = Vec::from_iter(self.questions.iter().filter_map(|it| it.line.clone()));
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
        let root = self.questions.first().filter(|it| it.cell.is_none() && it.bounds.least > 0)?;
        let point = self.solver.frame.point(root.bounds.cell);
        let score = Score::Proven(proof(root.bounds.least, self.free));
        Some(Line { point, score, moves: vec![point], depth: self.free, nodes: 0 })
    }
}
