//! The time that a player may lose in a game to cuts and to a closed program, before their clock pays.

use std::time::Duration;

use crate::engine::clock::TimeControl;

/// Enough to notice one cut and to mend it.
const LEAST: Duration = Duration::from_secs(10);
const PARTS_OF_MAIN_TIME: u32 = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allowance {
    pub left: Duration,
    /// What has been drawn beyond it, and comes off the clock once that runs.
    pub overdraft: Duration,
}

impl Allowance {
    /// As a game begins.
    pub fn of(control: TimeControl) -> Allowance {
        Allowance { left: LEAST.max(control.main / PARTS_OF_MAIN_TIME), overdraft: Duration::ZERO }
    }

    pub fn after(self, away: Duration) -> Allowance {
        let overdraft = self.overdraft + away.saturating_sub(self.left);
        Allowance { left: self.left.saturating_sub(away), overdraft }
    }
}
