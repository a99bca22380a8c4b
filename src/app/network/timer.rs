//! The real time of a turn, until the log has it. All of it counts, also while the program is
//! suspended or the computer sleeps.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use crate::store::KeptTurn;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TurnTime {
    /// While the player had the position.
    pub thought: Duration,
    /// Before it reached them, or after they closed their program.
    pub away: Duration,
    /// Of the guest's turn, while the host's program was not there for them.
    pub stalled: Duration,
    /// The lag that the host has not charged. It is no part of the total.
    pub excused: Duration,
}

impl TurnTime {
    pub fn total(self) -> Duration {
        self.thought + self.away + self.stalled
    }

    /// Takes out time that a line of the log has charged.
    pub fn deduct(&mut self, mut charged: Duration) {
        for part in [&mut self.thought, &mut self.stalled, &mut self.away] {
            let taken = charged.min(*part);
            (*part, charged) = (*part - taken, charged - taken);
        }
    }
}

pub(super) struct Timer {
    pub turn: TurnTime,
    /// The last look, by both of the system's clocks. The first stands still while the computer
    /// sleeps, and the second can be set back.
    pub looked: (Instant, SystemTime),
}

impl Timer {
    pub fn start() -> Timer {
        Timer { turn: TurnTime::default(), looked: (Instant::now(), SystemTime::now()) }
    }

    /// Its first lap is the time since it was kept.
    pub fn resume(KeptTurn { at, thought, away, stalled }: KeptTurn) -> Timer {
        let [at, thought, away, stalled] = [at, thought, away, stalled].map(Duration::from_millis);
        let then = UNIX_EPOCH.checked_add(at).unwrap_or_else(SystemTime::now);
        let turn = TurnTime { thought, away, stalled, excused: Duration::ZERO };
        Timer { turn, looked: (Instant::now(), then) }
    }

    pub fn kept(&self) -> KeptTurn {
        let TurnTime { thought, away, stalled, .. } = self.turn;
        let at = self.looked.1.duration_since(UNIX_EPOCH).unwrap_or_default();
        let [at, thought, away, stalled] =
            [at, thought, away, stalled].map(|it| it.as_millis() as u64);
        KeptTurn { at, thought, away, stalled }
    }

    /// The time since the last lap.
    pub fn lap(&mut self) -> Duration {
        let (steady, wall) =
            std::mem::replace(&mut self.looked, (Instant::now(), SystemTime::now()));
        (self.looked.0 - steady).max(self.looked.1.duration_since(wall).unwrap_or_default())
    }
}
