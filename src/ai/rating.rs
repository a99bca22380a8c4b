//! A person's playing rating, from their results against the levels of the ladder.

use serde::{Deserialize, Serialize};

use super::Level;
use super::recent_results::GameResult;
use crate::engine::{Rule, Rules};

/// The rating of level 1, and of a person who has not played yet.
const FIRST_RATING: f32 = 400.0;
/// No rating falls below this one, and none rises above Master's.
const MIN_RATING: f32 = 100.0;
/// Glicko's rating deviation before the first game. It is large, so the first games count most.
const FIRST_DEVIATION: f32 = 400.0;
/// The deviation stays at least this large, so that the rating follows a person who improves.
const MIN_DEVIATION: f32 = 80.0;
/// The natural logarithm of the odds that one point of rating is worth.
const LOG_ODDS_PER_POINT: f32 = std::f32::consts::LN_10 / 400.0;

// Each level's lead in Elo over the level below, from level 2. `docs/performance.md` has the
// matches that these come from.
const TIC_TAC_TOE_STEPS: [u16; 19] =
    [56, 56, 70, 39, 43, 41, 31, 30, 19, 8, 1, 0, 0, 0, 0, 0, 0, 0, 0];
const FOUR_IN_A_ROW_STEPS: [u16; 19] =
    [92, 100, 147, 100, 115, 115, 131, 108, 115, 78, 115, 173, 115, 131, 100, 131, 42, 92, 85];
const FIVE_IN_A_ROW_STEPS: [u16; 19] =
    [147, 164, 200, 164, 147, 191, 252, 191, 210, 263, 123, 275, 252, 252, 241, 230, 200, 210, 200];
const CARO_STEPS: [u16; 19] =
    [164, 135, 182, 147, 156, 173, 246, 160, 162, 215, 78, 171, 171, 198, 164, 139, 76, 127, 141];

/// A game in which a person has a rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RatedGame {
    TicTacToe,
    FourInARow,
    Gomoku,
    Renju,
    Caro,
    Omok,
}

impl RatedGame {
    pub const ALL: [RatedGame; 6] = [
        RatedGame::TicTacToe,
        RatedGame::FourInARow,
        RatedGame::Gomoku,
        RatedGame::Renju,
        RatedGame::Caro,
        RatedGame::Omok,
    ];

    /// Returns the game that is played under `rules`, or `None` on a board where the strengths of
    /// the levels have not been measured.
    pub fn of(rules: Rules) -> Option<RatedGame> {
        let is_five_on_a_large_board = rules.win() == 5 && rules.width().min(rules.height()) >= 13;
        match rules.rule() {
            _ if rules == Rules::default() => Some(RatedGame::TicTacToe),
            Rule::Gravity => (rules == Rules::FOUR_IN_A_ROW).then_some(RatedGame::FourInARow),
            Rule::Freestyle | Rule::Exact => is_five_on_a_large_board.then_some(RatedGame::Gomoku),
            Rule::Renju => is_five_on_a_large_board.then_some(RatedGame::Renju),
            Rule::Caro | Rule::CaroLong => is_five_on_a_large_board.then_some(RatedGame::Caro),
            Rule::Omok => is_five_on_a_large_board.then_some(RatedGame::Omok),
        }
    }

    /// Returns the board, though not always the rule, on which the levels' ratings were measured.
    pub fn rules(self) -> Rules {
        match self {
            RatedGame::TicTacToe => Rules::default(),
            RatedGame::FourInARow => Rules::FOUR_IN_A_ROW,
            RatedGame::Gomoku | RatedGame::Renju | RatedGame::Caro | RatedGame::Omok => {
                Rules::GOMOKU
            }
        }
    }

    /// Returns the rating of a level in this game. A named level lies between two numbered ones.
    pub fn rating_of(self, level: Level) -> f32 {
        let steps = match self {
            RatedGame::TicTacToe => TIC_TAC_TOE_STEPS,
            RatedGame::FourInARow => FOUR_IN_A_ROW_STEPS,
            RatedGame::Gomoku | RatedGame::Renju | RatedGame::Omok => FIVE_IN_A_ROW_STEPS,
            RatedGame::Caro => CARO_STEPS,
        };
        let climbed = level.place(self.rules()) - 1.0;
        let gains = steps.iter().enumerate().map(|(below, &step)| {
            let lowest = if below == 0 { -1.0 } else { 0.0 };
            f32::from(step) * (climbed - below as f32).clamp(lowest, 1.0)
        });
        FIRST_RATING + gains.sum::<f32>()
    }
}

