//! Tests whether a kind of slip has really become rarer or commoner.

use super::digest::{PLAIN_CAUSES, Tally};
use super::game::PastGame;
use crate::coach::Cause;

/// The number of standard errors by which two rates must differ. It is high because many causes are
/// tested at once, and again after every game.
const MIN_STANDARD_ERRORS: f64 = 3.0;
/// The greatest difference between the opponents' mean levels at which they count as equally
/// strong.
const MAX_LEVEL_GAP: f32 = 0.5;

/// The direction of a change that is more than noise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Rarer,
    Commoner,
}

/// How often a person made slips of one cause in their earlier games and in their latest games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trend {
    /// The slips per game, earlier and lately.
    pub per_game: [f32; 2],
    /// The slips and the chances to make them, earlier and lately.
    pub tallies: [Tally; 2],
    /// `None` if noise or a change of opponents could explain the difference.
    pub change: Option<Change>,
}

impl Trend {
    /// Compares two runs of games, the earlier first. Neither is empty.
    pub(super) fn of(cause: Cause, runs: [&[&PastGame]; 2]) -> Trend {
        let per_game = runs.map(|games| {
            games.iter().map(|game| game.slips(cause)).sum::<usize>() as f32 / games.len() as f32
        });
        let by_game = runs.map(|run| Vec::from_iter(run.iter().filter_map(|it| it.tally(cause))));
        // A stronger opponent sets harder problems, except where the problem is a plain threat.
        let is_comparable = PLAIN_CAUSES.contains(&cause)
            || matches!(runs.map(mean_level), [Some(a), Some(b)] if (a - b).abs() <= MAX_LEVEL_GAP);
        let change = match standard_errors([&by_game[0], &by_game[1]]) {
            _ if !is_comparable => None,
            rise if rise >= MIN_STANDARD_ERRORS => Some(Change::Commoner),
            rise if rise <= -MIN_STANDARD_ERRORS => Some(Change::Rarer),
            _ => None,
        };
        Trend { per_game, tallies: by_game.map(|games| total(&games)), change }
    }
}

impl Tally {
    /// Returns the share of the chances that ended in a slip, which is not a number if there were
    /// no chances.
    pub fn rate(self) -> f64 {
        f64::from(self.slips) / f64::from(self.chances)
    }
}

fn total(games: &[Tally]) -> Tally {
    Tally {
        slips: games.iter().map(|it| it.slips).sum(),
        chances: games.iter().map(|it| it.chances).sum(),
    }
}

/// Returns the opponents' mean level, or `None` if any opponent was not a level.
fn mean_level(games: &[&PastGame]) -> Option<f32> {
    let places = games.iter().map(|game| Some(game.level?.place(game.rules)));
    Some(places.sum::<Option<f32>>()? / games.len() as f32)
}

/// Returns by how many standard errors the rate of slips rose from the first run to the second. The
/// result is not a number if a run has no chances, or neither has any variation.
///
/// The slips of one game are not independent. The variance is therefore the greater of the binomial
/// one and the one seen from game to game.
fn standard_errors(runs: [&[Tally]; 2]) -> f64 {
    let totals = runs.map(total);
    let pooled = total(&totals).rate();
    let binomial: f64 =
        totals.iter().map(|it| pooled * (1.0 - pooled) / f64::from(it.chances)).sum();
    let between_games = runs.iter().zip(totals).map(|(games, all)| {
        let excess = |game: &Tally| f64::from(game.slips) - all.rate() * f64::from(game.chances);
        games.iter().map(|game| (excess(game) / f64::from(all.chances)).powi(2)).sum::<f64>()
    });
    (totals[1].rate() - totals[0].rate()) / binomial.max(between_games.sum()).sqrt()
}
