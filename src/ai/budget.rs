//! Counting nodes against the limits of one search, across its threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::{Limits, Stop};

/// Left over for winding down and for the caller to pass the move on.
const RESERVE: Duration = Duration::from_millis(1);
/// Nodes between looks at the clock and the flags: well under a millisecond on the usual boards.
const BATCH: u64 = 128;

pub struct Budget {
    deadline: Option<Instant>,
    max_nodes: u64,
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
            max_nodes: limits.nodes.unwrap_or(u64::MAX),
            stop: stop.clone(),
            nodes: AtomicU64::new(0),
            ended: AtomicBool::new(false),
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Tells every thread to stop.
    pub fn end(&self) {
        self.ended.store(true, Relaxed);
    }

    pub fn is_spent(&self) -> bool {
        self.ended.load(Relaxed)
            || self.stop.is_requested()
            || self.nodes() >= self.max_nodes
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
        self.budget.nodes.fetch_add(std::mem::take(&mut self.unreported), Relaxed);
        self.spent = self.budget.is_spent();
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.report();
    }
}
