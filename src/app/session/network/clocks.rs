//! The clocks of a network game.
//!
//! Each copy measures how long its own player thinks. The host also measures the guest's whole
//! turn. The difference, such as lag or time offline, is charged to an [`Allowance`] instead of the
//! clock. That is each player's reserve of time for being disconnected during one game. Once it is
//! used up, further time away comes off that player's clock.

use std::time::Duration;

use super::state::{NetworkSession, Presence, Role};
use super::timer::{Timer, TurnTime};
use crate::engine::clock::Clock;
use crate::net::link::Message;
use crate::net::shared_game::{Action, Allowance, GUEST, HOST, LogEntry, SharedGame};
use crate::referee::{Act, Seat};
use crate::sys::stopwatch::{TICK, until_tick};

/// The network delay in each turn that is charged to nobody.
const FREE_LAG: Duration = Duration::from_secs(1);
/// How often a clock is polled while it shows whole seconds.
const SLOW_TICK: Duration = Duration::from_secs(1);
/// A gap between two polls that is longer than this means that the program was not running.
const MAX_POLL_GAP: Duration = Duration::from_millis(1250);
/// How often the time of the user's turn is saved, in case the program is killed.
const SAVE_OWN_TURN: Duration = Duration::from_millis(900);
/// How often the time of the friend's turn is saved.
const SAVE_FRIENDS_TURN: Duration = Duration::from_secs(5);

/// The part of [`TurnTime`] that the passing time counts towards, as far as this copy can tell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TimeKind {
    Thought,
    Away,
    Stalled,
}

impl NetworkSession {
    /// Returns the seat whose clock is running. No clock runs before the friends first connect.
    pub fn running_clock(&self) -> Option<Seat> {
        self.shared_game()
            .running_clock()
            .filter(|_| self.has_started && self.presence != Presence::Gone)
    }

    /// Returns the seat's clock as it reads now.
    pub(super) fn seat_clock(&self, seat: Seat) -> Option<Clock> {
        let clock = self.shared_game().contest().clock(seat)?;
        let due = self.uncharged_time(seat).thought + self.drawn_allowance(seat).overdraft;
        Some(Clock { left: clock.left.saturating_sub(due), ..clock })
    }

    /// Returns the whole seconds for which the user, and then the friend, may still be disconnected
    /// before their clock pays for it. Returns `None` unless a game with a clock is under way.
    pub fn allowances_left(&self) -> Option<[u64; 2]> {
        let left = |seat| {
            // A friend whose time is up may have a move on its way.
            let clock = self.shared_game().contest().clock(seat)?;
            let overtime = self.uncharged_time(seat).thought.saturating_sub(clock.left);
            let overtime = if seat == self.seat() { Duration::ZERO } else { overtime };
            Some(self.drawn_allowance(seat).after(overtime).left.as_millis().div_ceil(1000) as u64)
        };
        Some([left(self.seat())?, left(self.seat().other())?]).filter(|_| self.is_under_way())
    }

    /// Returns how soon to poll again, or `None` if the passing of time changes nothing.
    pub(super) fn time_to_next_tick(&self) -> Option<Duration> {
        let clock = self.seat_clock(self.running_clock()?)?;
        match self.time_kind()? {
            TimeKind::Thought if clock.is_low() => Some(until_tick(clock.left, TICK)),
            TimeKind::Thought => Some(until_tick(clock.left, SLOW_TICK)),
            TimeKind::Away => Some(TICK),
            TimeKind::Stalled => None,
        }
    }

    /// Continues the turn that an earlier run saved, and accounts for the time since that save.
    pub(super) fn resume_turn(&mut self) {
        let Some(stored) = self.files.stored.turn else { return };
        (self.timer, self.has_started) = (Timer::resume(stored), true);
        let (closed, running) = (self.timer.lap(), self.running_clock());
        match &mut self.role {
            Role::Guest(guest) => guest.closed = closed,
            _ if running == Some(GUEST) => self.timer.turn.stalled += closed,
            _ => self.draw_on_allowance(HOST, closed),
        }
    }

    /// Adds the time since the last call to the current turn. Call it before changing any state.
    pub(super) fn update_timer(&mut self) {
        let (gap, time_kind) = (self.timer.lap(), self.time_kind());
        let is_timing_guest = self.seat() == HOST && self.running_clock() == Some(GUEST);
        let stalled = if is_timing_guest && gap > MAX_POLL_GAP { gap } else { Duration::ZERO };
        let turn = &mut self.timer.turn;
        turn.stalled += stalled;
        match time_kind {
            Some(TimeKind::Thought) => turn.thought += gap - stalled,
            Some(TimeKind::Away) => turn.away += gap - stalled,
            Some(TimeKind::Stalled) => turn.stalled += gap - stalled,
            None => {}
        }
    }

    fn time_kind(&self) -> Option<TimeKind> {
        let seat = self.running_clock()?;
        Some(match (&self.role, self.presence) {
            _ if seat == self.seat() => TimeKind::Thought,
            (_, Presence::Awaited) => TimeKind::Stalled,
            (_, Presence::Away) => TimeKind::Away,
            (Role::Host(host), _) if host.acknowledged < self.turn_began => TimeKind::Away,
            // The guest cannot tell whose allowance pays for a move that is on its way.
            (Role::Guest(_), _) if !self.log.pending().is_empty() => return None,
            _ => TimeKind::Thought,
        })
    }

