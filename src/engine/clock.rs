//! Time controls and clock readings as plain values. `sys::stopwatch` measures the real time.

use std::time::Duration;
use std::{fmt, str::FromStr};

const MINUTE: Duration = Duration::from_secs(60);
const SECOND: Duration = Duration::from_secs(1);
const MAX_MAIN_TIME: Duration = Duration::from_hours(24);
const MAX_INCREMENT: Duration = Duration::from_hours(1);
/// A clock with less than this time left shows a warning and tenths of a second.
const LOW_TIME: Duration = Duration::from_secs(20);
/// The maximum time that the computer leaves unused, in case the machine is busy.
const MAX_RESERVE: Duration = Duration::from_secs(1);
/// The number of moves among which the computer divides its remaining time. It uses fewer if the
/// board would be full sooner.
const MOVES_AHEAD: usize = 24;
/// The multiple of its usual time that the computer may spend on a difficult move.
pub const MAX_TIME_FACTOR: u32 = 3;

/// Each player's starting time and the increment added per move, written `MINUTES+SECONDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimeControl {
    pub main: Duration,
    pub increment: Duration,
}

impl TimeControl {
    /// Returns `None` if `main` is zero or above 24 hours, or if `increment` is above one hour.
    pub fn new(main: Duration, increment: Duration) -> Option<TimeControl> {
        let is_valid = !main.is_zero() && main <= MAX_MAIN_TIME && increment <= MAX_INCREMENT;
        is_valid.then_some(TimeControl { main, increment })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.main.as_millis() as f64 / 60_000.0, seconds(self.increment))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a clock is MINUTES+SECONDS, such as 5+3 or 0.5+0: above 0 and up to 1440 minutes each, and \
     up to 3600 seconds more a move"
)]
pub struct ParseClockError;

impl FromStr for TimeControl {
    type Err = ParseClockError;

    fn from_str(text: &str) -> Result<TimeControl, ParseClockError> {
        let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
        let times = parse_time(main, MINUTE).zip(parse_seconds(increment));
        times.and_then(|(main, more)| TimeControl::new(main, more)).ok_or(ParseClockError)
    }
}

/// Parses a decimal number of seconds, to the nearest millisecond.
pub fn parse_seconds(text: &str) -> Option<Duration> {
    parse_time(text, SECOND)
}

fn parse_time(text: &str, unit: Duration) -> Option<Duration> {
    let count = text.trim().parse::<f64>().ok().filter(|count| (0.0..1e9).contains(count))?;
    Some(Duration::from_millis((count * unit.as_millis() as f64).round() as u64))
}

/// Converts `time` to seconds. It is truncated to milliseconds so that it prints with few digits.
pub fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}

/// One player's clock. It displays as `4:59`, or as `0:09.5` when time is low.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub control: TimeControl,
    pub left: Duration,
}

impl Clock {
    pub fn is_low(self) -> bool {
        self.left < LOW_TIME
    }

    /// Returns the computer's usual and maximum thinking time for one move, given the number of
    /// free points on the board.
    pub fn times_for_a_move(self, free_points: usize) -> [Duration; 2] {
        let usable = self.left.saturating_sub(MAX_RESERVE.min(self.control.main / 3));
        let moves = free_points.div_ceil(2).clamp(1, MOVES_AHEAD) as u32;
        let usual = usable / moves + self.control.increment * 3 / 4;
        [usual, usual * MAX_TIME_FACTOR].map(|time| time.min(usable / 2))
    }
}

impl fmt::Display for Clock {
    /// Rounds the time up, so that a clock shows zero only when it has run out.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = self.left.as_nanos().div_ceil(100_000_000);
        if self.is_low() {
            return write!(f, "0:{:02}.{}", tenths / 10, tenths % 10);
        }
        f.write_str(&minutes_and_seconds(tenths.div_ceil(10) as u64))
    }
}

/// Formats a number of seconds as minutes and seconds: 307 becomes `5:07`.
pub(crate) fn minutes_and_seconds(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::testing::seeded;

    fn clock(control: &str, milliseconds: u64) -> Clock {
        Clock { control: control.parse().unwrap(), left: Duration::from_millis(milliseconds) }
    }

    #[test]
    fn a_time_control_is_minutes_and_seconds() {
        let read = |text: &str| text.parse::<TimeControl>().map(|it| it.to_string());
        assert_eq!(clock("0.03+0.02", 0).control.main, Duration::from_millis(1800));
        for (text, clean) in [("0.03+0.02", "0.03+0.02"), (" 5 + 3 ", "5+3"), ("10", "10+0")] {
            assert_eq!(read(text).as_deref(), Ok(clean));
        }
        for text in ["", "0+5", "5+", "-1+0", "5+-1", "nan+0", "inf+0", "1441+0", "1+3601", "5:00"]
        {
            assert_eq!(read(text), Err(ParseClockError), "{text}");
        }
    }

    #[test]
    fn a_clock_shows_tenths_only_near_the_end() {
        let shown = [5_400_000, 299_001, 299_000, 20_000, 19_900, 1, 0];
        assert_eq!(
            shown.map(|left| clock("5+0", left).to_string()),
            ["90:00", "5:00", "4:59", "0:20", "0:19.9", "0:00.1", "0:00.0"]
        );
    }

    #[test]
    fn the_computer_keeps_a_reserve_through_the_longest_game() {
        for (control, overrun) in [("0.03+0.02", 10), ("0.05+0", 1), ("5+3", 50), ("1+0", 2)] {
            let mut clock = clock(control, 0);
            clock.left = clock.control.main;
            for free in (1..=26 * 26).rev().step_by(2) {
                clock.left -= clock.times_for_a_move(free)[1] + Duration::from_millis(overrun);
                assert!(clock.left > Duration::from_millis(300), "{control} at {free}");
                clock.left += clock.control.increment;
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn any_time_control_reads_back(main in 1..=86_400_000u64, more in 0..=3_600_000u64) {
            let [main, increment] = [main, more].map(Duration::from_millis);
            let control = TimeControl { main, increment };
            prop_assert_eq!(control.to_string().parse(), Ok(control));
        }
    }
}
