//! Fits Elo ratings to all the games of a match at once, by maximum likelihood.
//!
//! The model is Bradley and Terry's, with a draw as half a win. The errors come from the sandwich
//! estimator, which uses the observed variance of the results and so allows for draws and for
//! games that share an opening.

use std::f64::consts::LN_10;

/// The Elo points that multiply the odds of winning by e.
const ELO_SCALE: f64 = 400.0 / LN_10;
/// The half-width of a 95% confidence interval, in standard errors.
const CONFIDENCE: f64 = 1.96;
/// The most that one step of Newton's method may change a strength. A step this short always raises
/// the likelihood.
const MAX_STEP: f64 = 0.5;
/// The fit ends once a step is shorter than this.
const TOLERANCE: f64 = 1e-10;
const MAX_STEPS: usize = 2_000;

type Matrix = Vec<Vec<f64>>;

/// The totals of the games between two players.
#[derive(Clone, Copy, Debug)]
pub struct PairScore {
    pub players: [usize; 2],
    /// The number of games, which is above 0.
    pub games: f64,
    /// The first player's points.
    pub points: f64,
    /// The variance of `points`.
    pub variance: f64,
}

impl PairScore {
    /// Returns the first player's expected score in one game. A strength is in natural log odds.
    fn expected(&self, strengths: &[f64]) -> f64 {
        let [first, second] = self.players.map(|player| strengths[player]);
        1.0 / (1.0 + (second - first).exp())
    }
}

/// A player's Elo above the mean of the rated players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub elo: f64,
    /// The half-width of the 95% confidence interval.
    pub error: f64,
}

impl Rating {
    /// Returns the Elo above the mean of the other players, and its error. `rated` counts this
    /// player too.
    pub fn lead(self, rated: usize) -> (f64, f64) {
        let factor = rated as f64 / (rated - 1) as f64;
        (factor * self.elo, factor * self.error)
    }
}

/// Returns a rating for each of `players`. Only players whom games link to the first of `scores`
/// can be compared, so the others get `None`.
pub fn fit(players: usize, scores: &[PairScore]) -> Vec<Option<Rating>> {
    let Some(first) = scores.first() else { return vec![None; players] };
    let met = scores.iter().flat_map(|&PairScore { players: [a, b], .. }| [[a, b], [b, a]]);
    let linked = reachable(first.players[0], &Vec::from_iter(met));
    let index = |player: usize| linked.iter().position(|&it| it == player);
    let renumbered = |score: &PairScore| {
        Some(PairScore { players: [index(score.players[0])?, index(score.players[1])?], ..*score })
    };
    let ratings = fit_linked(linked.len(), &Vec::from_iter(scores.iter().filter_map(renumbered)));
    (0..players).map(|player| Some(ratings[index(player)?])).collect()
}

/// Rates players who are all linked by games.
fn fit_linked(players: usize, scores: &[PairScore]) -> Vec<Rating> {
    let strengths = if has_maximum(players, scores) {
        most_likely(players, scores)
    } else {
        most_likely(players, &with_a_draw_each(scores))
    };
    let rating = |(strength, influence): (&f64, Vec<f64>)| {
        let share = |&PairScore { players: [a, b], variance, .. }: &PairScore| {
            variance * (influence[a] - influence[b]).powi(2)
        };
        let variance: f64 = scores.iter().map(share).sum();
        Rating { elo: ELO_SCALE * strength, error: ELO_SCALE * CONFIDENCE * variance.sqrt() }
    };
    strengths.iter().zip(inverse(information(scores, &strengths))).map(rating).collect()
}

/// Returns whether finite ratings maximise the likelihood. They do unless some group of players has
/// won every game against the rest.
fn has_maximum(players: usize, scores: &[PairScore]) -> bool {
    let scored_against =
        scores.iter().flat_map(|&PairScore { players: [a, b], games, points, .. }| {
            [(points > 0.0).then_some([a, b]), (points < games).then_some([b, a])]
        });
    let forward = Vec::from_iter(scored_against.flatten());
    let backward = Vec::from_iter(forward.iter().map(|&[a, b]| [b, a]));
    [forward, backward].iter().all(|links| reachable(0, links).len() == players)
}

/// Gives each player one more drawn game, shared among its opponents. Every pairing of a round
/// robin gets the same share, so the ratings keep the order of the scores.
fn with_a_draw_each(scores: &[PairScore]) -> Vec<PairScore> {
    let opponents = |player| scores.iter().filter(|it| it.players.contains(&player)).count();
    let with_share = |score: &PairScore| {
        let share = 1.0 / opponents(score.players[0]).min(opponents(score.players[1])) as f64;
        PairScore { games: score.games + share, points: score.points + share / 2.0, ..*score }
    };
    scores.iter().map(with_share).collect()
}

/// Returns `start` and every player to whom a chain of `links` leads from it.
fn reachable(start: usize, links: &[[usize; 2]]) -> Vec<usize> {
    let mut found = vec![start];
    while let Some(&[_, next]) = links.iter().find(|[a, b]| found.contains(a) && !found.contains(b))
    {
        found.push(next);
    }
    found
}