/// A person's rating in one game, with its history.
#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    pub game: RatedGame,
    /// The rating before the first game, and then after each game.
    pub history: Vec<u32>,
    /// The strongest level that the person has beaten.
    pub best_beaten: Option<Level>,
}

impl Rating {
    /// Calculates the rating by the Glicko system from `results`, which are sorted oldest first.
    pub fn of(game: RatedGame, results: &[(Level, GameResult)]) -> Rating {
        let (mut rating, mut variance) = (FIRST_RATING, FIRST_DEVIATION.powi(2));
        let mut history = vec![rating as u32];
        // Random is too far below the ladder to have a measured rating.
        let results = results.iter().filter(|(level, _)| *level != Level::Random);
        for &(level, result) in results.clone() {
            let score = match result {
                GameResult::Won => 1.0,
                GameResult::Tied => 0.5,
                GameResult::Lost => 0.0,
            };
            let expected = super::logistic((rating - game.rating_of(level)) * LOG_ODDS_PER_POINT);
            let information = LOG_ODDS_PER_POINT.powi(2) * expected * (1.0 - expected);
            variance = (variance.recip() + information).recip().max(MIN_DEVIATION.powi(2));
            rating += LOG_ODDS_PER_POINT * variance * (score - expected);
            rating = rating.clamp(MIN_RATING, game.rating_of(Level::Master));
            history.push(rating.round() as u32);
        }
        let beaten = results.filter(|(_, result)| *result == GameResult::Won).map(|it| it.0);
        let place = |level: &Level| level.place(game.rules());
        let best_beaten = beaten.max_by(|a, b| place(a).total_cmp(&place(b)));
        Rating { game, history, best_beaten }
    }

    pub fn now(&self) -> u32 {
        self.history[self.games()]
    }

    /// Returns the number of rated games.
    pub fn games(&self) -> usize {
        self.history.len() - 1
    }

    /// Returns how much the latest game changed the rating.
    pub fn last_change(&self) -> i32 {
        self.now() as i32 - self.history[self.games().saturating_sub(1)] as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::testing::winner;
    use crate::engine::Side;

    #[test]
    fn a_win_never_lowers_the_rating_and_a_loss_never_raises_it() {
        let mut results = Vec::new();
        for (index, level) in Level::all().filter(|&it| it != Level::Random).enumerate() {
            let has_won = index % 3 != 0;
            results.push((level, if has_won { GameResult::Won } else { GameResult::Lost }));
            let change = Rating::of(RatedGame::Gomoku, &results).last_change();
            assert!(if has_won { change >= 0 } else { change <= 0 }, "{level}: {change}");
        }
        let rating = Rating::of(RatedGame::Gomoku, &results[..7]);
        assert_eq!((rating.games(), rating.best_beaten), (7, Some(Level::numbered(6))));
    }

    #[test]
    fn a_level_in_the_persons_place_earns_about_its_own_rating() {
        for (game, own) in
            [(RatedGame::Gomoku, 3), (RatedGame::Gomoku, 8), (RatedGame::FourInARow, 6)]
        {
            let result = |seed: u64| {
                let (level, side) = (own + seed as u8 % 3 - 1, Side::BOTH[seed as usize % 2]);
                let mut levels = [Level::numbered(level); 2];
                levels[side.index()] = Level::numbered(own);
                let result = match winner(game.rules(), levels, seed) {
                    Some(winner) if winner == side => GameResult::Won,
                    Some(_) => GameResult::Lost,
                    None => GameResult::Tied,
                };
                (Level::numbered(level), result)
            };
            let rating = Rating::of(game, &Vec::from_iter((0..90).map(result))).now();
            let error = rating as f32 - game.rating_of(Level::numbered(own));
            assert!(error.abs() < 150.0, "{game:?} at level {own}: {rating}");
        }
    }
}
