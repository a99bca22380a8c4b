//! Real time, less any in which the program did not run.
//!
//! No signal announces `SIGSTOP` or a laptop's sleep. But whoever waits looks at the stopwatch every
//! [`TICK`], so a much longer gap between two looks was such a stop.

use std::time::{Duration, Instant};

pub const TICK: Duration = Duration::from_millis(100);
/// The most that one gap counts for.
pub const LONGEST_GAP: Duration = Duration::from_millis(250);

/// How soon a clock with so much left reaches a multiple of the tick.
pub fn until_tick(left: Duration, tick: Duration) -> Duration {
    let within_tick = Duration::from_nanos((left.as_nanos() % tick.as_nanos()) as u64);
    if within_tick.is_zero() { tick } else { within_tick }
}

pub struct Stopwatch {
    elapsed: Duration,
    /// `None` while it stands still.
    last_look: Option<Instant>,
}

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch { elapsed: Duration::ZERO, last_look: Some(Instant::now()) }
    }

    /// Catches up, and gives the time so far.
    pub fn look(&mut self) -> Duration {
        if let Some(last) = &mut self.last_look {
            let now = Instant::now();
            self.elapsed += (now - std::mem::replace(last, now)).min(LONGEST_GAP);
        }
        self.elapsed
    }

    /// The time at the last look.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    pub fn is_running(&self) -> bool {
        self.last_look.is_some()
    }

    pub fn set_running(&mut self, running: bool) {
        self.look();
        self.last_look = running.then(Instant::now);
    }

    pub fn reset(&mut self) {
        self.look();
        self.elapsed = Duration::ZERO;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_gap_counts_for_little_and_a_pause_for_nothing() {
        let long_ago = Instant::now() - Duration::from_secs(2);
        let mut stopwatch = Stopwatch { last_look: Some(long_ago), ..Stopwatch::start() };
        stopwatch.set_running(false);
        assert_eq!(stopwatch.look(), LONGEST_GAP);
    }
}
