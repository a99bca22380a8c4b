//! Measures the real time of the current turn, until a log entry charges it. Time counts even while
//! the program is suspended or the computer sleeps.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use crate::store::StoredTurnTime;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TurnTime {
    /// The time during which the player could see the position.
    pub thought: Duration,
    /// The time before the position reached the player, or after they closed their program.
    pub away: Duration,
    /// The time of the guest's turn during which the host's program was not running or connected.
    pub stalled: Duration,
    /// The network delay in this turn that the host has charged to nobody. It is not part of the
    /// total.
    pub excused: Duration,
}

impl TurnTime {
    pub fn total(self) -> Duration {
        self.thought + self.away + self.stalled
    }

    /// Subtracts time that a log entry has charged.
    pub fn deduct(&mut self, mut charged: Duration) {
        for part in [&mut self.thought, &mut self.stalled, &mut self.away] {
            let taken = charged.min(*part);
            (*part, charged) = (*part - taken, charged - taken);
        }
    }
}

pub(super) struct Timer {
    pub turn: TurnTime,
    /// The time of the last lap by the monotonic clock and by the wall clock. Both are needed: the
    /// first stops while the computer sleeps, and the second can be set back.
    pub last_lap: (Instant, SystemTime),
}

impl Timer {
    pub fn start() -> Timer {
        Timer { turn: TurnTime::default(), last_lap: (Instant::now(), SystemTime::now()) }
    }

    /// Continues a saved turn. The timer's first lap is the time since the save.
    pub fn resume(StoredTurnTime { at, thought, away, stalled }: StoredTurnTime) -> Timer {
        let [at, thought, away, stalled] = [at, thought, away, stalled].map(Duration::from_millis);
        let then = UNIX_EPOCH.checked_add(at).unwrap_or_else(SystemTime::now);
        let turn = TurnTime { thought, away, stalled, excused: Duration::ZERO };
        Timer { turn, last_lap: (Instant::now(), then) }
    }

    pub fn stored(&self) -> StoredTurnTime {
        let TurnTime { thought, away, stalled, .. } = self.turn;
        let at = self.last_lap.1.duration_since(UNIX_EPOCH).unwrap_or_default();
        let [at, thought, away, stalled] =
            [at, thought, away, stalled].map(|it| it.as_millis() as u64);
        StoredTurnTime { at, thought, away, stalled }
    }

    /// Returns the time since the last lap, and starts a new lap.
    pub fn lap(&mut self) -> Duration {
        let (steady, wall) =
            std::mem::replace(&mut self.last_lap, (Instant::now(), SystemTime::now()));
        (self.last_lap.0 - steady).max(self.last_lap.1.duration_since(wall).unwrap_or_default())
    }
}
