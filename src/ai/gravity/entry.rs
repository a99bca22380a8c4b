//! The entry points of the search and the solver, which choose the bitboard type for the board.

use super::bitboard::{Bitboard, WideBitboard};
use super::book::Book;
use super::full_search::FullSearch;
use super::layout::Layout;
use super::score;
use super::search::Search;
use super::solver::{Bounds, Solver};
use super::table::GrowingTable;
use crate::ai::budget::Budget;
use crate::ai::limits::{DEFAULT_MEMORY, SOLVING_MEMORY};
use crate::ai::{Limits, Line, Proof, Score, Solution, Stop};
use crate::engine::{Game, Point, Rules, Side};

/// The approximate number of bytes of a memory limit that the program itself uses.
const PROGRAM_MEMORY: usize = 8 << 20;
/// The alpha-beta search gets the remaining memory divided by this, and the solver gets the rest.
const SEARCH_MEMORY_DIVISOR: usize = 8;

/// The smallest bitboard type that holds a board.
pub enum BitboardSize {
    /// A `u64` with one byte per column, for four in a row on boards up to 8x7.
    Bytewise,
    Bits128,
    Bits256,
    Bits704,
}

impl BitboardSize {
    pub fn of(rules: Rules) -> BitboardSize {
        match rules.width() * (rules.height() + 1) {
            _ if rules.width() <= 8 && rules.height() <= 7 && rules.win() == 4 => {
                BitboardSize::Bytewise
            }
            ..=128 => BitboardSize::Bits128,
            129..=256 => BitboardSize::Bits256,
            _ => BitboardSize::Bits704,
        }
    }
}

/// Calls a generic function with the [`Layout`] for `$rules` as its first argument.
macro_rules! with_layout {
    ($rules:expr, $function:ident($($argument:expr),*)) => {
        match BitboardSize::of($rules) {
            BitboardSize::Bytewise => $function(&Layout::<u64>::new($rules), $($argument),*),
            BitboardSize::Bits128 => $function(&Layout::<u128>::new($rules), $($argument),*),
            BitboardSize::Bits256 => {
                $function(&Layout::<WideBitboard<4>>::new($rules), $($argument),*)
            }
            BitboardSize::Bits704 => {
                $function(&Layout::<WideBitboard<11>>::new($rules), $($argument),*)
            }
        }
    };
}

/// Returns the approximate search speed on one core of a modest machine.
pub fn nodes_in_a_second(rules: Rules) -> u64 {
    match BitboardSize::of(rules) {
        BitboardSize::Bytewise => 2_500_000,
        BitboardSize::Bits128 => 600_000,
        BitboardSize::Bits256 => 200_000,
        BitboardSize::Bits704 => 50_000,
    }
}

/// The solver's table, which is reused from move to move while the rules stay the same.
#[derive(Default)]
pub struct SolverCache {
    rules: Option<Rules>,
    table: GrowingTable,
}

/// A position to search, the moves to compare, and the number of best lines to return.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub game: &'a Game,
    /// The moves to compare, which are all legal. Ties go to the earlier move.
    pub moves: &'a [Point],
    pub wanted: usize,
    pub limits: &'a Limits,
    pub stop: &'a Stop,
}

impl Request<'_> {
    fn search<'a, B: Bitboard>(
        &self,
        layout: &'a Layout<B>,
        side: Side,
        bytes: usize,
    ) -> Search<'a, B> {
        let cells = Vec::from_iter(self.moves.iter().map(|&point| layout.cell(point)));
        let (discs, nodes) = (layout.discs(self.game, side), self.limits.likely_nodes());
        Search::new(layout, discs, &cells, self.wanted.min(cells.len()), nodes, bytes)
    }
}

