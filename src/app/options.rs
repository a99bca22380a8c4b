//! The user's limits on the computer's searches.

use std::time::Duration;

use crate::ai::{Level, Limits};
use crate::referee::player::Player;
use crate::referee::{Contest, Seat};

/// How much the computer may search for a move, and the seed for its random choices.
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchOptions {
    /// The limits from the command line, which apply to every level.
    pub limits: Limits,
    /// The time per move for `master` and for external engines. It applies only when `limits` sets
    /// neither time nor nodes and the game has no clock.
    pub time: Option<Duration>,
    pub seed: u64,
}

impl SearchOptions {
    /// Returns the limits for the coach, which obeys only the limit on threads.
    pub fn coach_limits(&self) -> Limits {
        Limits { threads: self.limits.threads, ..Limits::default() }
    }

    /// Returns the limits for a move by the player in `seat`.
    pub(super) fn limits_for(&self, contest: &Contest, seat: Seat) -> Limits {
        let thinks_long = matches!(
            contest.resolved_player(seat),
            Player::Level(Level::Master) | Player::Engine(_)
        );
        let is_unlimited = self.limits.nodes.is_none() && contest.time_control().is_none();
        let time = self.limits.time.or(self.time.filter(|_| thinks_long && is_unlimited));
        Limits { time, ..self.limits }
    }
}
