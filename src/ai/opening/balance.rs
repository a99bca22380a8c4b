//! Finds stones that leave neither colour better, since the opponent would take the better colour.

use rand::seq::{IteratorRandom, SliceRandom};

use super::{Planner, one_of_each_shape};
use crate::ai::Limits;
use crate::engine::opening::{MAX_DECLARED, Opening, OpeningAction, OpeningRule, Task};
use crate::engine::{Game, Point};

/// Each round divides the number of candidates by this factor.
const CULL_FACTOR: usize = 4;
/// The nodes to budget for each candidate position that is judged by a single search.
const NODES_PER_POSITION: u64 = 2_500;
/// The nodes to budget for each candidate fourth move, which is judged by a search for the best
/// eight fifth moves.
const NODES_PER_FOURTH_MOVE: u64 = 25_000;
const MAX_CANDIDATES: usize = 256;
/// The weight of a candidate's imbalance from the previous round. It counts because an estimate
/// that varies from round to round cannot be trusted.
const EARLIER_ROUND_WEIGHT: f32 = 0.3;
/// The maximum distance from a new stone to an existing stone.
const REACH: usize = 3;

impl Planner<'_> {
    /// Returns the actions that place the stones now due, so that the position is as even as
    /// possible.
    pub(super) fn even_stones(&mut self, opening: &Opening) -> Vec<OpeningAction> {
        let (game, due) = (opening.game(), opening.stones_due());
        let stones = match opening.stones() {
            _ if opening.rule() == OpeningRule::Swap2 => self.even_moves(game, due),
            // Any of the first three stones will do: the fourth and fifth moves restore the
            // balance, where that is possible at all.
            ..3 => Vec::from_iter(opening.points().choose(&mut self.thinker.rng)),
            3 => return self.even_fourth_move(opening),
            _ => {
                let mut points = Vec::from_iter(opening.points().map(|point| vec![point]));
                points.shuffle(&mut self.thinker.rng);
                points.truncate(self.affordable_candidates(NODES_PER_POSITION));
                self.evenest(game, points)
            }
        };
        stones.into_iter().map(OpeningAction::Point).collect()
    }

    /// Returns `count` moves that leave the game even. They lie near the stones, or near each other
    /// on an empty board. The list is empty if every try ends the game.
    pub fn even_moves(&mut self, game: &Game, count: usize) -> Vec<Point> {
        let tries = 0..self.affordable_candidates(NODES_PER_POSITION);
        let mut candidates = Vec::from_iter(tries.filter_map(|_| self.random_moves(game, count)));
        candidates.sort();
        candidates.dedup();
        candidates.shuffle(&mut self.thinker.rng);
        self.evenest(game, candidates)
    }

    /// Returns `count` random legal moves near the stones, or `None` if there are none or they end
    /// the game.
    fn random_moves(&mut self, game: &Game, count: usize) -> Option<Vec<Point>> {
        let (mut later, rules) = (game.clone(), game.rules());
        let mut stones = Vec::from_iter(game.occupied());
        let old = stones.len();
        for _ in 0..count {
            let anchor = stones.iter().choose(&mut self.thinker.rng);
            // A first stone on the edge is worth almost nothing, which makes a dull opening.
            let is_inside = |at: usize, side: usize| (1..side - 1).contains(&at);
            let is_near = |point: &Point| match anchor {
                Some(&stone) => point.distance(stone) <= REACH,
                None => {
                    is_inside(point.column(), rules.width())
                        && is_inside(point.row(), rules.height())
                }
            };
            let points = rules.points().filter(is_near).filter(|&it| later.check(it).is_ok());
            stones.push(points.choose(&mut self.thinker.rng)?);
            later.play(*stones.last()?).ok()?;
        }
        later.to_move().map(|_| stones.split_off(old))
    }

    /// Returns the candidate sequence of moves that leaves the winning chances nearest to a half.
    fn evenest(&mut self, game: &Game, candidates: Vec<Vec<Point>>) -> Vec<Point> {
        let imbalance = |planner: &mut Self, moves: &mut Vec<Point>, limits: &Limits| {
            let mut later = game.clone();
            moves.iter().for_each(|&point| drop(later.play(point)));
            (planner.chance(&later, limits) - 0.5).abs()
        };
        self.successive_halving(candidates, imbalance).unwrap_or_default()
    }

    /// Returns a fourth move after which one of X's best fifth moves is even. If the number of
    /// fifth moves to offer must be declared next, a second action declares that fifth move's rank.
    fn even_fourth_move(&mut self, opening: &Opening) -> Vec<OpeningAction> {
        let game = opening.game();
        let stones = opening.placed();
        let is_near = |point: &Point| stones.iter().any(|&stone| point.distance(stone) < REACH);
        let mut points = one_of_each_shape(game, opening.points().filter(is_near));
        points.shuffle(&mut self.thinker.rng);
        points.truncate(self.affordable_candidates(NODES_PER_FOURTH_MOVE));
        let imbalance =
            |planner: &mut Self, (point, count): &mut (Point, usize), limits: &Limits| {
                let mut later = game.clone();
                let _ = later.play(*point);
                let evenest = planner.evenest_fifth_move(&later, limits);
                *count = evenest.map_or(1, |((rank, _), _)| rank);
                evenest.map_or(0.5, |(_, chance)| (chance - 0.5).abs())
            };
        let best = self
            .successive_halving(points.into_iter().map(|point| (point, 1)).collect(), imbalance);
        let actions = best
            .into_iter()
            .flat_map(|it| [OpeningAction::Point(it.0), OpeningAction::Declare(it.1)]);
        actions.take(if opening.next_task() == Some(Task::Declare) { 2 } else { 1 }).collect()
    }

    /// Among X's best fifth moves, finds the one that is nearest to even. Returns its rank from 1
    /// and its point, with X's winning chance after it.
    pub(super) fn evenest_fifth_move(
        &mut self,
        game: &Game,
        limits: &Limits,
    ) -> Option<((usize, Point), f32)> {
        let fifths = (1..).zip(self.fifth_moves(game, MAX_DECLARED, limits));
        let ranked = fifths.map(|(rank, (point, chance))| ((rank, point), chance));
        ranked.min_by(|a, b| (a.1 - 0.5).abs().total_cmp(&(b.1 - 0.5).abs()))
    }

    /// Returns how many candidates the budget allows at `nodes_each`, within fixed bounds.
    fn affordable_candidates(&self, nodes_each: u64) -> usize {
        let nodes = self.budget.rest().likely_nodes();
        (nodes / nodes_each).clamp(CULL_FACTOR as u64 * 2, MAX_CANDIDATES as u64) as usize
    }

    /// Returns the candidate with the least `imbalance`. In each round fewer candidates remain, and
    /// each gets more of the budget.
    fn successive_halving<T>(
        &mut self,
        candidates: Vec<T>,
        imbalance: impl Fn(&mut Self, &mut T, &Limits) -> f32,
    ) -> Option<T> {
        let mut remaining = Vec::from_iter(candidates.into_iter().map(|it| (it, 0.0f32)));
        while remaining.len() > 1 {
            let (count, rounds) =
                (remaining.len(), (remaining.len() - 1).ilog(CULL_FACTOR) as usize + 1);
            let mut judged = 0;
            for (candidate, cost) in &mut remaining {
                if self.budget.is_spent() {
                    break;
                }
                let share = 1.0 / (rounds * count - judged) as f32;
                let limits = Limits { threads: Some(1), ..self.budget.portion(share, u64::MAX) };
                let imbalance = imbalance(self, candidate, &limits);
                *cost = EARLIER_ROUND_WEIGHT * *cost + imbalance + self.misjudgement() / 2.0;
                judged += 1;
            }
            remaining.truncate(judged.max(1));
            remaining.sort_by(|a, b| a.1.total_cmp(&b.1));
            remaining.truncate(count.div_ceil(CULL_FACTOR));
        }
        remaining.pop().map(|(candidate, _)| candidate)
    }
}
