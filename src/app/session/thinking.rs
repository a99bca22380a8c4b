//! The computer's turns: asking it, waiting for it, and taking its reply.

use std::time::{Duration, Instant};

use super::Session;
use crate::ai::Stop;
use crate::app::computer::{ComputerReply, Response, Situation};
use crate::app::{Job, Notice};
use crate::referee::Seat;
use crate::referee::player::Player;

impl Session {
    /// The computer that has something to decide, unless it is paused.
    pub fn thinking_seat(&self) -> Option<Seat> {
        self.awaited_computer().filter(|_| !self.is_paused)
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused && self.awaited_computer().is_some()
    }

    /// Makes the computer move now, or play on after a pause.
    pub fn move_now(&mut self) -> Vec<Notice> {
        if self.is_paused() {
            self.is_paused = false;
            return self.go_on();
        }
        self.thinking.iter().for_each(Job::hurry);
        self.due = Instant::now();
        Vec::new()
    }

    /// How soon [`Session::poll`] will play a reply that is ready.
    pub fn reply_due(&self) -> Option<Duration> {
        self.reply.as_ref().map(|_| self.due.saturating_duration_since(Instant::now()))
    }

    /// Lets a reply to a person come as soon as it is ready.
    pub fn skip_beat(&mut self) {
        if self.contest.person().is_some() {
            self.due = Instant::now();
        }
    }

    /// Lets the computer think on this thread. `None` when it has nothing to decide.
    pub fn let_computer_act(&mut self) -> Option<Vec<Notice>> {
        let reply = self.situation()?.answer(&Stop::default());
        Some(self.receive(reply))
    }

    pub(super) fn awaited_computer(&self) -> Option<Seat> {
        let (seat, _) = self.contest.awaiting()?;
        Some(seat).filter(|&seat| self.contest.player(seat).is_computer())
    }

    pub(super) fn receive(&mut self, reply: ComputerReply) -> Vec<Notice> {
        let notice = match (reply.apply(&mut self.contest), reply.response) {
            (Err(failure), _) => {
                (self.thinking, self.is_paused) = (None, true);
                return vec![Notice::EngineFailed(
                    self.contest.player(reply.seat).clone(),
                    failure,
                )];
            }
            (_, Response::Decline(why)) => {
                Some(Notice::Declined(self.contest.side(reply.seat), Some(why)))
            }
            _ => None,
        };
        notice.into_iter().chain(self.go_on()).collect()
    }

    /// Drops any thinking about an earlier position, and starts what this one needs.
    pub(super) fn begin_turn(&mut self) {
        self.stopwatch.reset();
        for seat in Seat::BOTH {
            let player = &self.contest.acting(seat);
            if !self.computers.has(seat, player) {
                self.computers.seat(
                    seat,
                    player,
                    self.options.seed.wrapping_add(seat.index() as u64),
                );
            }
        }
        (self.reply, self.due) = (None, Instant::now() + self.pace());
        self.thinking = self.waker.as_ref().zip(self.situation()).map(|(waker, situation)| {
            Job::spawn(waker, move |stop, report| report(situation.answer(stop)))
        });
    }

    fn situation(&self) -> Option<Situation> {
        self.thinking_seat()?;
        self.computers.ask(&self.contest, |seat| self.options.limits_for(&self.contest, seat))
    }

    /// The least time a move takes. Between two computers it lets the game be watched.
    fn pace(&self) -> Duration {
        if self.players().iter().any(Player::is_human) {
            return self.beat;
        }
        let rules = self.series.rules;
        Duration::from_millis((3000 / (rules.width() * rules.height()) as u64).clamp(40, 250))
    }
}
