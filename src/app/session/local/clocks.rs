//! Charges the stopwatch's real time to the clocks of a local game.

use std::time::Duration;

use super::computers::awaited_computer;
use super::state::LocalSession;
use crate::app::Notice;
use crate::referee::{Act, Decision, Seat};

impl LocalSession {
    /// Saves the time on a running clock, and retries a save that failed. Call it when the user
    /// leaves the game or the program.
    pub fn stop_and_save(&mut self) -> Vec<Notice> {
        if self.charge_time() || self.last_save_failed { self.save() } else { Vec::new() }
    }

    /// Returns the seat whose clock is running. No clock runs while a computer is paused, considers
    /// a draw offer, or has its reply ready.
    pub(super) fn running_clock(&self) -> Option<Seat> {
        let (_, decision) = self.contest.awaiting()?;
        let has_reply = self.computer.reply_due().is_some();
        let is_idle = awaited_computer(&self.contest).is_some()
            && (self.computer.is_paused || has_reply || decision == Decision::Answer);
        self.contest.on_move().filter(|_| !is_idle && self.contest.time_control().is_some())
    }

    /// Returns the time since the last act if a person is to act, and otherwise zero: a computer's
    /// reply reports its own thinking time.
    pub(super) fn persons_time(&mut self) -> Duration {
        let elapsed = self.stopwatch.update();
        if awaited_computer(&self.contest).is_some() { Duration::ZERO } else { elapsed }
    }

    /// Takes a person's thinking time so far off their clock. Returns whether their clock is
    /// running.
    pub(super) fn charge_time(&mut self) -> bool {
        let is_person = awaited_computer(&self.contest).is_none();
        let Some(seat) = self.running_clock().filter(|_| is_person) else { return false };
        let charged = self.contest.apply(seat, Act::Wait, self.stopwatch.update());
        self.stopwatch.reset();
        charged.is_ok()
    }
}
