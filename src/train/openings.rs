//! Where training games start.

use rand::{RngExt, rngs::SmallRng, seq::IteratorRandom};

use super::player::Trainee;
use crate::engine::{Game, Point, Rules};

#[derive(Clone, Copy)]
pub enum Style {
    /// Two to nine stones around any point.
    Scattered,
    /// Three or five stones, often far apart or by an edge, as Swap2 gives.
    Swapped,
    /// A few stones close together in the middle, as people open.
    Central,
}

/// Random stones in a position that `judge` scores within `lead` of even.
pub fn opening(
    rules: Rules,
    style: Style,
    lead: i32,
    judge: &mut Trainee,
    rng: &mut SmallRng,
) -> Game {
    loop {
        let (centre, spread, stones) = match style {
            Style::Scattered => {
                (anywhere(rules, rng), rng.random_range(1..=4), rng.random_range(2..=9))
            }
            Style::Swapped => {
                (anywhere(rules, rng), rng.random_range(2..=6), if rng.random() { 3 } else { 5 })
            }
            Style::Central => (rules.centre(), rng.random_range(2..=3), rng.random_range(4..=7)),
        };
        let mut game = Game::new(rules);
        for _ in 0..stones {
            let is_near = |point: &Point| point.distance(centre) <= spread;
            if let Some(point) = game.legal_moves().filter(is_near).choose(rng) {
                game.play(point).ok();
            }
        }
        if judge.search(&game).is_some_and(|line| line.score.number().abs() <= lead) {
            return game;
        }
    }
}

fn anywhere(rules: Rules, rng: &mut SmallRng) -> Point {
    Point::clamped(rng.random_range(1..rules.width() - 1), rng.random_range(1..rules.height() - 1))
}
