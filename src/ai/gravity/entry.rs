//! The entry points of the search and the solver, which choose the word size for the board.

use super::bits::{Bits, Wide};
use super::book::Book;
use super::frame::Frame;
use super::full_search::FullSearch;
use super::score;
use super::search::Search;
use super::solver::{Bounds, Solver};
use super::table::Growing;
use crate::ai::budget::Budget;
use crate::ai::limits::{DEFAULT_MEMORY, SOLVING_MEMORY};
use crate::ai::{Limits, Line, Proof, Score, Solution, Stop};
use crate::engine::{Game, Point, Rules, Side};

/// Of a limit on memory, the program itself takes about this much.
const OWN_MEMORY: usize = 8 << 20;
/// The search gets one part in this many of the rest.
const SEARCH_MEMORY_PARTS: usize = 8;

/// The smallest word that holds a board.
pub enum Word {
    Bytewise,
    Double,
    Long,
    Longest,
}

impl Word {
    pub fn of(rules: Rules) -> Word {
        match rules.width() * (rules.height() + 1) {
            _ if rules.width() <= 8 && rules.height() <= 7 && rules.win() == 4 => Word::Bytewise,
            ..=128 => Word::Double,
            129..=256 => Word::Long,
            _ => Word::Longest,
        }
    }
}

/// Calls a generic function with the frame for these rules as its first argument.
macro_rules! with_frame {
    ($rules:expr, $function:ident($($argument:expr),*)) => {
        match Word::of($rules) {
            Word::Bytewise => $function(&Frame::<u64>::new($rules), $($argument),*),
            Word::Double => $function(&Frame::<u128>::new($rules), $($argument),*),
            Word::Long => $function(&Frame::<Wide<4>>::new($rules), $($argument),*),
            Word::Longest => $function(&Frame::<Wide<11>>::new($rules), $($argument),*),
        }
    };
}

/// Roughly, on one core of a modest machine.
pub fn nodes_in_a_second(rules: Rules) -> u64 {
    match Word::of(rules) {
        Word::Bytewise => 2_500_000,
        Word::Double => 600_000,
        Word::Long => 200_000,
        Word::Longest => 50_000,
    }
}

/// What the solver has proven, kept from move to move of a game.
#[derive(Default)]
pub struct Memory {
    rules: Option<Rules>,
    table: Growing,
}

/// Which moves to weigh, and how many of the best to return.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub game: &'a Game,
    /// All legal, and the first is preferred where they are equal.
    pub moves: &'a [Point],
    pub wanted: usize,
    pub limits: &'a Limits,
    pub stop: &'a Stop,
}

impl Request<'_> {
    fn search<'a, B: Bits>(&self, frame: &'a Frame<B>, side: Side, bytes: usize) -> Search<'a, B> {
        let cells = Vec::from_iter(self.moves.iter().map(|&point| frame.cell(point)));
        let (discs, nodes) = (frame.discs(self.game, side), self.limits.likely_nodes());
        Search::new(frame, discs, &cells, self.wanted.min(cells.len()), nodes, bytes)
    }
}

/// The best lines, best first. With a limit on depth they come from the search alone, and otherwise
/// from the book and the solver too.
pub fn best_lines(
    request: Request,
    memory: &mut Memory,
    progress: &mut dyn FnMut(&[Line]),
) -> Vec<Line> {
    fn on<B: Bits>(
        frame: &Frame<B>,
        request: Request,
        side: Side,
        table: &mut Growing,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line> {
        let Request { limits, stop, .. } = request;
        let bytes = limits.memory.unwrap_or(DEFAULT_MEMORY).saturating_sub(OWN_MEMORY);
        let (budget, search_bytes) =
            (Budget::new(limits, stop), (bytes / SEARCH_MEMORY_PARTS).max(1 << 16));
        let mut search = request.search(frame, side, search_bytes);
        let mut lines = if let Some(depth) = limits.depth {
            search.deepen(depth, &budget);
            search.lines()
        } else {
            table.limit(bytes.saturating_sub(search_bytes));
            let (book, threads) = (Book::EMBEDDED, limits.thread_count());
            let solver = Solver { frame, table, book, threads, progress: &mut |_| () };
            FullSearch::new(search, solver).run(&budget, progress)
        };
        lines.iter_mut().for_each(|line| line.nodes = budget.nodes());
        lines
    }
    let rules = request.game.rules();
    if memory.rules.replace(rules) != Some(rules) {
        memory.table = Growing::default();
    }
    match request.game.to_move().filter(|_| request.wanted.min(request.moves.len()) > 0) {
        Some(side) => with_frame!(rules, on(request, side, &mut memory.table, progress)),
        None => Vec::new(),
    }
}

/// Solves a game that is not over.
pub fn solve(game: &Game, limits: &Limits, stop: &Stop, progress: &mut dyn FnMut(u64)) -> Solution {
    fn on<B: Bits>(
        frame: &Frame<B>,
        game: &Game,
        limits: &Limits,
        table: &mut Growing,
        budget: &Budget,
        progress: &mut dyn FnMut(u64),
    ) -> Solution {
        let mover = game.turn();
        let (discs, threads) = (frame.discs(game, mover), budget.rest().thread_count());
        let book = if limits.skip_book { Book::NONE } else { Book::EMBEDDED };
        let mut solver = Solver { frame, table, book, threads, progress };
        let mut bounds = solver.first_bounds(discs);
        solver.narrow(
            &mut bounds,
            if limits.find_shortest { Bounds::is_exact } else { Bounds::is_decided },
            budget,
        );

        let known = if bounds.least > 0 { bounds.least } else { bounds.most };
        let proof = bounds.is_decided().then(|| score::proof(known, frame.free(discs)));
        let is_measured = limits.find_shortest && bounds.is_exact();
        let line = if is_measured { solver.line(bounds, budget) } else { Vec::new() };
        let cannot_win = [(bounds.most == 0, mover), (bounds.least == 0, mover.opponent())];
        Solution {
            value: proof.and_then(|proof| Score::Proven(proof).proven(mover)),
            point: proof.map(|_| frame.point(bounds.cell)),
            cannot_win: cannot_win.into_iter().find(|it| it.0 && proof.is_none()).map(|it| it.1),
            nodes: budget.nodes(),
            out_of_memory: proof.is_none() && solver.table.is_out_of_memory(),
            plies: match proof.filter(|_| is_measured) {
                Some(Proof::Win { plies } | Proof::Loss { plies }) => Some(plies),
                Some(Proof::Draw) | None => None,
            },
            line: line.into_iter().map(|cell| frame.point(cell)).collect(),
            used_book: book.get(frame, discs).is_some(),
        }
    }
    let (table, budget) = (&mut Growing::default(), &Budget::new(limits, stop));
    table.limit(limits.memory.unwrap_or(SOLVING_MEMORY).saturating_sub(OWN_MEMORY));
    with_frame!(game.rules(), on(game, limits, table, budget, progress))
}

/// The quickest win of the side to move up to its winning disc, if that shows within `nodes`.
pub fn forced_win(game: &Game, nodes: u64) -> Option<Vec<Point>> {
    let find = |nodes| {
        let limits = Limits {
            nodes,
            threads: Some(1),
            memory: Some(DEFAULT_MEMORY),
            find_shortest: true,
            skip_book: true,
            ..Limits::default()
        };
        solve(game, &limits, &Stop::default(), &mut |_| ())
    };
    let plies = game.to_move().and_then(|_| find(Some(nodes)).plies).filter(|plies| plies % 2 == 1);
    // The line may need a little more than the proof did.
    plies.map(|_| find(None).line().to_vec())
}
