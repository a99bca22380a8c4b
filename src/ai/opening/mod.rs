//! Playing an opening: placing stones that are even, and choosing well among the other's.

mod even;
mod stock;
#[cfg(any(test, feature = "train"))]
pub mod stock_making;
#[cfg(test)]
mod tests;
mod worth;

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::budget::Budget;
use super::dispatch::family_of;
use super::thinker::{master_limits, nodes_in_a_second};
use super::{Level, Limits, Line, Stop, Thinker};
use crate::engine::opening::{Opening, OpeningAction, Outline, Task};
use crate::engine::{Game, Point};

/// Even the weakest level looks at so many positions. Its faults lie in how it reads them.
const FEWEST_NODES: u64 = 2_000;
/// A step of an opening weighs many moves, and so gets several times the nodes of one.
const MOVES_A_STEP: u64 = 4;
/// Master does not tell apart chances as near as this, so that it varies its choices.
const LEAST_BLUR: f32 = 0.03;
/// A level that misjudges picks its offers from so many more moves.
const SPARE_OFFERS: usize = 4;

/// One decision in an opening, by one level and within one budget.
pub struct Planner<'a> {
    thinker: &'a mut Thinker,
    budget: Budget,
    stop: &'a Stop,
    is_random: bool,
    /// By how much it may misjudge a winning chance.
    blur: f32,
}

impl<'a> Planner<'a> {
    pub fn new(
        thinker: &'a mut Thinker,
        strength: Level,
        game: &Game,
        limits: &Limits,
        stop: &'a Stop,
    ) -> Planner<'a> {
        let place = strength.place(game.rules());
        let limits = match Level::numbered(place as u8) {
            Level::Numbered(number) => {
                let skill = family_of(game.rules()).skill(number, game.rules());
                let own = MOVES_A_STEP * skill.lookahead.nodes;
                let own = own.clamp(FEWEST_NODES, nodes_in_a_second(game));
                let nodes = Some(limits.nodes.map_or(own, |nodes| nodes.min(own)));
                Limits { nodes, threads: Some(1), ..*limits }
            }
            _ => master_limits(game, limits),
        };
        Planner {
            thinker,
            budget: Budget::new(&limits, stop),
            stop,
            is_random: strength == Level::Random,
            blur: LEAST_BLUR + (1.0 - place / f32::from(Level::TOP)).powi(2),
        }
    }

    /// The next deed, and those that the same player means to follow it with. It is empty only when
    /// the opening is over.
    pub fn plan(&mut self, opening: &Opening) -> Vec<OpeningAction> {
        let Some(task) = opening.task() else { return Vec::new() };
        if self.is_random {
            return Vec::from_iter(self.any_deed(opening, task));
        }
        if let Some(deed) = stock::next(opening, &mut self.thinker.rng) {
            return vec![deed];
        }
        match task {
            Task::Place(_) => self.even_stones(opening),
            Task::Offer => self.best_offers(opening),
            Task::Choose(_) | Task::Declare | Task::Keep => {
                let options = self.weigh(opening);
                self.favourites(options, 1)
            }
        }
    }

    fn any_deed(&mut self, opening: &Opening, task: Task) -> Option<OpeningAction> {
        let words = task
            .choices()
            .map(OpeningAction::Choose)
            .chain(worth::counts().map(OpeningAction::Declare));
        let words = words.filter(|&deed| opening.check(deed).is_ok());
        words.chain(opening.points().map(OpeningAction::Point)).choose(&mut self.thinker.rng)
    }

    fn best_offers(&mut self, opening: &Opening) -> Vec<OpeningAction> {
        let wanted = opening.asked() - opening.offers().len();
        let spare = if self.blur > 2.0 * LEAST_BLUR { SPARE_OFFERS } else { 0 };
        let points = one_of_each_shape(opening.game(), opening.points());
        let lines = self.lines(opening.game(), &points, wanted + spare, &self.budget.rest());
        let options =
            lines.iter().map(|line| (OpeningAction::Point(line.point), line.score.chance()));
        self.favourites(options.collect(), wanted)
    }

    /// The `count` options that seem best to this level.
    fn favourites(
        &mut self,
        mut options: Vec<(OpeningAction, f32)>,
        count: usize,
    ) -> Vec<OpeningAction> {
        options.iter_mut().for_each(|(_, chance)| *chance += self.misjudgement());
        options.sort_by(|a, b| b.1.total_cmp(&a.1));
        options.into_iter().take(count).map(|(deed, _)| deed).collect()
    }

    fn misjudgement(&mut self) -> f32 {
        self.thinker.rng.random_range(0.0..self.blur)
    }

    /// The best `count` of these points, best first.
    fn lines(&mut self, game: &Game, points: &[Point], count: usize, limits: &Limits) -> Vec<Line> {
        let lines = self.thinker.analyse_among(game, points, count, limits, self.stop, &mut |_| ());
        // A search that counts no node must still use the budget up.
        self.budget.add_nodes(lines.first().map_or(0, |line| line.nodes).max(1));
        lines
    }

    /// The winning chances of the side to move.
    fn chance(&mut self, game: &Game, limits: &Limits) -> f32 {
        let lines = self.lines(game, &Vec::from_iter(game.legal_moves()), 1, limits);
        lines.first().map_or(0.5, |line| line.score.chance())
    }

    /// X's winning chances after each of its best `count` fifth moves of different shapes.
    fn fifth_moves(&mut self, game: &Game, count: usize, limits: &Limits) -> Vec<(Point, f32)> {
        let lines = self.lines(game, &one_of_each_shape(game, game.legal_moves()), count, limits);
        lines.iter().map(|line| (line.point, line.score.chance())).collect()
    }
}

/// Of points that make one shape, the one that is nearest the centre.
fn one_of_each_shape(game: &Game, points: impl Iterator<Item = Point>) -> Vec<Point> {
    let (mut points, mut seen) = (Vec::from_iter(points), HashSet::new());
    points.sort_by_key(|&point| point.distance(game.rules().centre()));
    points.retain(|&point| seen.insert(Outline::with(game, point)));
    points
}
