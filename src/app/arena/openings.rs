//! Generates balanced starting positions for the games of a match.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use crate::ai::{Level, Limits, Stop, Thinker};
use crate::engine::{Game, Point, Rules};

/// The minimum board side for a random opening. On a narrower board a few stones decide the game.
const MIN_SIDE: usize = 9;
/// The minimum k for a random opening. With a shorter line a few stones decide the game.
const MIN_WIN: usize = 5;
/// The number of stones in a random opening.
const STONES: std::ops::RangeInclusive<usize> = 3..=6;
/// The stones fall within this distance of a point that is at least as far from the edge.
const SPREAD: usize = 3;
/// The two searches that an opening must pass, a quick one and a deeper one: the node limit, and
/// how far the winning chance may be from a half.
const BALANCE_CHECKS: [(u64, f32); 2] = [(1_500, 0.12), (20_000, 0.08)];
/// How many random openings are tried before falling back to the empty board.
const ATTEMPTS: usize = 200;

/// Returns a few random moves that a short search rates as even, or the empty board if none are
/// found.
pub fn balanced(rules: Rules, rng: &mut impl Rng, stop: &Stop) -> Game {
    if rules.width().min(rules.height()) < MIN_SIDE || rules.win() < MIN_WIN {
        return Game::new(rules);
    }
    let mut thinker = Thinker::new(rng.random());
    let mut is_even = |game: &Game| {
        BALANCE_CHECKS.into_iter().all(|(nodes, tolerance)| {
            let (nodes, threads, memory) = (Some(nodes), Some(1), Some(1 << 20));
            let limits = Limits { nodes, threads, memory, ..Limits::default() };
            let line = thinker.choose(game, Level::Master, &limits, stop);
            line.is_some_and(|line| (line.score.chance() - 0.5).abs() <= tolerance)
        })
    };
    let mut candidates = (0..ATTEMPTS).filter_map(|_| random_opening(rules, rng));
    candidates.find(|game| is_even(game)).unwrap_or_else(|| Game::new(rules))
}

/// Plays a few random moves near one random point.
fn random_opening(rules: Rules, rng: &mut impl Rng) -> Option<Game> {
    let [column, row] =
        [rules.width(), rules.height()].map(|side| rng.random_range(SPREAD..side - SPREAD));
    let is_near = |point: &Point| point.distance(Point::clamped(column, row)) <= SPREAD;
    let mut game = Game::new(rules);
    for _ in 0..rng.random_range(STONES) {
        let point = game.legal_moves().filter(is_near).choose(rng)?;
        game.play(point).ok()?;
    }
    Some(game)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;
    use crate::engine::Rule;
    use crate::engine::testing::rules;

    #[test]
    fn a_seed_gives_one_opening_and_a_small_board_none() {
        let opening = |side, win, seed| {
            let rules = rules(side, side, win, Rule::Freestyle);
            balanced(rules, &mut StdRng::seed_from_u64(seed), &Stop::default())
        };
        assert!(STONES.contains(&opening(15, 5, 1).moves().len()));
        assert_eq!(opening(15, 5, 1), opening(15, 5, 1));
        assert_ne!(opening(15, 5, 1), opening(15, 5, 2));
        assert_eq!(opening(3, 3, 1).moves(), []);
    }
}
