//! The clocks of a visit. Each copy measures how long its own player thinks. The host measures the
//! guest's whole turn too, and whatever of that was not thought draws on an allowance.

use std::time::Duration;

use super::timer::{Timer, TurnTime};
use super::{End, NetworkSession, Presence};
use crate::engine::clock::Clock;
use crate::net::link::Message;
use crate::net::shared_game::{Action, Allowance, GUEST, HOST, LogEntry, SharedGame};
use crate::referee::{Act, Seat};
use crate::sys::stopwatch::{TICK, until_tick};

/// So much of a turn may be lost on the way at no cost.
const LAG: Duration = Duration::from_secs(1);
/// How often a clock is looked at until it shows tenths.
const SLOW_TICK: Duration = Duration::from_secs(1);
/// A longer gap between two looks means that the program was not running.
const LONGEST_GAP: Duration = Duration::from_millis(1250);
/// How often the turn so far is saved against a kill: one's own about every tick, and the friend's.
const SAVE_OWN_TURN: Duration = Duration::from_millis(900);
const SAVE_FRIENDS_TURN: Duration = Duration::from_secs(5);

/// What the passing time is, as far as this copy can tell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Passing {
    Thought,
    Away,
    Stalled,
}

impl NetworkSession {
    /// Whose clock runs. None does before the friends have met.
    pub fn running_clock(&self) -> Option<Seat> {
        self.meeting()
            .running_clock()
            .filter(|_| self.has_started && self.presence != Presence::Gone)
    }

    /// As it reads now.
    pub fn clock(&self, seat: Seat) -> Option<Clock> {
        let clock = self.meeting().contest().clock(seat)?;
        let due = self.turn_of(seat).thought + self.drawn_allowance(seat).overdraft;
        Some(Clock { left: clock.left.saturating_sub(due), ..clock })
    }

    /// The whole seconds left of the person's allowance and the friend's, in a game with a clock.
    pub fn allowances(&self) -> Option<[u64; 2]> {
        let left = |seat| {
            // A friend whose time is up may have a move on its way.
            let clock = self.meeting().contest().clock(seat)?;
            let overtime = self.turn_of(seat).thought.saturating_sub(clock.left);
            let overtime = if seat == self.seat() { Duration::ZERO } else { overtime };
            Some(self.drawn_allowance(seat).after(overtime).left.as_millis().div_ceil(1000) as u64)
        };
        Some([left(self.seat())?, left(self.seat().other())?]).filter(|_| self.is_under_way())
    }

    /// How soon [`NetworkSession::poll`] is due, if time alone can change anything.
    pub fn next_tick(&self) -> Option<Duration> {
        let clock = self.clock(self.running_clock()?)?;
        match self.passing()? {
            Passing::Thought if clock.is_low() => Some(until_tick(clock.left, TICK)),
            Passing::Thought => Some(until_tick(clock.left, SLOW_TICK)),
            Passing::Away => Some(TICK),
            Passing::Stalled => None,
        }
    }

    /// Goes on with the turn that an earlier run kept, and accounts for the time since.
    pub(super) fn resume_turn(&mut self) {
        let Some(kept) = self.keeping.kept.turn else { return };
        (self.timer, self.has_started) = (Timer::resume(kept), true);
        let (closed, running) = (self.timer.lap(), self.running_clock());
        match &mut self.end {
            End::Guest(guest) => guest.closed = closed,
            _ if running == Some(GUEST) => self.timer.turn.stalled += closed,
            _ => self.draw_on_allowance(HOST, closed),
        }
    }

    /// Counts the time since the last look. It comes before anything else changes.
    pub(super) fn look(&mut self) {
        let (gap, passing) = (self.timer.lap(), self.passing());
        let is_timing_guest = self.seat() == HOST && self.running_clock() == Some(GUEST);
        let stalled = if is_timing_guest && gap > LONGEST_GAP { gap } else { Duration::ZERO };
        let turn = &mut self.timer.turn;
        turn.stalled += stalled;
        match passing {
            Some(Passing::Thought) => turn.thought += gap - stalled,
            Some(Passing::Away) => turn.away += gap - stalled,
            Some(Passing::Stalled) => turn.stalled += gap - stalled,
            None => {}
        }
    }

    fn passing(&self) -> Option<Passing> {
        let seat = self.running_clock()?;
        Some(match (&self.end, self.presence) {
            _ if seat == self.seat() => Passing::Thought,
            (_, Presence::Awaited) => Passing::Stalled,
            (_, Presence::Away) => Passing::Away,
            (End::Host(host), _) if host.acknowledged < self.turn_began => Passing::Away,
            // The guest cannot tell whose allowance pays for a move that is on its way.
            (End::Guest(_), _) if !self.book.pending().is_empty() => return None,
            _ => Passing::Thought,
        })
    }

