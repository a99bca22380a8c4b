//! The playing search: iterative deepening on any board, on threads that share a hash table.

mod alphabeta;
mod fours;
mod moves;
mod node;
mod outlook;
mod pace;
mod queue;
mod request;
mod scale;
mod table;
#[cfg(test)]
mod tests;
mod tuning;
mod worker;

use std::sync::Arc;

use super::eval::{Evaluator, Network};
use super::position::Position;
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
/// Memory that is not the hash table: the program with its weights and tables, and each thread's state.
const FIXED_MEMORY: usize = 16 * MIB;
const MEMORY_A_THREAD: usize = MIB;
/// A table far larger than the search fills only misses the cache more.
const BYTES_A_NODE: u64 = 64;

/// What one search leaves for the next.
pub struct Searcher {
    network: Option<Arc<Network>>,
    pub tuning: Tuning,
    table: SearchTable,
    evaluators: Vec<Evaluator>,
}

impl Searcher {
    /// With a network it serves five in a row only; without one, any k.
    pub fn new(network: Option<Arc<Network>>, tuning: Tuning) -> Searcher {
        Searcher { network, tuning, table: SearchTable::default(), evaluators: Vec::new() }
    }

    pub fn shipped(learnt: bool) -> Searcher {
        match learnt {
            true => Searcher::new(Some(Network::embedded()), Tuning::LEARNT),
            false => Searcher::new(None, Tuning::GENERAL),
        }
    }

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
        let threads = limits.thread_count().min(spare.div_ceil(2 * MEMORY_A_THREAD));
        let most = spare.saturating_sub(threads * MEMORY_A_THREAD).max(MIB / 4);
        self.table.prepare(table_bytes(position, limits), most, threads);
        self.evaluators.resize_with(threads, || Evaluator::new(self.network.clone()));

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
            // A thread that the system refuses is done without.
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
                |best, lines| if authority(&lines) > authority(&best) { lines } else { best },
            )
        });
        lines.iter_mut().for_each(|line| line.nodes = budget.nodes());
        lines
    }
}

/// Of several threads' results, the quickest win counts, and otherwise the deepest search.
fn authority(lines: &[Line]) -> Option<(i32, bool, u32)> {
    let best = lines.first()?;
    let proven = lines.iter().all(|line| line.score.is_proven());
    Some((best.score.number().max(PROOF), proven, lines.iter().map(|line| line.depth).min()?))
}

fn table_bytes(position: &Position, limits: &Limits) -> usize {
    let nodes = limits.likely_nodes().min(3u64.saturating_pow(position.free_count() as u32));
    usize::try_from(nodes.saturating_mul(BYTES_A_NODE)).unwrap_or(usize::MAX).max(MIB / 4)
}
