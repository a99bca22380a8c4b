//! The score between two entrants and its statistics: the Elo difference and the sequential test.

use std::collections::HashMap;

use super::ratings::{self, PairScore};
use super::result::{GameResult, TimeUsage};
use crate::referee::Seat;

/// The variance of the mean of two coin flips. It is added as a prior to the pairs played, so that
/// a few equal results do not give a variance of zero.
const PRIOR_VARIANCE: f64 = 0.125;
/// The sequential test's rate of false positives, and also of false negatives.
const ERROR_RATE: f64 = 0.05;

/// The running totals of two entrants, of whom the first has the first seat. Wins and losses are
/// those of the first entrant.
#[derive(Debug, Default)]
pub struct Tally {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub usage: [TimeUsage; 2],
    pub forfeits: [u32; 2],
    /// How many pairs of games gave the first entrant 0, 1, 2, 3 and 4 half points. The games of a
    /// pair share an opening and are not independent, so errors are calculated over pairs.
    pub pairs: [u32; 5],
    openers_wins: u32,
    /// The half points of each game whose partner game has not ended yet, by its round.
    unpaired: HashMap<usize, usize>,
}

impl Tally {
    pub fn add(&mut self, played: &GameResult) {
        let (count, halves) = match played.winner {
            Some(Seat::First) => (&mut self.wins, 2),
            Some(Seat::Second) => (&mut self.losses, 0),
            None => (&mut self.draws, 1),
        };
        *count += 1;
        self.openers_wins += u32::from(played.winner == Some(played.fixture.opener()));
        match self.unpaired.remove(&played.fixture.round()) {
            Some(other) => self.pairs[halves + other] += 1,
            None => drop(self.unpaired.insert(played.fixture.round(), halves)),
        }
        self.usage.iter_mut().zip(played.usage).for_each(|(all, more)| *all += more);
        if let Some(seat) = played.forfeiter() {
            self.forfeits[seat.index()] += 1;
        }
    }

    pub fn games(&self) -> u32 {
        self.wins + self.losses + self.draws
    }

    /// Returns the first entrant's share of the points, which is a half before any game.
    pub fn score(&self) -> f64 {
        let lead = f64::from(self.wins) - f64::from(self.losses);
        0.5 + lead / f64::from(2 * self.games().max(1))
    }

    /// Returns the points that went to the player who moved first.
    pub fn openers_points(&self) -> f64 {
        f64::from(self.openers_wins) + f64::from(self.draws) / 2.0
    }

    /// Returns the Elo difference and the half-width of its 95% confidence interval. Both are
    /// finite: a clean sweep is rated as if one more game had been drawn.
    pub fn elo(&self) -> (f64, f64) {
        let first = ratings::fit(2, &[self.pair_score([0, 1])])[0];
        first.map(|rating| rating.lead(2)).unwrap_or_default()
    }

    /// Returns the totals for rating, as those of `players`. No games count as one draw.
    pub(super) fn pair_score(&self, players: [usize; 2]) -> PairScore {
        let (games, (_, _, variance)) = (f64::from(self.games().max(1)), self.pair_statistics());
        PairScore { players, games, points: games * self.score(), variance: 2.0 * games * variance }
    }

    /// Returns the number of complete pairs, and the mean and variance of their scores.
    fn pair_statistics(&self) -> (f64, f64, f64) {
        let sum = |of: &dyn Fn(f64) -> f64| -> f64 {
            (0..)
                .zip(self.pairs)
                .map(|(halves, n)| f64::from(n) * of(f64::from(halves) / 4.0))
                .sum()
        };
        let count = sum(&|_| 1.0);
        let mean = sum(&|score| score) / count.max(1.0);
        let squares = sum(&|score| (score - mean).powi(2));
        (count, mean, (squares + PRIOR_VARIANCE) / count.max(1.0))
    }
}

/// A sequential probability ratio test (SPRT) of the hypothesis that the first entrant is `high`
/// Elo ahead, against the hypothesis that it is `low` Elo ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub low: f64,
    pub high: f64,
}

impl Sprt {
    /// The minimum number of pairs for a verdict. With fewer, the normal approximation is poor.
    const MIN_PAIRS: u32 = 8;

    /// Returns the magnitude of the log-likelihood ratio at which the test ends.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// Returns the log-likelihood ratio, by the normal approximation.
    pub fn ratio(self, tally: &Tally) -> f64 {
        let [low, high] = [self.low, self.high].map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
        let (count, mean, variance) = tally.pair_statistics();
        count * (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
    }

    /// Returns true if `high` is accepted, false if `low` is, and `None` while the test continues.
    pub fn verdict(self, tally: &Tally) -> Option<bool> {
        let ratio = self.ratio(tally);
        let enough = tally.pairs.iter().sum::<u32>() >= Self::MIN_PAIRS;
        (enough && ratio.abs() >= Self::bound()).then_some(ratio > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Returns a tally of pairs of games: `lost` with two losses, `split` with a win and a loss,
    /// and `won` with two wins.
    fn tally(lost: u32, split: u32, won: u32) -> Tally {
        let pairs = [lost, 0, split, 0, won];
        Tally { wins: 2 * won + split, losses: 2 * lost + split, pairs, ..Tally::default() }
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        assert_eq!(tally(0, 50, 50).elo().0.round(), 191.0);
        assert_eq!(tally(50, 50, 0).elo().0.round(), -191.0);
    }

    #[test]
    fn four_hundred_even_games_resolve_34_elo() {
        let (elo, error) = tally(50, 100, 50).elo();
        assert_eq!((elo, error.round()), (0.0, 34.0));
    }

    #[test]
    fn a_sweep_and_an_empty_match_have_finite_figures() {
        for (elo, error) in [tally(0, 0, 5).elo(), tally(5, 0, 0).elo(), Tally::default().elo()] {
            assert!(elo.is_finite() && error.is_finite() && error > 0.0);
        }
    }

    #[test]
    fn the_sequential_test_errs_about_once_in_twenty() {
        let test = Sprt { low: 0.0, high: 50.0 };
        let mut rng = StdRng::seed_from_u64(1);
        let mut passes = |chance: f64| {
            let mut tally = Tally::default();
            loop {
                tally.pairs[2 * (0..2).filter(|_| rng.random_bool(chance)).count()] += 1;
                if let Some(passed) = test.verdict(&tally) {
                    return passed;
                }
            }
        };
        assert!((0..500).filter(|_| passes(0.5)).count() < 40);
        assert!((0..500).filter(|_| passes(0.5715)).count() > 460);
    }
}
