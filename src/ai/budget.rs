//! Counts the nodes and the time of one search against its limits, across all its threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::{Limits, Stop};

/// The time that is held back for winding down, and for the caller to pass the move on.
const RESERVE: Duration = Duration::from_millis(1);
/// The number of nodes between checks of the clock and the stop flags. They take well under a
/// millisecond on the usual boards.
const BATCH: u64 = 64;

/// The limits of a running search, and the nodes that its threads have used so far.
pub struct Budget {
    deadline: Option<Instant>,
    limits: Limits,
    stop: Stop,
    nodes: AtomicU64,
    ended: AtomicBool,
}

impl Budget {
    /// Creates a budget, and starts its clock.
    pub fn new(limits: &Limits, stop: &Stop) -> Budget {
        Budget {
            deadline: limits
                .time
                .and_then(|time| Instant::now().checked_add(time.saturating_sub(RESERVE))),
            limits: *limits,
            stop: stop.clone(),
            nodes: AtomicU64::new(0),
            ended: AtomicBool::new(false),
        }
    }

    /// Returns the number of nodes that have been reported so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    pub fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// Returns limits that allow all of the remaining time and nodes.
    pub fn rest(&self) -> Limits {
        Limits {
            time: self
                .deadline
                .map(|deadline| deadline.saturating_duration_since(Instant::now()) + RESERVE),
            nodes: self.limits.nodes.map(|max| max.saturating_sub(self.nodes())),
            spare_time: Duration::ZERO,
            ..self.limits
        }
    }

    /// Returns limits that allow a `share`, from 0 to 1, of the remaining time and nodes, and at
    /// most `max_nodes`.
    pub fn portion(&self, share: f32, max_nodes: u64) -> Limits {
        let rest = self.rest();
        let nodes =
            rest.nodes.map_or(max_nodes, |nodes| max_nodes.min((nodes as f32 * share) as u64));
        let time = rest.time.map(|time| (time - RESERVE).mul_f32(share) + RESERVE);
        Limits { time, nodes: Some(nodes), ..rest }
    }

    /// Runs `work` on a smaller budget of at most `max_nodes` with the same deadline, and charges
    /// the nodes that `work` used to this budget.
    pub fn lend<T>(&self, max_nodes: u64, work: impl FnOnce(&Budget) -> T) -> T {
        let rest = self.limits.nodes.map_or(u64::MAX, |max| max.saturating_sub(self.nodes()));
        let limits = Limits { nodes: Some(max_nodes.min(rest)), ..self.limits };
        let turn = Budget { deadline: self.deadline, ..Budget::new(&limits, &self.stop) };
        let result = work(&turn);
        self.add_nodes(turn.nodes());
        result
    }

    /// Tells every thread to stop.
    pub fn end(&self) {
        self.ended.store(true, Relaxed);
    }

    /// Returns whether the search must end, because a limit is reached or a stop was requested.
    pub fn is_spent(&self) -> bool {
        self.ended.load(Relaxed)
            || self.stop.is_requested()
            || self.limits.nodes.is_some_and(|max| self.nodes() >= max)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Creates the node counter for one thread.
    pub fn meter(&self) -> NodeCounter<'_> {
        let batch = self.limits.nodes.map_or(BATCH, |max| max.clamp(1, BATCH));
        NodeCounter { budget: self, batch, unreported: 0, spent: false }
    }
}

/// One thread's node counter. It reports to the shared budget in batches, and when it is dropped.
pub struct NodeCounter<'a> {
    budget: &'a Budget,
    /// The nodes between two reports. This is less than [`BATCH`] if the node limit is.
    batch: u64,
    unreported: u64,
    spent: bool,
}

impl NodeCounter<'_> {
    #[inline(always)]
    pub fn count_node(&mut self) {
        self.unreported += 1;
        if self.unreported == self.batch {
            self.report();
        }
    }

    /// Counts a node that takes as long as a whole batch of usual nodes, and checks the limits at
    /// once.
    pub fn count_slow_node(&mut self) {
        self.count_nodes(1);
    }

    /// Counts work that takes as long as `nodes` usual nodes, and checks the limits at once.
    pub fn count_nodes(&mut self, nodes: u64) {
        self.unreported += nodes;
        self.report();
    }

    /// Returns whether the budget was spent at the last report. Once it is true it stays true, and
    /// the results of unfinished searches must be discarded.
    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.spent
    }

    /// Returns the nodes that all threads have reported, plus this thread's unreported nodes.
    pub fn nodes(&self) -> u64 {
        self.budget.nodes() + self.unreported
    }

    #[cold]
    fn report(&mut self) {
        self.budget.add_nodes(std::mem::take(&mut self.unreported));
        self.spent = self.budget.is_spent();
    }
}

impl Drop for NodeCounter<'_> {
    fn drop(&mut self) {
        self.report();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_limit_below_one_batch_is_exact() {
        for (limit, used) in [(1, 1), (24, 24), (BATCH, BATCH), (BATCH + 1, 2 * BATCH)] {
            let limits = Limits { nodes: Some(limit), ..Limits::default() };
            let budget = Budget::new(&limits, &Stop::default());
            let mut meter = budget.meter();
            while !meter.is_spent() {
                meter.count_node();
            }
            assert_eq!(meter.nodes(), used);
        }
    }
}