/// Returns the best lines, best first. With a depth limit, only the alpha-beta search is used.
/// Otherwise the book and the solver are used too.
pub fn best_lines(
    request: Request,
    memory: &mut SolverCache,
    progress: &mut dyn FnMut(&[Line]),
) -> Vec<Line> {
    fn on<B: Bitboard>(
        layout: &Layout<B>,
        request: Request,
        side: Side,
        table: &mut GrowingTable,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line> {
        let Request { limits, stop, .. } = request;
        let bytes = limits.memory.unwrap_or(DEFAULT_MEMORY).saturating_sub(PROGRAM_MEMORY);
        let (budget, search_bytes) =
            (Budget::new(limits, stop), (bytes / SEARCH_MEMORY_DIVISOR).max(1 << 16));
        let mut search = request.search(layout, side, search_bytes);
        let mut lines = if let Some(depth) = limits.depth {
            search.deepen(depth, &budget);
            search.lines()
        } else {
            table.set_limit(bytes.saturating_sub(search_bytes));
            let (book, threads) = (Book::EMBEDDED, limits.thread_count());
            let solver = Solver { layout, table, book, threads, progress: &mut |_| () };
            FullSearch::new(search, solver).run(&budget, progress)
        };
        lines.iter_mut().for_each(|line| line.nodes = budget.nodes());
        lines
    }
    let rules = request.game.rules();
    if memory.rules.replace(rules) != Some(rules) {
        memory.table = GrowingTable::default();
    }
    match request.game.to_move().filter(|_| request.wanted.min(request.moves.len()) > 0) {
        Some(side) => with_layout!(rules, on(request, side, &mut memory.table, progress)),
        None => Vec::new(),
    }
}

/// Solves a game that is not over.
pub fn solve(game: &Game, limits: &Limits, stop: &Stop, progress: &mut dyn FnMut(u64)) -> Solution {
    fn on<B: Bitboard>(
        layout: &Layout<B>,
        game: &Game,
        limits: &Limits,
        table: &mut GrowingTable,
        budget: &Budget,
        progress: &mut dyn FnMut(u64),
    ) -> Solution {
        let mover = game.turn();
        let (discs, threads) = (layout.discs(game, mover), budget.rest().thread_count());
        let book = if limits.skip_book { Book::NONE } else { Book::EMBEDDED };
        let mut solver = Solver { layout, table, book, threads, progress };
        let mut bounds = solver.initial_bounds(discs);
        solver.tighten_bounds(
            &mut bounds,
            if limits.find_shortest { Bounds::is_exact } else { Bounds::is_decided },
            budget,
        );

        let known = if bounds.lower > 0 { bounds.lower } else { bounds.upper };
        let proof = bounds.is_decided().then(|| score::proof(known, layout.free_count(discs)));
        let has_exact_length = limits.find_shortest && bounds.is_exact();
        let line = if has_exact_length { solver.line(bounds, budget) } else { Vec::new() };
        let cannot_win = [(bounds.upper == 0, mover), (bounds.lower == 0, mover.opponent())];
        Solution {
            value: proof.and_then(|proof| Score::Proven(proof).proven(mover)),
            point: proof.map(|_| layout.point(bounds.cell)),
            cannot_win: cannot_win.into_iter().find(|it| it.0 && proof.is_none()).map(|it| it.1),
            nodes: budget.nodes(),
            out_of_memory: proof.is_none() && solver.table.is_out_of_memory(),
            plies: match proof.filter(|_| has_exact_length) {
                Some(Proof::Win { plies } | Proof::Loss { plies }) => Some(plies),
                Some(Proof::Draw) | None => None,
            },
            line: line.into_iter().map(|cell| layout.point(cell)).collect(),
            used_book: book.get(layout, discs).is_some(),
        }
    }
    let (table, budget) = (&mut GrowingTable::default(), &Budget::new(limits, stop));
    table.set_limit(limits.memory.unwrap_or(SOLVING_MEMORY).saturating_sub(PROGRAM_MEMORY));
    with_layout!(game.rules(), on(game, limits, table, budget, progress))
}

/// Returns the shortest forced win for the side to move, up to the winning disc, if it is proven
/// within `nodes`.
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
    // Extracting the line may need slightly more nodes than the proof did, so it has no limit.
    plies.map(|_| find(None).line().to_vec())
}
