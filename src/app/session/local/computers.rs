//! Runs the computer players of a local game, and delays a reply until it is time to play it.

use std::time::{Duration, Instant};

use crate::app::computer::{ComputerReply, ComputerRequest, Computers};
use crate::app::{Job, SearchOptions};
use crate::referee::{Contest, Seat};
use crate::sys::waker::Waker;

pub struct ComputerRunner {
    pub options: SearchOptions,
    /// The minimum time before a computer replies to a person, so that the person sees it move.
    pub reply_delay: Duration,
    /// Whether the computer waits for the user to let it play on.
    pub(super) is_paused: bool,
    players: Computers,
    search: Option<Job<ComputerReply>>,
    /// A finished reply, which is not played before `reply_time`.
    reply: Option<ComputerReply>,
    reply_time: Instant,
    /// Wakes the front end when a background search ends. Plain mode has none, and searches on its
    /// own thread.
    waker: Option<Waker>,
}

impl ComputerRunner {
    pub(super) fn new(options: SearchOptions, waker: Option<Waker>) -> ComputerRunner {
        ComputerRunner {
            options,
            reply_delay: Duration::ZERO,
            is_paused: false,
            players: Computers::default(),
            search: None,
            reply: None,
            reply_time: Instant::now(),
            waker,
        }
    }

    /// Returns how soon a finished reply will be played, or `None` if no reply is waiting.
    pub fn reply_due(&self) -> Option<Duration> {
        self.reply.as_ref().map(|_| self.reply_time.saturating_duration_since(Instant::now()))
    }

    /// Drops any search of an earlier position, and starts one if a computer is to act. Its reply
    /// is not played for at least `delay`.
    pub(super) fn begin_turn(&mut self, contest: &Contest, delay: Duration) {
        for seat in Seat::BOTH {
            let player = &contest.resolved_player(seat);
            if !self.players.has(seat, player) {
                let seed = self.options.seed.wrapping_add(seat.index() as u64);
                self.players.seat(seat, player, seed);
            }
        }
        (self.reply, self.reply_time) = (None, Instant::now() + delay);
        self.search = self.waker.as_ref().zip(self.situation(contest)).map(|(waker, situation)| {
            Job::spawn(waker, move |stop, report| report(situation.answer(stop)))
        });
    }

    /// Returns what a computer has to decide now, or `None` if none is to act or it is paused.
    pub(super) fn situation(&self, contest: &Contest) -> Option<ComputerRequest> {
        awaited_computer(contest).filter(|_| !self.is_paused)?;
        self.players.ask(contest, |seat| self.options.limits_for(contest, seat))
    }

    /// Returns the background search's reply, once it has finished and its delay has passed.
    pub(super) fn take_reply(&mut self) -> Option<ComputerReply> {
        self.reply = self.reply.take().or_else(|| self.search.as_ref()?.latest());
        self.reply.take_if(|_| Instant::now() >= self.reply_time)
    }

    /// Tells the search to reply with its best move so far.
    pub(super) fn hurry(&mut self) {
        self.search.iter().for_each(Job::hurry);
        self.skip_delay();
    }

    pub(super) fn skip_delay(&mut self) {
        self.reply_time = Instant::now();
    }

    /// Stops the search, drops its reply and waits for the user.
    pub(super) fn pause(&mut self) {
        (self.search, self.reply, self.is_paused) = (None, None, true);
    }
}

/// Returns the seat that is to act, if a computer plays it.
pub(super) fn awaited_computer(contest: &Contest) -> Option<Seat> {
    let (seat, _) = contest.awaiting()?;
    Some(seat).filter(|&seat| contest.player(seat).is_computer())
}
