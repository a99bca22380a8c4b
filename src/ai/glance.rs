//! Chooses a move as a person does without reading ahead, from the lines that catch the eye.
//!
//! The model follows club games. There, an open three goes unanswered about twice as often when it
//! is diagonal, and twice as often again when the last move is not part of it. And 99 moves in 100
//! are within two points of a stone.

use rand::{Rng, RngExt};

use super::free::eval::line_value;
use super::free::position::{Position, Shape, Square};
use crate::engine::grid::{DIRECTIONS, Grid};
use crate::engine::{Game, Point, Side};
use crate::sys::hashing::scatter;

/// How many times harder a line is to see if it is diagonal.
const DIAGONAL: f64 = 2.0;
/// How many times harder a line is to see if its owner's last move is not on it.
const AWAY_FROM_THE_LAST_MOVE: f64 = 2.0;
/// How many times harder a line is to see if it has a gap.
const BROKEN: f64 = 1.5;
/// The factor on the difficulty of seeing a line that is the player's own.
const OWN: f64 = 0.6;
/// The factor on the difficulty of seeing a line on a board of at most 4x4.
const ON_A_TINY_BOARD: f64 = 0.4;
/// How many times harder a fork (two threats at once) is to see than a plain three.
const FORK: f64 = 6.0;
/// How many times more tempting it is to extend one's own line than to block an equal line.
const OWN_LINE_WEIGHT: f64 = 1.3;
/// The factor on the appeal of a point that is near neither of the last two moves.
const DISTANT_POINT_WEIGHT: f64 = 0.6;

/// A player who chooses a move without a search.
#[derive(Clone, Copy)]
pub struct Glance {
    /// The chance of missing a straight, unbroken three that has just been made.
    pub miss_chance: f64,
    /// The randomness of the choice. At 0 the player takes the most appealing move; at 1 the player
    /// takes each move with a probability in proportion to its appeal.
    pub temperature: f64,
    /// Whether the player can overlook its own immediate win.
    pub may_miss_a_win: bool,
}

/// What a player who does not search must know about where stones can go.
#[derive(Clone, Copy)]
pub struct Geometry {
    /// The natural first move on an empty board.
    pub first_point: Point,
    /// The step, as (columns, rows), from a move to the point that the move makes playable. It is
    /// `None` where every free point is always playable.
    pub unlocking_step: Option<(isize, isize)>,
}

/// How pressing a move is, least pressing first. Urgency always outranks appeal.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Urgency {
    /// The move lets the opponent win on the point that it unlocks: under gravity, the point above.
    Undercuts,
    None,
    StopsFork,
    Forks,
    StopsWin,
    Wins,
}

impl Glance {
    /// Returns the chosen point, or `None` if the game is over.
    pub fn choose(self, game: &Game, geometry: Geometry, rng: &mut impl Rng) -> Option<Point> {
        let side = game.to_move()?;
        let sight = Sight {
            glance: self,
            game,
            geometry,
            position: Position::new(game),
            seed: rng.random(),
            sees_forks: !rng.random_bool(self.chance_of_missing(FORK)),
        };
        let rate = |point: Point| {
            let (urgency, appeal) = sight.rate(point, side);
            // The Gumbel-max trick: taking the highest noisy value picks a point with a probability
            // in proportion to a power of its appeal.
            let gumbel = -(-rng.random::<f64>().ln()).ln();
            (point, (urgency, appeal.ln() + self.temperature * gumbel))
        };
        let rated = near_a_stone(game, geometry).into_iter().map(rate);
        rated.reduce(|best, other| if other.1 > best.1 { other } else { best }).map(|it| it.0)
    }

    /// Returns the chance of missing something that is `difficulty` times as hard to see as a plain
    /// three.
    fn chance_of_missing(self, difficulty: f64) -> f64 {
        1.0 - (1.0 - self.miss_chance).powf(difficulty)
    }
}

/// What the player notices in one position.
struct Sight<'a> {
    glance: Glance,
    game: &'a Game,
    geometry: Geometry,
    position: Position,
    /// The random number that decides which lines are noticed.
    seed: u64,
    sees_forks: bool,
}

