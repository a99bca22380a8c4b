//! A person's latest results against the computer on one class of boards, and the level that suits
//! those results.

use serde::{Deserialize, Serialize};

use super::Level;
use super::dispatch::family_of;
use crate::engine::Rules;

/// The number of latest results that are remembered.
const MAX_RESULTS: usize = 20;
/// The number of wins or losses in a row against one level after which another level is suggested.
pub const STREAK: usize = 3;
/// The mean and the standard deviation of the normal prior on a person's level. The prior is cut
/// off just below the ladder.
const PRIOR: (f32, f32) = (0.0, 7.0);
/// How many levels above the best one that the person has beaten their next opponent may be.
const MAX_RISE: f32 = 2.0;
/// The logarithm of the odds that a level beats the level below it, which it does about 73% of the
/// time.
const LOG_ODDS_PER_LEVEL: f32 = 1.0;
/// A person who has not beaten a level this low is known to be a beginner.
const WEAK_LEVEL: f32 = 5.0;
/// The weight of each game relative to the next game. Old games count less, since people improve.
const DECAY: f32 = 0.9;

/// How a game ended for the person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameResult {
    Won,
    Tied,
    Lost,
}

/// The opponent and the result of each recent game, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RecentResults(pub Vec<(Level, GameResult)>);

impl RecentResults {
    /// Returns the stored name of the class of boards that share one list of results with `rules`.
    pub fn board_class(rules: Rules) -> String {
        family_of(rules).board_class(rules)
    }

    /// Records a game against `level`, and forgets the oldest game if the list is full.
    pub fn add(&mut self, level: Level, result: GameResult) {
        self.0.push((level, result));
        self.0.drain(..self.0.len().saturating_sub(MAX_RESULTS));
    }

    /// Returns the level that the person should beat half the time, which is the posterior mean of
    /// the person's level.
    ///
    /// A draw counts as a loss. Otherwise a good tic-tac-toe player would be led up to the levels
    /// at which every game is drawn.
    ///
    /// The level stays within [`MAX_RISE`] of the best one beaten, and is 1 until the first win. A
    /// child therefore starts at the bottom, and one lucky win does not bring a hard opponent.
    pub fn suitable_level(&self, rules: Rules) -> Level {
        let weight = |guess: f32| {
            let evidence = self.0.iter().fold(0.0, |earlier: f32, &(level, result)| {
                let lead = (guess - level.place(rules)) * LOG_ODDS_PER_LEVEL;
                let against = if result == GameResult::Won { -lead } else { lead };
                earlier * DECAY - against.exp().ln_1p()
            });
            f64::from(evidence - ((guess - PRIOR.0) / PRIOR.1).powi(2) / 2.0).exp()
        };
        // The guesses run past both ends of the ladder, so that the mean can reach the ends.
        let guesses = (-1..=48).map(|halves| halves as f32 / 2.0);
        let (sum, total) = guesses.fold((0.0, 0.0), |(sum, total), guess| {
            (sum + weight(guess) * f64::from(guess), total + weight(guess))
        });
        let wins = self.0.iter().filter(|(_, result)| *result == GameResult::Won);
        let ceiling = wins.map(|(level, _)| level.place(rules) + MAX_RISE).fold(1.0, f32::max);
        Level::numbered((sum / total).round().min(ceiling.into()) as u8)
    }

    /// Returns the number of the person's level, if their results bound it from both sides. Wins
    /// alone do not, and nor do losses to strong levels alone.
    pub fn known_level(&self, rules: Rules) -> Option<u8> {
        let wins = self.0.iter().filter(|(_, result)| *result == GameResult::Won).count();
        let has_met_weak_level = self.0.iter().any(|(level, _)| level.place(rules) <= WEAK_LEVEL);
        let is_bounded = wins < self.0.len() && (wins > 0 || has_met_weak_level);
        (self.0.len() >= STREAK && is_bounded).then(|| self.suitable_level(rules).number(rules))
    }