/// Returns the strengths with a mean of 0 that maximise the likelihood, by Newton's method.
fn most_likely(players: usize, scores: &[PairScore]) -> Vec<f64> {
    let mut strengths = vec![0.0; players];
    for _ in 0..MAX_STEPS {
        let mut gradient = vec![0.0; players];
        for score in scores {
            let surplus = score.points - score.games * score.expected(&strengths);
            gradient[score.players[0]] += surplus;
            gradient[score.players[1]] -= surplus;
        }
        let times_gradient = |row: Vec<f64>| row.iter().zip(&gradient).map(|(a, b)| a * b).sum();
        let step: Vec<f64> =
            inverse(information(scores, &strengths)).into_iter().map(times_gradient).collect();
        let length = step.iter().fold(0.0, |longest: f64, it| longest.max(it.abs()));
        if length < TOLERANCE {
            break;
        }
        let scale = (MAX_STEP / length).min(1.0);
        strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += scale * step);
    }
    strengths
}

/// Returns the Fisher information, with 1 added to each entry. The games fix only differences of
/// strength; the addition fixes the mean too, so that the matrix has an inverse.
fn information(scores: &[PairScore], strengths: &[f64]) -> Matrix {
    let mut matrix = vec![vec![1.0; strengths.len()]; strengths.len()];
    for score in scores {
        let (expected, [a, b]) = (score.expected(strengths), score.players);
        let weight = score.games * expected * (1.0 - expected);
        for (row, column) in [(a, b), (b, a)] {
            matrix[row][row] += weight;
            matrix[row][column] -= weight;
        }
    }
    matrix
}

/// Inverts a positive definite matrix by Gauss-Jordan elimination, which then needs no pivoting.
fn inverse(mut matrix: Matrix) -> Matrix {
    for index in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[index]);
        let pivot = std::mem::replace(&mut pivot_row[index], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[index] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Returns the totals of games without draws, whose results are independent.
    fn score(players: [usize; 2], wins: u32, losses: u32) -> PairScore {
        let (games, points) = (f64::from(wins + losses), f64::from(wins));
        PairScore { players, games, points, variance: (points * (1.0 - points / games)).max(0.25) }
    }

    fn rounded(players: usize, scores: &[PairScore]) -> Vec<Option<(f64, f64)>> {
        let round = |it: Rating| (it.elo.round(), it.error.round());
        fit(players, scores).into_iter().map(|it| it.map(round)).collect()
    }

    #[test]
    fn odds_of_three_and_nine_to_one_are_191_and_382_elo() {
        let scores = [score([0, 1], 75, 25), score([2, 0], 10, 90), score([1, 2], 75, 25)];
        let elos = rounded(3, &scores).into_iter().map(|it| it.unwrap().0);
        assert_eq!(Vec::from_iter(elos), [191.0, 0.0, -191.0]);
    }

    /// With n players and g even games a pair, a strength has the variance 4 (n - 1) / (g n n).
    #[test]
    fn an_even_round_robin_has_the_error_of_the_closed_formula() {
        let pairs = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
        assert_eq!(rounded(4, &pairs.map(|it| score(it, 50, 50))), [Some((0.0, 29.0)); 4]);
    }

    #[test]
    fn a_sweep_counts_one_more_draw_and_players_without_a_link_are_unrated() {
        let ratings = fit(5, &[score([3, 1], 4, 0), score([0, 2], 1, 1)]);
        assert_eq!(ratings[3].unwrap().lead(2).0.round(), 382.0);
        assert_eq!([ratings[0], ratings[2], ratings[4]], [None; 3]);
        assert_eq!(fit(2, &[]), [None; 2]);
    }

    #[test]
    fn a_long_chain_of_sweeps_is_finite_and_in_order() {
        let pairs = (0..20).flat_map(|a| (a + 1..20).map(move |b| score([a, b], 100_000, 0)));
        let ratings = Vec::from_iter(fit(20, &Vec::from_iter(pairs)).into_iter().flatten());
        assert!(ratings.iter().all(|it| it.elo.is_finite() && it.error.is_finite()));
        assert!(ratings.len() == 20 && ratings.is_sorted_by(|a, b| a.elo > b.elo + 1000.0));
    }

    proptest! {
        #[test]
        fn the_ratings_of_a_round_robin_follow_the_points(wins in [const { 0..3u32 }; 6]) {
            let pairs = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]].into_iter().zip(wins);
            let (mut scores, mut points) = (Vec::new(), [0; 4]);
            for ([a, b], wins) in pairs {
                scores.push(score([a, b], wins, 2 - wins));
                (points[a], points[b]) = (points[a] + wins, points[b] + 2 - wins);
            }
            let elos = Vec::from_iter(fit(4, &scores).into_iter().map(|it| it.unwrap().elo));
            prop_assert!(elos.iter().sum::<f64>().abs() < 1e-6);
            for (a, b) in (0..4).flat_map(|a| (0..4).map(move |b| (a, b))) {
                prop_assert_eq!(points[a] > points[b], elos[a] > elos[b] + 1e-6);
            }
        }
    }
}
