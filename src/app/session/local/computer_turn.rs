//! The computer's turns in a local game: starting them, hurrying them and playing the reply.

use std::time::Duration;

use super::computers::awaited_computer;
use super::state::LocalSession;
use crate::ai::Stop;
use crate::app::Notice;
use crate::app::computer::{ComputerReply, Response};
use crate::app::session::GameSession;
use crate::referee::Seat;
use crate::referee::player::Player;

impl LocalSession {
    /// Returns the seat of the computer that is thinking, if one is.
    pub fn thinking_seat(&self) -> Option<Seat> {
        awaited_computer(&self.contest).filter(|_| !self.computer.is_paused)
    }

    /// Whether a computer is to act but waits for [`LocalSession::move_now`].
    pub fn is_paused(&self) -> bool {
        self.computer.is_paused && awaited_computer(&self.contest).is_some()
    }

    /// Makes the computer move now, or play on after a pause.
    pub fn move_now(&mut self) -> Vec<Notice> {
        if self.is_paused() {
            self.computer.is_paused = false;
            return self.save_and_continue();
        }
        self.computer.hurry();
        Vec::new()
    }

    /// Lets the computer's reply to a person be played as soon as it is ready.
    pub fn skip_reply_delay(&mut self) {
        if self.contest.person().is_some() {
            self.computer.skip_delay();
        }
    }

    /// Lets the computer think on this thread and plays its reply. Returns `None` if no computer is
    /// to act.
    pub fn let_computer_act(&mut self) -> Option<Vec<Notice>> {
        let reply = self.computer.situation(&self.contest)?.answer(&Stop::default());
        Some(self.play_reply(reply))
    }

    /// Applies a computer's reply. If an outside engine has failed, the game is paused.
    pub(super) fn play_reply(&mut self, reply: ComputerReply) -> Vec<Notice> {
        let notice = match (reply.apply(&mut self.contest), reply.response) {
            (Err(failure), _) => {
                self.computer.pause();
                let engine = self.contest.player(reply.seat).clone();
                return vec![Notice::EngineFailed(engine, failure)];
            }
            (_, Response::Decline(why)) => {
                Some(Notice::Declined(self.contest.side(reply.seat), Some(why)))
            }
            _ => None,
        };
        notice.into_iter().chain(self.save_and_continue()).collect()
    }

    /// Restarts the stopwatch, and the search if a computer is to act.
    pub(super) fn begin_turn(&mut self) {
        self.stopwatch.reset();
        self.computer.begin_turn(&self.contest, self.min_move_time());
    }

    /// Returns the minimum time for a computer's move. Between two computers it is long enough for
    /// the game to be watched.
    fn min_move_time(&self) -> Duration {
        if self.players().iter().any(Player::is_human) {
            return self.computer.reply_delay;
        }
        let rules = self.series.rules;
        Duration::from_millis((3000 / (rules.width() * rules.height()) as u64).clamp(40, 250))
    }
}
