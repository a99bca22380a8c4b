//! Random balanced openings for training games.

use rand::{RngExt, rngs::SmallRng, seq::IteratorRandom};

use crate::ai::Line;
use crate::engine::{Game, Point, Rules};

#[derive(Clone, Copy)]
pub enum OpeningStyle {
    /// Two to nine stones around any point.
    Scattered,
    /// Three or five stones, often far apart or near an edge, as in Swap2.
    Swapped,
    /// A few stones close together in the middle, as human players open.
    Central,
}

/// Places random stones, retrying until `judge` scores the position within `max_score` of zero.
pub fn opening(
    rules: Rules,
    style: OpeningStyle,
    max_score: i32,
    judge: &mut dyn FnMut(&Game) -> Option<Line>,
    rng: &mut SmallRng,
) -> Game {
    loop {
        let (centre, spread, stones) = match style {
            OpeningStyle::Scattered => {
                (anywhere(rules, rng), rng.random_range(1..=4), rng.random_range(2..=9))
            }
            OpeningStyle::Swapped => {
                (anywhere(rules, rng), rng.random_range(2..=6), if rng.random() { 3 } else { 5 })
            }
            OpeningStyle::Central => {
                (rules.centre(), rng.random_range(2..=3), rng.random_range(4..=7))
            }
        };
        let mut game = Game::new(rules);
        for _ in 0..stones {
            let is_near = |point: &Point| point.distance(centre) <= spread;
            if let Some(point) = game.legal_moves().filter(is_near).choose(rng) {
                game.play(point).ok();
            }
        }
        let is_balanced = |line: Line| line.score.number().abs() <= max_score;
        if game.to_move().is_some() && judge(&game).is_some_and(is_balanced) {
            return game;
        }
    }
}

/// Returns a random point that is not on the board's edge.
fn anywhere(rules: Rules, rng: &mut SmallRng) -> Point {
    Point::clamped(rng.random_range(1..rules.width() - 1), rng.random_range(1..rules.height() - 1))
}
