//! Finding stones after which neither colour is better, since the other player will take that one.

use rand::seq::{IteratorRandom, SliceRandom};

use super::{Planner, one_of_each_shape};
use crate::ai::Limits;
use crate::engine::opening::{MOST_DECLARED, Opening, OpeningAction, OpeningRule, Task};
use crate::engine::{Game, Point};

/// One candidate in so many goes on to the next, longer look.
const CULL: usize = 4;
/// Budget for each candidate of the first round: for one search, and for one of eight fifth moves.
const NODES_A_POSITION: u64 = 2_500;
const NODES_A_FOURTH_MOVE: u64 = 25_000;
const MOST_CANDIDATES: usize = 256;
/// An estimate that swings from look to look is not to be trusted, so the last one counts so much.
const MEMORY: f32 = 0.3;
/// A stone goes no further than this from another.
const REACH: usize = 3;

impl Planner<'_> {
    pub(super) fn even_stones(&mut self, opening: &Opening) -> Vec<OpeningAction> {
        let (game, due) = (opening.game(), opening.stones_due());
        let stones = match opening.stones() {
            _ if opening.rule() == OpeningRule::Swap2 => self.even_moves(game, due),
            // The fourth move and the fifth will make any of these even, if any can.
            ..3 => Vec::from_iter(opening.points().choose(&mut self.thinker.rng)),
            3 => return self.even_fourth_move(opening),
            _ => {
                let mut points = Vec::from_iter(opening.points().map(|point| vec![point]));
                points.shuffle(&mut self.thinker.rng);
                points.truncate(self.affordable(NODES_A_POSITION));
                self.evenest(game, points)
            }
        };
        stones.into_iter().map(OpeningAction::Point).collect()
    }

    /// So many moves near the stones, or near each other on an empty board. None if the game would end.
    pub fn even_moves(&mut self, game: &Game, count: usize) -> Vec<Point> {
        let tries = 0..self.affordable(NODES_A_POSITION);
        let mut candidates = Vec::from_iter(tries.filter_map(|_| self.scattered(game, count)));
        candidates.sort();
        candidates.dedup();
        candidates.shuffle(&mut self.thinker.rng);
        self.evenest(game, candidates)
    }

    fn scattered(&mut self, game: &Game, count: usize) -> Option<Vec<Point>> {
        let (mut later, rules) = (game.clone(), game.rules());
        let mut stones = Vec::from_iter(game.occupied());
        let old = stones.len();
        for _ in 0..count {
            let anchor = stones.iter().choose(&mut self.thinker.rng);
            // On the edge a first stone is as good as none, which makes a dull opening.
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

    fn evenest(&mut self, game: &Game, candidates: Vec<Vec<Point>>) -> Vec<Point> {
        let lead = |planner: &mut Self, moves: &mut Vec<Point>, limits: &Limits| {
            let mut later = game.clone();
            moves.iter().for_each(|&point| drop(later.play(point)));
            (planner.chance(&later, limits) - 0.5).abs()
        };
        self.knock_out(candidates, lead).unwrap_or_default()
    }

    /// A move after which some one of X's best fifth moves is even; and which, if that is to be declared.
    fn even_fourth_move(&mut self, opening: &Opening) -> Vec<OpeningAction> {
        let game = opening.game();
        let stones = opening.placed();
        let is_near = |point: &Point| stones.iter().any(|&stone| point.distance(stone) < REACH);
        let mut points = one_of_each_shape(game, opening.points().filter(is_near));
        points.shuffle(&mut self.thinker.rng);
        points.truncate(self.affordable(NODES_A_FOURTH_MOVE));
        let lead = |planner: &mut Self, (point, count): &mut (Point, usize), limits: &Limits| {
            let mut later = game.clone();
            let _ = later.play(*point);
            let evenest = planner.evenest_fifth_move(&later, limits);
            *count = evenest.map_or(1, |((rank, _), _)| rank);
            evenest.map_or(0.5, |(_, chance)| (chance - 0.5).abs())
        };
        let best = self.knock_out(points.into_iter().map(|point| (point, 1)).collect(), lead);
        let deeds = best
            .into_iter()
            .flat_map(|it| [OpeningAction::Point(it.0), OpeningAction::Declare(it.1)]);
        deeds.take(if opening.next_task() == Some(Task::Declare) { 2 } else { 1 }).collect()
    }

    /// Of X's best fifth moves, the rank and the point of the one nearest to even; and X's chances then.
    pub(super) fn evenest_fifth_move(
        &mut self,
        game: &Game,
        limits: &Limits,
    ) -> Option<((usize, Point), f32)> {
        let fifths = (1..).zip(self.fifth_moves(game, MOST_DECLARED, limits));
        let ranked = fifths.map(|(rank, (point, chance))| ((rank, point), chance));
        ranked.min_by(|a, b| (a.1 - 0.5).abs().total_cmp(&(b.1 - 0.5).abs()))
    }

    fn affordable(&self, nodes_each: u64) -> usize {
        let nodes = self.budget.rest().likely_nodes();
        (nodes / nodes_each).clamp(CULL as u64 * 2, MOST_CANDIDATES as u64) as usize
    }

    /// The candidate with the least `lead`, by rounds in which ever fewer get ever more of the budget.
    fn knock_out<T>(
        &mut self,
        candidates: Vec<T>,
        lead: impl Fn(&mut Self, &mut T, &Limits) -> f32,
    ) -> Option<T> {
        let mut field = Vec::from_iter(candidates.into_iter().map(|it| (it, 0.0f32)));
        while field.len() > 1 {
            let (count, rounds) = (field.len(), (field.len() - 1).ilog(CULL) as usize + 1);
            let mut judged = 0;
            for (candidate, cost) in &mut field {
                if self.budget.is_spent() {
                    break;
                }
                let share = 1.0 / (rounds * count - judged) as f32;
                let limits = Limits { threads: Some(1), ..self.budget.portion(share, u64::MAX) };
                let lead = lead(self, candidate, &limits);
                *cost = MEMORY * *cost + lead + self.misjudgement() / 2.0;
                judged += 1;
            }
            field.truncate(judged.max(1));
            field.sort_by(|a, b| a.1.total_cmp(&b.1));
            field.truncate(count.div_ceil(CULL));
        }
        field.pop().map(|(candidate, _)| candidate)
    }
}
