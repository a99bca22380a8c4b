//! The clocks of a visit, which the host keeps and the guest only follows.

use std::time::Duration;

use super::{Presence, Visit};
use crate::contest::{Act, Seat};
use crate::link::SILENCE;
use crate::meeting::{Action, GUEST, HOST, Logged};
use crate::stopwatch::Stopwatch;

/// How much less time than the host measured a guest may claim for a move. It is as long as a cut
/// can go unnoticed, so that no cut makes a flag fall.
const LAG: Duration = SILENCE;

impl Visit {
    /// Whose clock runs, and the time that it has to pay for. It stands still while the link is down.
    pub fn running_clock(&self) -> Option<(Seat, &Stopwatch)> {
        Some((self.meeting().running_clock()?, &self.stopwatch))
    }

    /// What this seat's clock has to pay for now.
    pub(super) fn time_of(&mut self, seat: Seat) -> Duration {
        let is_running = self.meeting().running_clock() == Some(seat);
        if is_running { self.stopwatch.look() } else { Duration::ZERO }
    }

    /// Says whether a flag has fallen. Each copy watches its own, and the host the guest's too.
    pub(super) fn watch_the_flag(&mut self) -> bool {
        let running = self.meeting().running_clock();
        let Some(seat) = running.filter(|_| self.presence == Presence::Here) else { return false };
        let mut spent = self.time_of(seat);
        if seat != self.seat() {
            spent = if seat == GUEST { spent.saturating_sub(LAG) } else { Duration::ZERO };
        }
        self.meeting().contest().clock(seat).is_some_and(|clock| spent >= clock.left)
            && self.add(Logged::new(seat, Action::Act(Act::Wait), spent)).is_ok()
    }

    /// What the host charges a guest who claims to have spent so long.
    pub(super) fn time_of_guest(&mut self, claimed: Duration) -> Duration {
        let measured = self.time_of(GUEST);
        claimed.clamp(measured.saturating_sub(LAG), measured)
    }

    /// Takes the turn so far off the running clock. That makes no flag fall.
    pub(super) fn book_time(&mut self) {
        let running = self.meeting().running_clock().filter(|_| self.seat() == HOST);
        let Some(seat) = running.filter(|_| self.presence == Presence::Here) else { return };
        let line = Logged::new(seat, Action::Act(Act::Wait), self.time_of(seat));
        if !line.spent.is_zero() && self.meeting().after(line).is_ok_and(|it| !it.is_finished()) {
            // It has just been tried.
            let _ = self.rule_on(line);
        }
        self.stopwatch.reset();
    }
}
