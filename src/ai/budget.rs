//! Counting nodes against the limits of one search, across its threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::{Limits, Stop};

/// Left over for winding down and for the caller to pass the move on.
const RESERVE: Duration = Duration::from_millis(1);
/// Nodes between looks at the clock and the flags: well under a millisecond on the usual boards.
const BATCH: u64 = 64;

pub struct Budget {
    deadline: Option<Instant>,
    limits: Limits,
    stop: Stop,
    nodes: AtomicU64,
    ended: AtomicBool,
}

impl Budget {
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

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// The limits for a search that may have all that is left.
    pub fn rest(&self) -> Limits {
        Limits {
            time: self
                .deadline
                .map(|deadline| deadline.saturating_duration_since(Instant::now()) + RESERVE),
            nodes: self.limits.nodes.map(|most| most.saturating_sub(self.nodes())),
            spare_time: Duration::ZERO,
            ..self.limits
        }
    }

    /// The limits for one that may have a share of what is left, and no more than `most_nodes`.
    pub fn portion(&self, share: f32, most_nodes: u64) -> Limits {
        let rest = self.rest();
        let nodes =
            rest.nodes.map_or(most_nodes, |nodes| most_nodes.min((nodes as f32 * share) as u64));
        let time = rest.time.map(|time| (time - RESERVE).mul_f32(share) + RESERVE);
        Limits { time, nodes: Some(nodes), ..rest }
    }

    /// Runs `work` on a budget of its own, of at most so many of this one's nodes.
    pub fn lend<T>(&self, most_nodes: u64, work: impl FnOnce(&Budget) -> T) -> T {
        let rest = self.limits.nodes.map_or(u64::MAX, |most| most.saturating_sub(self.nodes()));
        let limits = Limits { nodes: Some(most_nodes.min(rest)), ..self.limits };
        let turn = Budget { deadline: self.deadline, ..Budget::new(&limits, &self.stop) };
        let result = work(&turn);
        self.add_nodes(turn.nodes());
        result
    }

    /// Tells every thread to stop.
    pub fn end(&self) {
        self.ended.store(true, Relaxed);
    }

    pub fn is_spent(&self) -> bool {
        self.ended.load(Relaxed)
            || self.stop.is_requested()
            || self.limits.nodes.is_some_and(|most| self.nodes() >= most)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn meter(&self) -> Meter<'_> {
        Meter { budget: self, unreported: 0, spent: false }
    }
}

/// One thread's count, added to the budget in batches and when dropped.
pub struct Meter<'a> {
    budget: &'a Budget,
    unreported: u64,
    spent: bool,
}

impl Meter<'_> {
    #[inline(always)]
    pub fn count_node(&mut self) {
        self.unreported += 1;
        if self.unreported == BATCH {
            self.report();
        }
    }

    /// For a node that takes as long as a whole batch of the usual ones.
    pub fn count_slow_node(&mut self) {
        self.unreported += 1;
        self.report();
    }

    /// Once true, it stays true, and results still being worked out mean nothing.
    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.spent
    }

    pub fn nodes(&self) -> u64 {
        self.budget.nodes() + self.unreported
    }

    #[cold]
    fn report(&mut self) {
        self.budget.add_nodes(std::mem::take(&mut self.unreported));
        self.spent = self.budget.is_spent();
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.report();
    }
}
