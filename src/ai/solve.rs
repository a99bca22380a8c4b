//! The entry point for solving a position exactly.

use super::dispatch::family_of;
use super::{Limits, Solution, Stop, Value};
use crate::engine::Game;

/// Finds the exact value of a game, if a proof fits in the limits. `progress` receives the number
/// of positions visited, about once a second.
///
/// ```
/// use inarow::ai::{Limits, Stop, Value, solve};
/// use inarow::engine::{Game, Rules};
///
/// let game = Game::new(Rules::default());
/// let solution = solve(&game, &Limits::default(), &Stop::default(), &mut |_| ());
/// assert_eq!(solution.value, Some(Value::Draw));
/// ```
///
/// Under gravity it can also find a perfect game:
///
/// ```
/// use inarow::ai::{Limits, Stop, Value, solve};
/// use inarow::engine::{Game, Rule, Rules, Side};
///
/// let game = Game::new(Rules::new(4, 4, 3, Rule::Gravity)?);
/// let mut limits = Limits::default();
/// limits.find_shortest = true;
/// let solution = solve(&game, &limits, &Stop::default(), &mut |_| ());
/// assert_eq!(solution.value, Some(Value::Win(Side::X)));
/// assert_eq!(solution.plies, Some(solution.line().len() as u32));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(game: &Game, limits: &Limits, stop: &Stop, progress: &mut dyn FnMut(u64)) -> Solution {
    if game.to_move().is_some() {
        return family_of(game.rules()).solve(game, limits, stop, progress);
    }
    let winner = game.outcome().winner();
    Solution {
        value: Some(winner.map_or(Value::Draw, Value::Win)),
        plies: winner.filter(|_| limits.find_shortest).map(|_| 0),
        ..Solution::default()
    }
}
