//! The score of a match and its statistics: the Elo difference and the sequential test.

use std::collections::HashMap;
use std::f64::consts::LN_10;
use std::ops::AddAssign;
use std::time::Duration;

use crate::app::computer::EngineFailure;
use crate::record::Record;
use crate::referee::Seat;

/// The half-width of a 95% confidence interval, in standard errors.
const CONFIDENCE: f64 = 1.96;
/// The variance of the mean of two coin flips. It is added as a prior to the pairs played, so that
/// a few equal results do not give a variance of zero.
const PRIOR_VARIANCE: f64 = 0.125;
/// The sequential test's rate of false positives, and also of false negatives.
const ERROR_RATE: f64 = 0.05;
/// After this many forfeits without a move, an engine counts as unable to play. This is fewer games
/// than the sequential test needs for a verdict, and than a default match has.
const MAX_FORFEITS_WITHOUT_A_MOVE: u32 = 10;

/// A finished game of a match.
pub struct MatchGame {
    /// The game's number in the match, counting from 0.
    pub index: usize,
    pub record: Record,
    pub opener: Seat,
    pub winner: Option<Seat>,
    /// The time that each seat used.
    pub usage: [TimeUsage; 2],
    /// Who forfeited, and why.
    pub forfeit: Option<(Seat, EngineFailure)>,
}

/// The thinking time that one entrant has used.
#[derive(Clone, Copy, Debug, Default)]
pub struct TimeUsage {
    pub moves: u32,
    pub total: Duration,
    pub longest: Duration,
}

impl TimeUsage {
    pub fn of_move(took: Duration) -> TimeUsage {
        TimeUsage { moves: 1, total: took, longest: took }
    }

    pub fn mean(&self) -> Duration {
        self.total.checked_div(self.moves).unwrap_or_default()
    }
}

impl AddAssign for TimeUsage {
    fn add_assign(&mut self, more: TimeUsage) {
        self.moves += more.moves;
        self.total += more.total;
        self.longest = self.longest.max(more.longest);
    }
}

/// The running totals of a match. Wins and losses are those of the first entrant.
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
    /// The half points of each game whose partner game has not ended yet, by the pair's index.
    unpaired: HashMap<usize, usize>,
}

impl Tally {
    /// Returns the seat and failure of an engine that `played` shows to be unable to play: it did
    /// not start, or has forfeited many games without one move. Such a game does not count.
    pub fn unplayable_engine<'a>(
        &self,
        played: &'a MatchGame,
    ) -> Option<&'a (Seat, EngineFailure)> {
        played.forfeit.as_ref().filter(|(seat, failure)| {
            let moves = self.usage[seat.index()].moves + played.usage[seat.index()].moves;
            let forfeits = self.forfeits[seat.index()] + 1;
            failure.is_at_start || (moves == 0 && forfeits >= MAX_FORFEITS_WITHOUT_A_MOVE)
        })
    }

    pub fn add(&mut self, played: &MatchGame) {
        let (count, halves) = match played.winner {
            Some(Seat::First) => (&mut self.wins, 2),
            Some(Seat::Second) => (&mut self.losses, 0),
            None => (&mut self.draws, 1),
        };
        *count += 1;
        self.openers_wins += u32::from(played.winner == Some(played.opener));
        match self.unpaired.remove(&(played.index / 2)) {
            Some(other) => self.pairs[halves + other] += 1,
            None => drop(self.unpaired.insert(played.index / 2, halves)),
        }
        self.usage.iter_mut().zip(played.usage).for_each(|(all, more)| *all += more);
        if let Some((seat, _)) = played.forfeit {
            self.forfeits[seat.index()] += 1;
        }
    }

    /// Returns whether the score can be rated. It cannot if a player forfeited and has never moved.
    pub fn is_rated(&self) -> bool {
        self.usage
            .iter()
            .zip(self.forfeits)
            .all(|(usage, forfeits)| usage.moves > 0 || forfeits == 0)
    }

    pub fn games(&self) -> u32 {
        self.wins + self.losses + self.draws
    }

    /// Returns the first entrant's share of the points, which is a half before any game.
    pub fn score(&self) -> f64 {
        let lead = f64::from(self.wins) - f64::from(self.losses);
        0.5 + lead / f64::from(2 * self.games().max(1))
    }

    /// Returns the share of the points that went to the player who moved first.
    pub fn openers_score(&self) -> f64 {
        f64::from(2 * self.openers_wins + self.draws) / f64::from(2 * self.games().max(1))
    }

    /// Returns the Elo difference and the half-width of its 95% confidence interval. Both are
    /// finite: a clean sweep is rated as if one more game had been drawn.
    pub fn elo(&self) -> (f64, f64) {
        let games = f64::from(self.games().max(1));
        let min_score = 0.5 / (games + 1.0);
        let score = self.score().clamp(min_score, 1.0 - min_score);
        let (_, _, variance) = self.pair_statistics();
        let slope = 400.0 / (LN_10 * score * (1.0 - score));
        let error = CONFIDENCE * (variance / (games / 2.0)).sqrt() * slope;
        (400.0 * (score / (1.0 - score)).log10(), error)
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