    /// Restarts or adjusts the turn's time after `entry` has changed the game from `before`.
    pub(super) fn update_turn_time(&mut self, entry: LogEntry, before: &SharedGame) {
        let (was, is) = (before.running_clock(), self.shared_game().running_clock());
        let is_running = was == Some(entry.seat);
        // A takeback sets the clocks back, and a guest only guesses at the host's time.
        let is_corrected = entry.action == Action::Act(Act::Answer(true))
            || (is_running && entry.seat == HOST && self.seat() == GUEST);
        if was != is || is_corrected {
            self.begin_turn();
        } else if is_running && entry.action != Action::Away {
            self.timer.turn.deduct(entry.spent);
        }
    }

    pub(super) fn begin_turn(&mut self) {
        (self.timer.turn, self.turn_began) = (TurnTime::default(), self.log.log().len());
    }

    /// Returns the time of this seat's current turn that no log entry has charged yet.
    pub(super) fn uncharged_time(&self, seat: Seat) -> TurnTime {
        if self.running_clock() == Some(seat) { self.timer.turn } else { TurnTime::default() }
    }

    /// Returns the seat's [`Allowance`], less the time away in this turn that is not yet logged.
    fn drawn_allowance(&self, seat: Seat) -> Allowance {
        let away = self.uncharged_time(seat).away;
        let lag = if self.presence == Presence::Here { FREE_LAG } else { Duration::ZERO };
        self.shared_game().allowance(seat).after(away.saturating_sub(lag))
    }

    /// Ends the game if a player has run out of time, and returns whether it did. Each copy checks
    /// its own player. The host also times out the guest, once a move made in time could no longer
    /// arrive within the guest's allowance.
    pub(super) fn check_timeout(&mut self) -> bool {
        let Some(seat) = self.running_clock() else { return false };
        let Some(Clock { left, .. }) = self.shared_game().contest().clock(seat) else {
            return false;
        };
        let TurnTime { thought, away, .. } = self.timer.turn;
        let has_fallen = match seat == self.seat() {
            true => thought >= left,
            false => {
                seat == GUEST
                    && thought + away >= left + self.shared_game().allowance(seat).left + FREE_LAG
            }
        };
        has_fallen && self.add(LogEntry::new(seat, Action::Act(Act::Wait), left)).is_ok()
    }

    /// Saves the time of the current turn at intervals. An error is not reported, since it would
    /// only repeat the warning given at the last move.
    pub(super) fn save_turn(&mut self) {
        let Some(stored) = self.files.stored.turn.filter(|_| self.time_to_next_tick().is_some())
        else {
            return;
        };
        let is_own = self.running_clock() == Some(self.seat());
        let since = Duration::from_millis(self.timer.stored().at.abs_diff(stored.at));
        if since >= if is_own { SAVE_OWN_TURN } else { SAVE_FRIENDS_TURN } {
            let earlier_notices = self.notices.len();
            self.save();
            self.notices.truncate(earlier_notices);
        }
    }

    /// Tells the host how long the guest has thought in this turn, and how long their program was
    /// closed.
    pub(super) fn report_time(&mut self) {
        let Role::Guest(guest) = &mut self.role else { return };
        let closed = std::mem::take(&mut guest.closed);
        let closed = if self.running_clock() == Some(GUEST) { closed } else { Duration::ZERO };
        let shown = self.shared_game().entry_count() - self.log.log().len();
        let pending: Duration = self.log.pending()[..shown].iter().map(|entry| entry.spent).sum();
        self.send(Message::Clock { thought: pending + self.uncharged_time(GUEST).thought, closed });
    }

    /// Charges the part of the guest's turn that was not thinking time to the players' allowances,
    /// their reserves of time for being disconnected. It runs on the host, which has timed the
    /// whole turn. The guest reports `thought`, their thinking time in this turn, and `closed`, how
    /// long their program was not running. Neither counts for more than the host measured.
    ///
    /// The host pays for the time in which only the host's program was down, less [`FREE_LAG`]. The
    /// guest pays for the rest, less up to [`FREE_LAG`] of network delay in each turn. The thinking
    /// time stays on the timer, to be taken off the guest's clock.
    pub(super) fn settle_guests_turn(&mut self, thought: Duration, closed: Duration) {
        if self.running_clock() != Some(GUEST) {
            return;
        }
        let turn = self.timer.turn;
        let not_thinking = turn.total().saturating_sub(thought);
        // `not_thinking` splits into three parts. The guest's downtime is taken first, so the guest
        // pays for any time in which both programs were down.
        let guest_down = closed.min(not_thinking);
        let host_down = turn.stalled.min(not_thinking - guest_down);
        let lag = not_thinking - host_down - guest_down;
        let free_lag = lag.min(FREE_LAG - turn.excused);
        let (thought, excused) = (turn.total() - not_thinking, turn.excused + free_lag);
        self.timer.turn = TurnTime { thought, excused, ..TurnTime::default() };
        self.draw_on_allowance(HOST, host_down.saturating_sub(FREE_LAG));
        self.draw_on_allowance(GUEST, guest_down + (lag - free_lag));
    }

    fn draw_on_allowance(&mut self, seat: Seat, time: Duration) {
        let entry = LogEntry::new(seat, Action::Away, time);
        if !entry.spent.is_zero() {
            // Only a full log refuses this entry.
            let _ = self.append(entry);
        }
    }

    /// Takes the seat's thinking time so far off its clock, unless that would end the game. Only
    /// the host can do this.
    pub(super) fn charge_time(&mut self, seat: Seat) {
        let entry = LogEntry::new(seat, Action::Act(Act::Wait), self.uncharged_time(seat).thought);
        let fits = self.shared_game().after(entry).is_ok_and(|it| !it.is_finished());
        if self.seat() == HOST && !entry.spent.is_zero() && fits {
            // `fits` has shown that the entry is legal.
            let _ = self.append(entry);
        }
    }
}