    /// Follows a line that has changed what is shown.
    pub(super) fn time_after(&mut self, line: LogEntry, before: &SharedGame) {
        let (was, is) = (before.running_clock(), self.meeting().running_clock());
        let is_running = was == Some(line.seat);
        // A takeback sets the clocks back, and a guest only guesses at the host's time.
        let is_corrected = line.action == Action::Act(Act::Answer(true))
            || (is_running && line.seat == HOST && self.seat() == GUEST);
        if was != is || is_corrected {
            self.begin_turn();
        } else if is_running && line.action != Action::Away {
            self.timer.turn.deduct(line.spent);
        }
    }

    pub(super) fn begin_turn(&mut self) {
        (self.timer.turn, self.turn_began) = (TurnTime::default(), self.book.log().len());
    }

    /// What the log has yet to charge this seat.
    pub(super) fn turn_of(&self, seat: Seat) -> TurnTime {
        if self.running_clock() == Some(seat) { self.timer.turn } else { TurnTime::default() }
    }

    fn drawn_allowance(&self, seat: Seat) -> Allowance {
        let away = self.turn_of(seat).away;
        let lag = if self.presence == Presence::Here { LAG } else { Duration::ZERO };
        self.meeting().allowance(seat).after(away.saturating_sub(lag))
    }

    /// Says whether a flag has fallen. Each copy watches its own. The host rules on the guest's once
    /// no move that was made in time can arrive within the allowance.
    pub(super) fn watch_the_flag(&mut self) -> bool {
        let Some(seat) = self.running_clock() else { return false };
        let Some(Clock { left, .. }) = self.meeting().contest().clock(seat) else { return false };
        let TurnTime { thought, away, .. } = self.timer.turn;
        let has_fallen = match seat == self.seat() {
            true => thought >= left,
            false => {
                seat == GUEST && thought + away >= left + self.meeting().allowance(seat).left + LAG
            }
        };
        has_fallen && self.add(LogEntry::new(seat, Action::Act(Act::Wait), left)).is_ok()
    }

    /// Saves the turn so far now and then. A failure would only repeat the warning of the last move.
    pub(super) fn save_turn(&mut self) {
        let Some(kept) = self.keeping.kept.turn.filter(|_| self.next_tick().is_some()) else {
            return;
        };
        let is_own = self.running_clock() == Some(self.seat());
        let since = Duration::from_millis(self.timer.kept().at.abs_diff(kept.at));
        if since >= if is_own { SAVE_OWN_TURN } else { SAVE_FRIENDS_TURN } {
            let told = self.notices.len();
            self.keep();
            self.notices.truncate(told);
        }
    }

    /// The guest tells the host how their turn has passed.
    pub(super) fn report_time(&mut self) {
        let End::Guest(guest) = &mut self.end else { return };
        let closed = std::mem::take(&mut guest.closed);
        let closed = if self.running_clock() == Some(GUEST) { closed } else { Duration::ZERO };
        let shown = self.meeting().lines() - self.book.log().len();
        let pending: Duration = self.book.pending()[..shown].iter().map(|line| line.spent).sum();
        self.send(Message::Clock { thought: pending + self.turn_of(GUEST).thought, closed });
    }

    /// The host shares out what the guest's turn has taken beyond their thought. The host's own
    /// allowance pays for the time in which only its program was missing.
    pub(super) fn settle_guests_turn(&mut self, thought: Duration, closed: Duration) {
        if self.running_clock() != Some(GUEST) {
            return;
        }
        let turn = self.timer.turn;
        let rest = turn.total().saturating_sub(thought);
        let closed = closed.min(rest);
        let hosts = turn.stalled.min(rest - closed);
        let lag = (rest - hosts - closed).min(LAG - turn.excused);
        let (thought, excused) = (turn.total() - rest, turn.excused + lag);
        self.timer.turn = TurnTime { thought, excused, ..TurnTime::default() };
        self.draw_on_allowance(HOST, hosts.saturating_sub(LAG));
        self.draw_on_allowance(GUEST, rest - hosts - lag);
    }

    fn draw_on_allowance(&mut self, seat: Seat, time: Duration) {
        let line = LogEntry::new(seat, Action::Away, time);
        if !line.spent.is_zero() {
            // Only a log that is full refuses it.
            let _ = self.rule_on(line);
        }
    }

    /// The host takes the seat's thought so far off its clock. That makes no flag fall.
    pub(super) fn book_time(&mut self, seat: Seat) {
        let line = LogEntry::new(seat, Action::Act(Act::Wait), self.turn_of(seat).thought);
        let fits = self.meeting().after(line).is_ok_and(|it| !it.is_finished());
        if self.seat() == HOST && !line.spent.is_zero() && fits {
            // It has just been tried.
            let _ = self.rule_on(line);
        }
    }
}
