use std::time::Duration;

use crate::ai::{Level, Limits};
use crate::referee::player::Player;
use crate::referee::{Contest, Seat};

/// What the computer may spend on a move, and where its luck comes from.
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchOptions {
    /// From the command line; they cap every level.
    pub limits: Limits,
    /// For `master` and outside engines, when neither `limits` nor a clock say how long to think.
    pub time: Option<Duration>,
    pub seed: u64,
}

impl SearchOptions {
    /// The coach keeps to the threads allowed, but takes the time that it needs.
    pub fn coach_limits(&self) -> Limits {
        Limits { threads: self.limits.threads, ..Limits::default() }
    }

    pub(super) fn limits_for(&self, contest: &Contest, seat: Seat) -> Limits {
        let thinks_long =
            matches!(contest.acting(seat), Player::Level(Level::Master) | Player::Engine(_));
        let is_unlimited = self.limits.nodes.is_none() && contest.time_control().is_none();
        let time = self.limits.time.or(self.time.filter(|_| thinks_long && is_unlimited));
        Limits { time, ..self.limits }
    }
}
