//! The limits of a search, and the flag that stops it early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// The bytes of memory for choosing a move or analysing, when the limits set none.
pub(super) const DEFAULT_MEMORY: usize = 64 << 20;
/// The bytes of memory for solving, when the limits set none.
pub(super) const SOLVING_MEMORY: usize = 1 << 30;

/// What a search may spend. Start from the default and set fields; the first limit reached ends it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Time for the whole call.
    pub time: Option<Duration>,
    /// Positions to visit. With one thread and no time limit, results repeat.
    pub nodes: Option<u64>,
    /// Depth of the last iteration.
    pub depth: Option<u32>,
    /// Threads to search on; every core when `None`.
    pub threads: Option<usize>,
    /// Bytes of memory; 64 MiB for a move and 1 GiB for solving when `None`.
    pub memory: Option<usize>,
    /// Whether [`solve`](super::solve()) goes on after proving the value, to find the length and
    /// the moves of a perfect game. Only the solver for gravity can do so.
    pub find_shortest: bool,
    /// Whether [`solve`](super::solve()) searches even where the opening book has the answer.
    pub skip_book: bool,
    /// On a clock, how far beyond `time` master may go over a hard move. It then saves on easy ones.
    pub(crate) spare_time: Duration,
}

impl Limits {
    /// These limits on a clock that gives a move its `share`, and can afford `most`.
    pub(crate) fn on_a_clock(self, share: Duration, most: Duration) -> Limits {
        let [share, most] = [share, most].map(|time| self.time.map_or(time, |cap| cap.min(time)));
        Limits { time: Some(share), spare_time: most.saturating_sub(share), ..self }
    }

    /// Roughly how many positions a search within these limits visits, at most.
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

    /// Whether a stop was asked for.
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// The flag itself, for a signal handler to set.
    pub(crate) fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }
}