    /// After a streak of wins or of losses against one level, returns the streak's result and the
    /// level to try next. Returns `None` without a streak, or if the ladder has no next level.
    pub fn suggestion(&self, rules: Rules) -> Option<(GameResult, Level)> {
        let run = self.0.last_chunk::<STREAK>()?;
        let (level, result) = Some(run[0]).filter(|first| run.iter().all(|it| it == first))?;
        let step = match result {
            GameResult::Won => 1,
            GameResult::Tied => return None,
            GameResult::Lost => -1,
        };
        let next = level.next(step, rules)?;
        // A named level may be far too strong, so the suggestion may
        // drop by more than one step.
        if result == GameResult::Lost && level.name().is_some() {
            let suited = self.suitable_level(rules);
            return Some((
                result,
                if suited.place(rules) < next.place(rules) { suited } else { next },
            ));
        }
        Some((result, next))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::testing::winner;
    use crate::engine::testing::rules;
    use crate::engine::{Rule, Side};

    fn gomoku() -> Rules {
        rules(15, 15, 5, Rule::Freestyle)
    }

    #[test]
    fn auto_settles_within_ten_games_where_a_level_in_the_persons_place_wins_about_half() {
        for own in [2, 5, 8, 11] {
            let (mut wins, mut games, mut misses) = (0, 0, Vec::new());
            for person in 0..10 {
                let mut results = RecentResults::default();
                for game in 0..25 {
                    let (level, side) =
                        (results.suitable_level(gomoku()), Side::BOTH[game as usize % 2]);
                    let mut levels = [level; 2];
                    levels[side.index()] = Level::Numbered(own);
                    let has_won = winner(gomoku(), levels, 100 * person + game) == Some(side);
                    results.add(level, if has_won { GameResult::Won } else { GameResult::Lost });
                    if game == 10 {
                        misses.push((level.place(gomoku()) - f32::from(own)).abs());
                    }
                    if game >= 10 {
                        (wins, games) = (wins + u32::from(has_won), games + 1);
                    }
                }
            }
            println!("level {own}: won {wins} of {games}, off by {misses:?} after ten games");
            assert!((40..=60).contains(&(100 * wins / games)), "{own}: {wins} of {games}");
            assert!(misses.iter().sum::<f32>() <= 1.5 * misses.len() as f32, "{own}: {misses:?}");
        }
    }

    #[test]
    fn ten_wins_or_losses_reach_the_ends_of_the_ladder_and_a_draw_is_no_win() {
        for (result, end) in [(GameResult::Won, 20), (GameResult::Lost, 1), (GameResult::Tied, 1)] {
            let mut results = RecentResults::default();
            (0..10).for_each(|_| results.add(results.suitable_level(gomoku()), result));
            assert_eq!(results.suitable_level(gomoku()), Level::numbered(end));
        }
    }

    #[test]
    fn only_a_run_against_one_level_calls_for_the_next() {
        use GameResult::*;
        let after = |games: &[(u8, GameResult)]| {
            let results = RecentResults(
                games.iter().map(|&(at, result)| (Level::numbered(at), result)).collect(),
            );
            results.suggestion(gomoku()).map(|(_, level)| level.to_string())
        };
        assert_eq!(after(&[(7, Lost), (7, Won), (7, Won), (7, Won)]).unwrap(), "8");
        assert_eq!(after(&[(7, Lost); 3]).unwrap(), "6");
        assert_eq!(after(&[(15, Lost); 3]).unwrap(), "14");
        assert_eq!(after(&[(19, Won); 3]).unwrap(), "master");
        for games in
            [[(7, Tied); 3], [(1, Lost); 3], [(20, Won); 3], [(6, Won), (7, Won), (7, Won)]]
        {
            assert_eq!(after(&games), None);
        }
        assert_eq!(after(&[(7, Won); 2]), None);
    }

    #[test]
    fn losing_to_a_named_level_leads_to_a_gentle_level() {
        let results = RecentResults(vec![("medium".parse().unwrap(), GameResult::Lost); STREAK]);
        assert_eq!(
            results.suggestion(Rules::default()),
            Some((GameResult::Lost, Level::Numbered(1)))
        );
    }

    #[test]
    fn auto_starts_at_the_bottom_and_rises_two_levels_a_win() {
        let (mut results, mut met) = (RecentResults::default(), Vec::new());
        for _ in 0..4 {
            met.push(results.suitable_level(Rules::default()));
            results.add(met[met.len() - 1], GameResult::Won);
        }
        assert_eq!(met, [1, 3, 5, 7].map(Level::numbered));
    }
}
