//! The allowance: how long a player may be disconnected in one game before their clock is charged.

use std::time::Duration;

use crate::engine::clock::TimeControl;

/// The minimum allowance, which is enough to notice one disconnect and reconnect.
const MIN_ALLOWANCE: Duration = Duration::from_secs(10);
/// The allowance is the main time divided by this number.
const MAIN_TIME_DIVISOR: u32 = 5;

/// One player's remaining allowance for disconnects in the current game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allowance {
    pub left: Duration,
    /// The time away beyond the allowance. It is taken off the player's clock when that next runs.
    pub overdraft: Duration,
}

impl Allowance {
    /// Returns the allowance at the start of a game with this time control.
    pub fn of(control: TimeControl) -> Allowance {
        Allowance {
            left: MIN_ALLOWANCE.max(control.main / MAIN_TIME_DIVISOR),
            overdraft: Duration::ZERO,
        }
    }

    /// Returns the allowance after the player has been disconnected for the time `away`.
    pub fn after(self, away: Duration) -> Allowance {
        let overdraft = self.overdraft + away.saturating_sub(self.left);
        Allowance { left: self.left.saturating_sub(away), overdraft }
    }
}
