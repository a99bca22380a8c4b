//! Time management for timed games. The search stops early if its best move is stable or the game
//! is all but decided, and late if its best move keeps changing or its score is falling.

use std::time::Duration;

use crate::ai::{Line, Score};
use crate::engine::Point;

/// The share of the usual time that is used when the best move never changes.
const STEADY_SHARE: f32 = 0.7;
/// The share of the usual time that each recent change of the best move adds.
const SHARE_PER_CHANGE: f32 = 0.6;
/// The weight that an iteration's result still has one iteration later.
const DECAY: f32 = 0.6;
/// The fall in the winning chance that doubles the time.
const WORRYING_FALL: f32 = 0.08;
/// The factor on the time when one side is certain to win.
const DECIDED_SHARE: f32 = 0.4;

/// The stability of the best move and of its score over the iterations so far.
#[derive(Default)]
pub struct TimeManager {
    best_move: Option<Point>,
    /// The number of times that the best move has changed, with older changes counting less.
    changes: f32,
    /// The winning chance, averaged over the last few iterations.
    average_chance: Option<f32>,
}

impl TimeManager {
    /// Records the `best` line of a finished iteration. Returns the time from the start of the
    /// search after which no new iteration should begin.
    pub fn soft_limit(&mut self, best: &Line, usual: Duration) -> Duration {
        let has_changed = self.best_move.replace(best.point).is_some_and(|last| last != best.point);
        self.changes = self.changes * DECAY + f32::from(has_changed);
        let chance = Score::Estimate(best.score.number()).chance();
        let average_chance = self.average_chance.unwrap_or(chance);
        self.average_chance = Some(average_chance * DECAY + chance * (1.0 - DECAY));
        let worry = ((average_chance - chance) / WORRYING_FALL).clamp(0.0, 1.0);
        let openness = 4.0 * chance * (1.0 - chance);
        let stake = DECIDED_SHARE + (1.0 - DECIDED_SHARE) * openness;
        usual.mul_f32((STEADY_SHARE + SHARE_PER_CHANGE * self.changes) * (1.0 + worry) * stake)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubt_and_a_falling_score_take_time_and_a_decided_game_saves_it() {
        let seconds = |iterations: [(&str, i32); 3]| {
            let mut manager = TimeManager::default();
            let times = iterations.map(|(point, score)| {
                let (point, score) = (point.parse().unwrap(), Score::Estimate(score));
                let line = Line { point, score, moves: Vec::new(), depth: 1, nodes: 0 };
                manager.soft_limit(&line, Duration::from_secs(1))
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
