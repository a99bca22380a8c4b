//! Plays the steps of an opening rule such as Swap2: places balanced stones, and chooses colours
//! and offers.

mod balance;
mod choices;
mod stock;
#[cfg(any(test, feature = "train"))]
pub mod stock_making;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::budget::Budget;
use super::dispatch::family_of;
use super::thinker::{master_limits, nodes_in_a_second};
use super::{Level, Limits, Line, Stop, Thinker};
use crate::engine::opening::{CanonicalShape, MAX_DECLARED, Opening, OpeningAction, Task};
use crate::engine::{Game, Point};

/// The minimum nodes for one decision of an opening, even at the weakest level. A weak level errs
/// by misjudging the results.
const MIN_NODES: u64 = 2_000;
/// A decision of an opening compares many moves, so it gets this many times the nodes of a normal
/// move.
const MOVE_BUDGETS_PER_STEP: u64 = 4;
/// The random error in winning chance that even master has, so that it varies its choices.
const MIN_NOISE: f32 = 0.03;
/// The number of extra moves among which a level with a large error chooses its offers.
const SPARE_OFFERS: usize = 4;

/// Makes one decision of an opening, at one level and within one budget.
pub struct Planner<'a> {
    thinker: &'a mut Thinker,
    budget: Budget,
    stop: &'a Stop,
    /// Whether the level chooses any legal action at random.
    is_random: bool,
    /// The maximum random error that is added to a winning chance.
    noise: f32,
}

impl<'a> Planner<'a> {
    /// Creates a planner whose budget is the level's own, capped by `limits`.
    pub fn new(
        thinker: &'a mut Thinker,
        level: Level,
        game: &Game,
        limits: &Limits,
        stop: &'a Stop,
    ) -> Planner<'a> {
        let place = level.place(game.rules());
        let limits = match Level::numbered(place as u8) {
            Level::Numbered(number) => {
                let skill = family_of(game.rules()).skill(number, game.rules());
                let own = MOVE_BUDGETS_PER_STEP * skill.lookahead.nodes;
                let own = own.clamp(MIN_NODES, nodes_in_a_second(game));
                let nodes = Some(limits.nodes.map_or(own, |nodes| nodes.min(own)));
                Limits { nodes, threads: Some(1), ..*limits }
            }
            _ => master_limits(game, limits),
        };
        Planner {
            thinker,
            budget: Budget::new(&limits, stop),
            stop,
            is_random: level == Level::Random,
            noise: MIN_NOISE + (1.0 - place / f32::from(Level::TOP)).powi(2),
        }
    }

    /// Returns the next action, followed by the actions that the same player plans after it. The
    /// list is empty only when the opening is over.
    pub fn plan(&mut self, opening: &Opening) -> Vec<OpeningAction> {
        let Some(task) = opening.task() else { return Vec::new() };
        if self.is_random {
            return Vec::from_iter(self.random_action(opening, task));
        }
        if let Some(action) = stock::next(opening, &mut self.thinker.rng) {
            return vec![action];
        }
        match task {
            Task::Place(_) => self.even_stones(opening),
            Task::Offer => self.best_offers(opening),
            Task::Choose(_) | Task::Declare | Task::Keep => {
                let options = self.weigh(opening);
                self.best_options(options, 1)
            }
        }
    }

    /// Returns a legal action, chosen uniformly.
    fn random_action(&mut self, opening: &Opening, task: Task) -> Option<OpeningAction> {
        let actions = task
            .choices()
            .map(OpeningAction::Choose)
            .chain(offer_counts().map(OpeningAction::Declare));
        let actions = actions.filter(|&action| opening.check(action).is_ok());
        actions.chain(opening.points().map(OpeningAction::Point)).choose(&mut self.thinker.rng)
    }

    /// Returns the fifth moves that are still to be offered: the best ones, no two of which give
    /// symmetric positions.
    fn best_offers(&mut self, opening: &Opening) -> Vec<OpeningAction> {
        let wanted = opening.offers_required() - opening.offers().len();
        let spare = if self.noise > 2.0 * MIN_NOISE { SPARE_OFFERS } else { 0 };
        let points = one_of_each_shape(opening.game(), opening.points());
        let lines = self.lines(opening.game(), &points, wanted + spare, &self.budget.rest());
        let options =
            lines.iter().map(|line| (OpeningAction::Point(line.point), line.score.chance()));
        self.best_options(options.collect(), wanted)
    }

    /// Returns the `count` options whose winning chances seem best after the level's random error.
    fn best_options(
        &mut self,
        mut options: Vec<(OpeningAction, f32)>,
        count: usize,
    ) -> Vec<OpeningAction> {
        options.iter_mut().for_each(|(_, chance)| *chance += self.misjudgement());
        options.sort_by(|a, b| b.1.total_cmp(&a.1));
        options.into_iter().take(count).map(|(action, _)| action).collect()
    }

    /// Returns a random error to add to a winning chance.
    fn misjudgement(&mut self) -> f32 {
        self.thinker.rng.random_range(0.0..self.noise)
    }

    /// Returns the best `count` lines that start on one of `points`, best first.
    fn lines(&mut self, game: &Game, points: &[Point], count: usize, limits: &Limits) -> Vec<Line> {
        let lines = self.thinker.analyse_among(game, points, count, limits, self.stop, &mut |_| ());
        // Charge at least one node, so that searches which count none still use the budget up.
        self.budget.add_nodes(lines.first().map_or(0, |line| line.nodes).max(1));
        lines
    }

    /// Returns the winning chance of the side to move.
    fn chance(&mut self, game: &Game, limits: &Limits) -> f32 {
        let lines = self.lines(game, &Vec::from_iter(game.legal_moves()), 1, limits);
        lines.first().map_or(0.5, |line| line.score.chance())
    }

    /// Returns X's best `count` fifth moves, no two symmetric, each with X's winning chance after
    /// it.
    fn fifth_moves(&mut self, game: &Game, count: usize, limits: &Limits) -> Vec<(Point, f32)> {
        let lines = self.lines(game, &one_of_each_shape(game, game.legal_moves()), count, limits);
        lines.iter().map(|line| (line.point, line.score.chance())).collect()
    }
}

/// Returns the numbers of fifth moves that a player may declare.
fn offer_counts() -> impl Iterator<Item = usize> {
    1..=MAX_DECLARED
}

/// Drops the points that give the same shape of stones as another point, and keeps the point
/// nearest the centre for each shape.
fn one_of_each_shape(game: &Game, points: impl Iterator<Item = Point>) -> Vec<Point> {
    let (mut points, mut seen) = (Vec::from_iter(points), HashSet::new());
    points.sort_by_key(|&point| point.distance(game.rules().centre()));
    points.retain(|&point| seen.insert(CanonicalShape::with(game, point)));
    points
}
