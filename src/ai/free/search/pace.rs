//! When a search on a clock has thought long enough: soon if its choice is steady or the game is all
//! but decided, and late if it keeps changing its mind or its score is falling.

use std::time::Duration;

use crate::ai::{Line, Score};
use crate::engine::Point;

/// The share of the usual time for a choice that never changes, and what each recent change adds.
const STEADY_SHARE: f32 = 0.7;
const SHARE_A_CHANGE: f32 = 0.6;
/// How much of a change still counts one iteration later.
const MEMORY: f32 = 0.6;
/// A fall in the chances by this much doubles the time.
const WORRYING_FALL: f32 = 0.08;
/// What is left of the time when one side is sure to win.
const DECIDED_SHARE: f32 = 0.4;

#[derive(Default)]
pub struct Pace {
    choice: Option<Point>,
    changes: f32,
    /// The chances, averaged over the last few iterations.
    outlook: Option<f32>,
}

impl Pace {
    /// Takes in an iteration's best line, and says after how long no other is to be begun.
    pub fn time_after(&mut self, best: &Line, usual: Duration) -> Duration {
        let has_changed = self.choice.replace(best.point).is_some_and(|last| last != best.point);
        self.changes = self.changes * MEMORY + f32::from(has_changed);
        let chance = Score::Estimate(best.score.number()).chance();
        let outlook = self.outlook.unwrap_or(chance);
        self.outlook = Some(outlook * MEMORY + chance * (1.0 - MEMORY));
        let worry = ((outlook - chance) / WORRYING_FALL).clamp(0.0, 1.0);
        let openness = 4.0 * chance * (1.0 - chance);
        let stake = DECIDED_SHARE + (1.0 - DECIDED_SHARE) * openness;
        usual.mul_f32((STEADY_SHARE + SHARE_A_CHANGE * self.changes) * (1.0 + worry) * stake)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubt_and_a_falling_score_take_time_and_a_decided_game_saves_it() {
        let seconds = |iterations: [(&str, i32); 3]| {
            let mut pace = Pace::default();
            let times = iterations.map(|(point, score)| {
                let (point, score) = (point.parse().unwrap(), Score::Estimate(score));
                let line = Line { point, score, moves: Vec::new(), depth: 1, nodes: 0 };
                pace.time_after(&line, Duration::from_secs(1))
            });
            times[2].as_secs_f32()
        };
        let steady = seconds([("h8", 0); 3]);
        assert!(steady < 1.0);
        assert!(seconds([("h8", 0), ("h9", 0), ("h8", 0)]) > 1.0);
        assert!(seconds([("h8", 0), ("h8", 0), ("h8", -80)]) > 1.0);
        assert!(seconds([("h8", 0), ("h8", 0), ("h8", 80)]) <= steady);
        assert!(seconds([("h8", 900); 3]) < steady / 2.0);
    }
}
