//! Advice during a game: a recommended move, and warnings of the opponent's threats.

use std::time::Duration;

use super::facts::winning_points;
use super::lines::with_default_time;
use super::{Reason, explain, family};
use crate::ai::threat::Threat;
use crate::ai::{Level, Limits, Stop, Thinker};
use crate::engine::{Game, Point};

/// The search time for a hint when the caller sets no limit.
pub(super) const HINT_TIME: Duration = Duration::from_millis(500);

/// A recommended move, and the reason why the move is good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub point: Point,
    pub reason: Reason,
}

/// Returns the move that the master level would play, or `None` if the game is over.
pub fn hint(thinker: &mut Thinker, game: &Game, limits: &Limits, stop: &Stop) -> Option<Hint> {
    let line = thinker.choose(game, Level::Master, &with_default_time(limits, HINT_TIME), stop)?;
    Some(Hint { point: line.point, reason: explain(game, &line) })
}

/// A point where the opponent's next stone would decide the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Warning {
    pub point: Point,
    /// What the opponent's stone on the point would make.
    pub threat: Threat,
}

/// Returns the points where the opponent of the side to move would win at once. If there are no
/// such points, returns the points where the opponent would make a fork.
pub fn warnings(game: &Game) -> Vec<Warning> {
    let Some(opponent) = game.to_move().map(|side| side.opponent()) else { return Vec::new() };
    let wins = winning_points(game, opponent).into_iter();
    let mut threats = Vec::from_iter(wins.map(|point| (point, Threat::Win)));
    if threats.is_empty() {
        threats = family::of(game.rules()).forks(game, opponent);
    }
    threats.into_iter().map(|(point, threat)| Warning { point, threat }).collect()
}