impl Sight<'_> {
    /// Returns the urgency and the appeal of a move by `side` on `point`.
    fn rate(&self, point: Point, side: Side) -> (Urgency, f64) {
        let [own, theirs] = [side, side.opponent()]
            .map(|of| [0, 1, 2, 3].map(|direction| self.shape(point, direction, of)));
        let urgency = [
            (Urgency::Wins, own.contains(&Shape::Five)),
            (Urgency::StopsWin, theirs.contains(&Shape::Five)),
            (Urgency::Undercuts, self.sees_a_win_above(point, side.opponent())),
            (Urgency::Forks, self.is_fork(own)),
            (Urgency::StopsFork, self.is_fork(theirs)),
        ];
        let urgency = urgency.into_iter().find(|it| it.1).map_or(Urgency::None, |it| it.0);
        let mut latest = self.game.moves().iter().rev().take(2).filter_map(|turn| turn.point());
        let nearness =
            if latest.any(|it| it.distance(point) <= 2) { 1.0 } else { DISTANT_POINT_WEIGHT };
        (urgency, (1.0 + OWN_LINE_WEIGHT * self.appeal(own) + self.appeal(theirs)) * nearness)
    }

    /// Returns whether the player notices that a move on `point` unlocks a winning point for
    /// `side`.
    fn sees_a_win_above(&self, point: Point, side: Side) -> bool {
        let above = self
            .geometry
            .unlocking_step
            .and_then(|step| point.step(step, 1))
            .filter(|&it| self.game.would_complete(it, side));
        above.is_some_and(|above| {
            (0..4).any(|direction| self.shape(above, direction, side) == Shape::Five)
        })
    }

    /// Returns whether the player notices that these shapes leave two ways to win.
    fn is_fork(&self, shapes: [Shape; 4]) -> bool {
        let fours = shapes.iter().filter(|&&shape| shape == Shape::Four).count();
        shapes.iter().any(|shape| matches!(shape, Shape::OpenFour | Shape::SplitFour))
            || (self.sees_forks && fours >= 2)
    }

    /// Returns how attractive a point with these shapes looks.
    fn appeal(&self, shapes: [Shape; 4]) -> f64 {
        let threats = shapes.iter().filter(|&&shape| shape >= Shape::OpenThree).count();
        let sum: i32 = shapes.into_iter().map(line_value).sum();
        f64::from(sum) * if self.sees_forks && threats >= 2 { 2.0 } else { 1.0 }
    }

    /// Returns the shape that a stone of `side` would make along a line, or `Shape::Dead` if the
    /// player does not notice the line.
    fn shape(&self, point: Point, direction: usize, side: Side) -> Shape {
        let square = Square::from(point);
        let shape = self.position.star(square, side).shape(direction);
        let is_own = side == self.position.to_move();
        let lacking = match shape {
            Shape::Five if is_own && !self.glance.may_miss_a_win => return shape,
            Shape::Five => 1,
            Shape::Four | Shape::OpenFour | Shape::SplitFour => 2,
            Shape::Three | Shape::OpenThree | Shape::WideThree => 3,
            _ => return shape,
        };
        let rules = self.game.rules();
        let stones = rules.win().saturating_sub(lacking);
        let (step, line) = (DIRECTIONS[direction], square.on_line(direction).0);
        let run = self.game.run(point, step, side);
        let last = self.game.moves().iter().rev().nth(is_own.into()).and_then(|it| it.point());
        let is_away = last.is_none_or(|it| Square::from(it).on_line(direction).0 != line);
        let factors = [
            (step.0 != 0 && step.1 != 0, DIAGONAL),
            (is_away, AWAY_FROM_THE_LAST_MOVE),
            (run.last.max(-run.first) < stones as isize, BROKEN),
            (is_own, OWN),
            (rules.width().max(rules.height()) <= 4, ON_A_TINY_BOARD),
        ];
        // A longer line catches the eye sooner.
        let size = match stones {
            ..=2 => 1.5,
            3 => 1.0,
            _ => 0.4,
        };
        let difficulty = factors.iter().filter(|it| it.0).fold(size, |all, it| all * it.1);
        // There is one roll for each line, so that both its ends are seen or missed together.
        let key = (line * 4 + direction) * 2 + side.index();
        let roll = scatter(self.seed ^ key as u64) as f64 / u64::MAX as f64;
        if roll < self.glance.chance_of_missing(difficulty) { Shape::Dead } else { shape }
    }
}

/// Returns the legal points within two steps of a stone, or on an empty board within one step of
/// the natural first move. Returns all legal points if none is that near.
pub fn near_a_stone(game: &Game, geometry: Geometry) -> Vec<Point> {
    let stones = Vec::from_iter(game.occupied());
    let near = Vec::from_iter(game.legal_moves().filter(|&point| match stones[..] {
        [] => point.distance(geometry.first_point) <= 1,
        _ => stones.iter().any(|&stone| point.distance(stone) <= 2),
    }));
    if near.is_empty() { game.legal_moves().collect() } else { near }
}
