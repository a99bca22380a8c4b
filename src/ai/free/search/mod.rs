//! The main search: iterative-deepening alpha-beta on any board, on threads that share a
//! transposition table (Lazy SMP).
//!
//! `worker` runs the iterations at the root, and `alphabeta` searches one node. `pruning` decides
//! how deep a node is searched, and `picker` and `ordering` decide which moves it tries.

mod alphabeta;
mod fours;
mod node;
mod ordering;
mod picker;
mod pruning;
mod request;
mod scale;
mod table;
#[cfg(test)]
mod tests;
mod time_manager;
mod tuning;
mod worker;

use std::sync::Arc;

use super::eval::{Evaluator, Network};
use super::position::{Position, Square};
use crate::ai::assumptions::Weights;
use crate::ai::budget::Budget;
use crate::ai::limits::DEFAULT_MEMORY;
use crate::ai::{Limits, Line, Stop};
#[cfg(feature = "train")]
pub use fours::win_by_fours;
pub use request::Request;
use scale::PROOF;
use table::SearchTable;
pub use tuning::Tuning;
use worker::Worker;

const MIB: usize = 1 << 20;
/// The bytes that the program uses apart from the search: its code, weights and look-up tables.
const FIXED_MEMORY: usize = 16 * MIB;
/// The bytes that each thread's state takes.
const MEMORY_PER_THREAD: usize = MIB;
/// The size of the transposition table for each node that the search is likely to visit. A far
/// larger table would only miss the cache more often.
const TABLE_BYTES_PER_NODE: u64 = 64;

/// The alpha-beta search, with the transposition table and the evaluators that it reuses from one
/// search to the next.
pub struct Searcher {
    network: Option<Arc<Network>>,
    pub tuning: Tuning,
    table: SearchTable,
    evaluators: Vec<Evaluator>,
}

impl Searcher {
    /// Creates a searcher. With a network it can play only five in a row; without one, any k.
    pub fn new(network: Option<Arc<Network>>, tuning: Tuning) -> Searcher {
        Searcher { network, tuning, table: SearchTable::default(), evaluators: Vec::new() }
    }

    /// Creates a searcher with the program's own tuning, which evaluates with these built-in
    /// `weights`, or else with the general evaluation.
    pub fn shipped(weights: Option<Weights>) -> Searcher {
        match weights {
            Some(weights) => Searcher::new(Some(Network::embedded(weights)), Tuning::LEARNT),
            None => Searcher::new(None, Tuning::GENERAL),
        }
    }

    /// Allocates the transposition table at once. A table that grows loses its entries.
    pub fn reserve_table(&mut self, bytes: usize) {
        self.table.prepare(bytes, bytes, 1);
    }

    /// Returns the move with which an earlier search proved a win in `position`, if the
    /// transposition table still has it.
    pub fn winning_move(&self, position: &Position) -> Option<Square> {
        self.table.probe(position.key()).filter(|it| it.score >= PROOF && it.decides(0))?.best
    }

    /// Searches all legal moves for `nodes` nodes on one thread. Returns the best line, and the
    /// moves to the node at which the budget ended, which is a sample of the positions that a search
    /// evaluates. Those moves are empty if the search ended sooner.
    #[cfg(feature = "train")]
    pub fn search_and_sample(
        &mut self,
        position: Position,
        nodes: u64,
        seed: u64,
    ) -> Option<(Line, Vec<Square>)> {
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let budget = Budget::new(&limits, &Stop::default());
        let allowed = position.legal_moves().collect();
        let request = Request { iterations_after_proof: 0, ..Request::best_of(allowed) };
        self.prepare(table_bytes(&position, &limits), DEFAULT_MEMORY, 1);
        let evaluator = self.evaluators.first_mut()?;
        let mut worker =
            Worker::new(position, evaluator, &self.table, budget.meter(), self.tuning, seed);
        Some((worker.deepen(&request, &mut |_| ()).pop()?, worker.interrupted_line))
    }

    /// Readies an evaluator for each of `threads`, and a table of about `wanted` and at most `max`
    /// bytes.
    fn prepare(&mut self, wanted: usize, max: usize, threads: usize) {
        self.table.prepare(wanted, max, threads);
        self.evaluators.resize_with(threads, || Evaluator::new(self.network.clone()));
    }

    /// Returns the best lines for `request`, best first. `progress` receives the main thread's
    /// lines after each finished depth.
    pub fn search(
        &mut self,
        position: &Position,
        request: &Request,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line> {
        let budget = Budget::new(limits, stop);
        let spare = limits.memory.unwrap_or(DEFAULT_MEMORY).saturating_sub(FIXED_MEMORY).max(MIB);
        let threads = limits.thread_count().min(spare.div_ceil(2 * MEMORY_PER_THREAD));
        let max_bytes = spare.saturating_sub(threads * MEMORY_PER_THREAD).max(MIB / 4);
        self.prepare(table_bytes(position, limits), max_bytes, threads);

        let (table, tuning, budget) = (&self.table, self.tuning, &budget);
        let work =
            move |evaluator: &mut Evaluator, thread: u64, progress: &mut dyn FnMut(&[Line])| {
                let seed = request.seed.wrapping_add(thread);
                let lines =
                    Worker::new(position.clone(), evaluator, table, budget.meter(), tuning, seed)
                        .deepen(request, progress);
                budget.end();
                lines
            };
        let Some((own, others)) = self.evaluators.split_first_mut() else { return Vec::new() };
        let mut lines = std::thread::scope(|scope| {
            // If the system refuses a thread, the search runs without it.
            let spawn = |(thread, evaluator)| {
                std::thread::Builder::new()
                    .spawn_scoped(scope, move || work(evaluator, thread, &mut |_| ()))
                    .ok()
            };
            let helpers: Vec<_> = (1..).zip(others).filter_map(spawn).collect();
            let own = work(own, 0, progress);
            let theirs = helpers.into_iter().filter_map(|helper| helper.join().ok());
            theirs.fold(
                own,
                |best, lines| if priority(&lines) > priority(&best) { lines } else { best },
            )
        });
        lines.iter_mut().for_each(|line| line.nodes = budget.nodes());
        lines
    }
}

/// Returns the key by which one thread's result is chosen: the quickest win, then a result that is
/// all proofs, then the deepest search.
fn priority(lines: &[Line]) -> Option<(i32, bool, u32)> {
    let best = lines.first()?;
    let proven = lines.iter().all(|line| line.score.is_proven());
    Some((best.score.number().max(PROOF), proven, lines.iter().map(|line| line.depth).min()?))
}

/// Returns the size of the transposition table that this search can make use of.
fn table_bytes(position: &Position, limits: &Limits) -> usize {
    let nodes = limits.likely_nodes().min(3u64.saturating_pow(position.free_count() as u32));
    usize::try_from(nodes.saturating_mul(TABLE_BYTES_PER_NODE)).unwrap_or(usize::MAX).max(MIB / 4)
}
