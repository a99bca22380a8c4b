//! A stopwatch that leaves out time during which the program was suspended.
//!
//! No signal announces `SIGSTOP` or a laptop's sleep. But the owner of a stopwatch updates it every
//! [`TICK`], so a much longer gap between two updates means that the program was suspended.

use std::time::{Duration, Instant};

/// How often a running stopwatch must be updated.
pub const TICK: Duration = Duration::from_millis(100);
/// The maximum time that one gap between updates adds to a stopwatch.
pub const MAX_GAP: Duration = Duration::from_millis(250);

/// Returns the time until a clock with `left` remaining next reaches a multiple of `tick`.
pub fn until_tick(left: Duration, tick: Duration) -> Duration {
    let within_tick = Duration::from_nanos((left.as_nanos() % tick.as_nanos()) as u64);
    if within_tick.is_zero() { tick } else { within_tick }
}

/// Measures elapsed time, without pauses and without suspensions of the program.
pub struct Stopwatch {
    elapsed: Duration,
    /// The time of the last update, or `None` while the stopwatch is paused.
    last_update: Option<Instant>,
}

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch { elapsed: Duration::ZERO, last_update: Some(Instant::now()) }
    }

    /// Adds the time since the last update, and returns the total elapsed time.
    pub fn update(&mut self) -> Duration {
        if let Some(last) = &mut self.last_update {
            let now = Instant::now();
            self.elapsed += (now - std::mem::replace(last, now)).min(MAX_GAP);
        }
        self.elapsed
    }

    /// Returns the elapsed time as of the last update.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    pub fn is_running(&self) -> bool {
        self.last_update.is_some()
    }

    pub fn set_running(&mut self, running: bool) {
        self.update();
        self.last_update = running.then(Instant::now);
    }

    pub fn reset(&mut self) {
        self.update();
        self.elapsed = Duration::ZERO;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_gap_counts_for_little_and_a_pause_for_nothing() {
        let long_ago = Instant::now() - Duration::from_secs(2);
        let mut stopwatch = Stopwatch { last_update: Some(long_ago), ..Stopwatch::start() };
        stopwatch.set_running(false);
        assert_eq!(stopwatch.update(), MAX_GAP);
    }
}
