//! A person's latest results against the levels on one kind of board, and the level that they call for.

use serde::{Deserialize, Serialize};

use super::Level;
use super::dispatch::family_of;
use crate::engine::Rules;

const KEPT: usize = 20;
/// So many wins or losses in a row against one level call for another.
pub const RUN: usize = 3;
/// Before any game a person is taken to be at this level, give or take so many. As nobody is
/// far below the ladder, that makes the first opponent level 5.
const FIRST_GUESS: (f32, f32) = (0.0, 7.0);
/// The logarithm of the odds against the level below: about 73%.
const A_STEP: f32 = 1.0;
/// Each game counts this much of the next, since people improve.
const FADING: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameResult {
    Won,
    Tied,
    Lost,
}

/// The latest last.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RecentResults(pub Vec<(Level, GameResult)>);

impl RecentResults {
    /// The name of the boards that share a form. Large boards play alike, as do the rules but gravity.
    pub fn kind(rules: Rules) -> String {
        family_of(rules).board_class(rules)
    }

    pub fn add(&mut self, level: Level, fate: GameResult) {
        self.0.push((level, fate));
        self.0.drain(..self.0.len().saturating_sub(KEPT));
    }

    /// The level that the person should beat half the time: the mean of all that they might be,
    /// each weighted by how well it explains their results. A draw is no win, or a good player of
    /// tic-tac-toe would be led to where every game is drawn.
    pub fn suited(&self, rules: Rules) -> Level {
        let weight = |guess: f32| {
            let evidence = self.0.iter().fold(0.0, |earlier: f32, &(level, fate)| {
                let lead = (guess - level.place(rules)) * A_STEP;
                let against = if fate == GameResult::Won { -lead } else { lead };
                earlier * FADING - against.exp().ln_1p()
            });
            f64::from(evidence - ((guess - FIRST_GUESS.0) / FIRST_GUESS.1).powi(2) / 2.0).exp()
        };
        // Past both ends, so that the ends themselves can be reached.
        let guesses = (-1..=48).map(|halves| halves as f32 / 2.0);
        let (sum, total) = guesses.fold((0.0, 0.0), |(sum, total), guess| {
            (sum + weight(guess) * f64::from(guess), total + weight(guess))
        });
        Level::numbered((sum / total).round() as u8)
    }

    /// How the latest games ended, and the level to try, if they were a run against one level.
    pub fn suggestion(&self, rules: Rules) -> Option<(GameResult, Level)> {
        let run = self.0.last_chunk::<RUN>()?;
        let (level, fate) = Some(run[0]).filter(|first| run.iter().all(|it| it == first))?;
        let step = match fate {
            GameResult::Won => 1,
            GameResult::Tied => return None,
            GameResult::Lost => -1,
        };
        let next = level.next(step, rules)?;
        // A name, such as that of the first opponent, says little, and may be far too strong.
        if fate == GameResult::Lost && level.name().is_some() {
            let suited = self.suited(rules);
            return Some((
                fate,
                if suited.place(rules) < next.place(rules) { suited } else { next },
            ));
        }
        Some((fate, next))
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
                let mut form = RecentResults::default();
                for game in 0..25 {
                    let (level, side) = (form.suited(gomoku()), Side::BOTH[game as usize % 2]);
                    let mut levels = [level; 2];
                    levels[side.index()] = Level::Numbered(own);
                    let has_won = winner(gomoku(), levels, 100 * person + game) == Some(side);
                    form.add(level, if has_won { GameResult::Won } else { GameResult::Lost });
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
        for (fate, end) in [(GameResult::Won, 20), (GameResult::Lost, 1), (GameResult::Tied, 1)] {
            let mut form = RecentResults::default();
            (0..10).for_each(|_| form.add(form.suited(gomoku()), fate));
            assert_eq!(form.suited(gomoku()), Level::numbered(end));
        }
    }

    #[test]
    fn only_a_run_against_one_level_calls_for_the_next() {
        use GameResult::*;
        let after = |games: &[(u8, GameResult)]| {
            let form = RecentResults(
                games.iter().map(|&(at, fate)| (Level::numbered(at), fate)).collect(),
            );
            form.suggestion(gomoku()).map(|(_, level)| level.to_string())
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
    fn losing_to_the_first_opponent_leads_to_a_gentle_level() {
        let form = RecentResults(vec![("medium".parse().unwrap(), GameResult::Lost); RUN]);
        assert_eq!(form.suggestion(Rules::default()), Some((GameResult::Lost, Level::Numbered(3))));
    }
}
