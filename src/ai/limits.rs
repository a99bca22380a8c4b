//! The limits of a search, and the flag that stops it early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// The bytes of memory for choosing a move or analysing, when the limits set none.
pub(super) const DEFAULT_MEMORY: usize = 64 << 20;
/// The bytes of memory for solving, when the limits set none.
pub(super) const SOLVING_MEMORY: usize = 1 << 30;

/// The resources that a search may use. Start from the default, which sets no limit, and set
/// fields. The search ends at the first limit that it reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The maximum time for the whole call.
    pub time: Option<Duration>,
    /// The maximum number of positions to visit. With one thread and no time limit, results are
    /// repeatable.
    pub nodes: Option<u64>,
    /// The depth of the last iteration, in plies.
    pub depth: Option<u32>,
    /// The number of threads to search on; one for each core when `None`.
    pub threads: Option<usize>,
    /// The memory to use, in bytes. When `None`, it is 64 MiB for a move and 1 GiB for solving.
    pub memory: Option<usize>,
    /// Whether [`solve`](super::solve()) goes on after proving the value, to find the length and
    /// the moves of a perfect game. Only the solver for gravity can do so.
    pub find_shortest: bool,
    /// Whether [`solve`](super::solve()) searches even where the opening book has the answer.
    pub skip_book: bool,
    /// In a timed game, how much the master level may exceed `time` on a hard move. Master then
    /// uses less on easy moves.
    pub(crate) spare_time: Duration,
}

impl Limits {
    /// Returns these limits for a move of a timed game, which should take about `share` and may
    /// take up to `max`. An existing time limit caps both.
    pub(crate) fn on_a_clock(self, share: Duration, max: Duration) -> Limits {
        let [share, max] = [share, max].map(|time| self.time.map_or(time, |cap| cap.min(time)));
        Limits { time: Some(share), spare_time: max.saturating_sub(share), ..self }
    }

    /// Estimates the nodes that these limits allow: the lesser of `nodes` and the nodes that fit in
    /// `time` at a typical speed, or `u64::MAX` if neither is set.
    pub(crate) fn likely_nodes(&self) -> u64 {
        const NODES_A_MILLISECOND: u128 = 1_500;
        let in_time = self
            .time
            .map(|time| time.as_millis() * NODES_A_MILLISECOND * self.thread_count() as u128);
        in_time
            .and_then(|nodes| u64::try_from(nodes).ok())
            .unwrap_or(u64::MAX)
            .min(self.nodes.unwrap_or(u64::MAX))
    }

    /// Returns the number of threads to use, from 1 to 256.
    pub(crate) fn thread_count(&self) -> usize {
        const MAX_THREADS: usize = 256;
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.unwrap_or_else(cores).clamp(1, MAX_THREADS)
    }
}

/// Ends a search early from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Asks the search to return what it has.
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Returns whether a stop has been requested.
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Returns the shared flag, for a signal handler to set.
    pub(crate) fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }
}
