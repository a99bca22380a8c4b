//! Advice during a game: a recommended move in three steps, and warnings of the opponent's threats.

use std::time::Duration;

use super::facts::winning_points;
use super::lines::with_default_time;
use super::{Horizon, Reason, Why, describe, explain, family};
use crate::ai::threat::Threat;
use crate::ai::{Level, Limits, Stop, Thinker};
use crate::engine::{Game, Placement, Point};

/// The search time for a hint when the caller sets no limit.
pub(super) const HINT_TIME: Duration = Duration::from_millis(500);
/// The number of legal moves that a hint's area should hold, so that it leaves a choice.
const CHOICES_IN_AN_AREA: usize = 4;

/// How much of a hint has been shown. Each request shows the next step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HintStep {
    /// What to look for, without a point.
    Idea,
    /// The part of the board that holds the move.
    Area,
    /// The move itself.
    Move,
}

impl HintStep {
    /// Returns the step to show when `shown` is the last step shown, if any.
    pub fn after(shown: Option<HintStep>) -> HintStep {
        match shown {
            None => HintStep::Idea,
            Some(HintStep::Idea) => HintStep::Area,
            Some(HintStep::Area | HintStep::Move) => HintStep::Move,
        }
    }
}

/// A recommended move, with what each step of the hint shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    /// What the move does on the board, which the first step turns into something to look for.
    pub idea: Reason,
    pub area: Area,
    pub point: Point,
    /// Why the move is good.
    pub reason: Reason,
}

impl Hint {
    /// Makes the hint for a move that is known to be right. In a defence, the idea of a quiet move
    /// is to get in the way of the opponent's attack.
    pub fn for_move(game: &Game, point: Point, is_defence: bool) -> Hint {
        let reason = describe(game, point);
        let why = match reason.why {
            why if why.blocks_a_threat() => why,
            Why::Gravity(_) => reason.why,
            Why::Makes(threat) | Why::Denies(threat) if threat.is_forcing() => reason.why,
            _ if is_defence => Why::BlocksFours,
            why => why,
        };
        Hint { idea: Reason { why, ..reason }, area: Area::around(game, point), point, reason }
    }
}

/// A rectangle of the board, from its bottom left point to its top right point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub from: Point,
    pub to: Point,
}

impl Area {
    /// Returns an area that holds `point` and a few other moves. The point's place in the area
    /// varies, so that the area does not give it away.
    fn around(game: &Game, point: Point) -> Area {
        let rules = game.rules();
        let side = |length: usize| (length / 3 + 1).clamp(2, 4).min(length);
        let (width, height) = match rules.placement() {
            Placement::Free => (side(rules.width()), side(rules.height())),
            Placement::Gravity => (side(rules.width()), rules.height()),
        };
        let starts = |at: usize, length: usize, limit: usize| {
            (at + 1).saturating_sub(length)..=at.min(limit - length)
        };
        let mut areas = Vec::new();
        for column in starts(point.column(), width, rules.width()) {
            areas.extend(starts(point.row(), height, rules.height()).map(|row| Area {
                from: Point::clamped(column, row),
                to: Point::clamped(column + width - 1, row + height - 1),
            }));
        }
        let turns = (game.occupied().count() + point.column()) % areas.len();
        areas.rotate_left(turns);
        let choices = |area: &Area| area.free_points(game).count().min(CHOICES_IN_AN_AREA);
        areas.into_iter().max_by_key(choices).unwrap_or(Area { from: point, to: point })
    }

    fn contains(self, point: Point) -> bool {
        (self.from.column()..=self.to.column()).contains(&point.column())
            && (self.from.row()..=self.to.row()).contains(&point.row())
    }

    /// Returns the points in the area where a stone could land, including any that are forbidden.
    pub fn free_points(self, game: &Game) -> impl Iterator<Item = Point> {
        let points = game.legal_moves().chain(game.forbidden().map(|(point, _)| point));
        points.filter(move |&point| self.contains(point))
    }
}

/// Returns the move that the master level would play, explained within the player's `horizon`.
/// Returns `None` if the game is over.
pub fn hint(
    thinker: &mut Thinker,
    game: &Game,
    horizon: Horizon,
    limits: &Limits,
    stop: &Stop,
) -> Option<Hint> {
    let line = thinker.choose(game, Level::Master, &with_default_time(limits, HINT_TIME), stop)?;
    let (hint, reason) = (Hint::for_move(game, line.point, false), explain(game, &line));
    // A win beyond the horizon teaches less than the threat that the move blocks.
    let reason = match (reason.within(horizon), hint.idea.why) {
        (plainer, idea) if idea.blocks_a_threat() && plainer != reason => hint.idea,
        (within, _) => within,
    };
    Some(Hint { reason, ..hint })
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
