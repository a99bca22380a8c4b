//! Turning the stopwatch into time on the contest's clocks.

use std::time::Duration;

use super::Session;
use crate::app::Notice;
use crate::engine::Side;
use crate::engine::clock::Clock;
use crate::referee::{Act, Decision, Seat};
use crate::sys::stopwatch::{TICK, until_tick};

impl Session {
    /// As it reads now.
    pub fn clock(&self, side: Side) -> Option<Clock> {
        let seat = self.contest.seat(side);
        if let Some(visit) = &self.visit {
            return visit.clock(seat);
        }
        let mut clock = self.contest.clock(seat)?;
        if self.running_clock() == Some(seat) {
            clock.left = clock.left.saturating_sub(self.stopwatch.elapsed());
        }
        Some(clock)
    }

    /// How soon [`Session::poll`] is due, if a clock is running: just after it may next show another time.
    pub fn next_tick(&self) -> Option<Duration> {
        if let Some(visit) = &self.visit {
            return visit.next_tick();
        }
        let seat = self.running_clock().filter(|_| self.stopwatch.is_running())?;
        Some(until_tick(self.clock(self.contest.side(seat))?.left, TICK))
    }

    /// Stops or restarts a person's clock. A computer pays for its thinking in any case, and a
    /// friend's clock waits for nobody.
    pub fn hold_clock(&mut self, is_held: bool) {
        self.stopwatch.set_running(!is_held);
    }

    /// Saves a running clock, and whatever could not be saved before, as the game or the program is left.
    pub fn stop_and_save(&mut self) -> Vec<Notice> {
        if self.book_time() || self.is_unsaved { self.save() } else { Vec::new() }
    }

    /// No clock runs while a computer is paused, weighs an offer, or has its reply ready. A visit
    /// keeps its own time.
    pub(super) fn running_clock(&self) -> Option<Seat> {
        let (_, decision) = self.contest.awaiting().filter(|_| self.visit.is_none())?;
        let is_idle = self.awaited_computer().is_some()
            && (self.is_paused || self.reply.is_some() || decision == Decision::Answer);
        self.contest.on_move().filter(|_| !is_idle && self.contest.time_control().is_some())
    }

    /// The time since the last act, if a person has to pay for it. A computer's reply brings its own.
    pub(super) fn persons_time(&mut self) -> Duration {
        let elapsed = self.stopwatch.look();
        if self.awaited_computer().is_some() { Duration::ZERO } else { elapsed }
    }

    /// Takes a person's time so far off their clock, and says whether one is running.
    pub(super) fn book_time(&mut self) -> bool {
        let Some(seat) = self.running_clock().filter(|_| self.awaited_computer().is_none()) else {
            return false;
        };
        let booked = self.contest.apply(seat, Act::Wait, self.stopwatch.look());
        self.stopwatch.reset();
        booked.is_ok()
    }
}
