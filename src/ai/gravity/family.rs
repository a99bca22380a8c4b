//! Connects the search, the solver and the level tables for gravity to the computer player.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::entry::{self, Request, SolverCache};
use super::levels;
use super::proof_board::GravityProofBoard;
use crate::ai::attack::Attack;
use crate::ai::family::{Engine, Family, Selection, Task};
use crate::ai::glance::Geometry;
use crate::ai::prover::board::ProofBoard;
use crate::ai::skill::{Lookahead, NamedLevels, Skill};
use crate::ai::{Limits, Line, Solution, Stop};
use crate::engine::{Game, Point, Rules};

/// The family of games in which a stone falls to the bottom of its column.
pub struct Gravity;

impl Family for Gravity {
    fn new_engine(&self) -> Box<dyn Engine> {
        Box::new(GravityEngine::default())
    }

    fn solve(
        &self,
        game: &Game,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(u64),
    ) -> Solution {
        entry::solve(game, limits, stop, progress)
    }

    /// The win may use any move, since a quiet move can win by zugzwang here.
    fn forced_win(&self, game: &Game, _: Attack, nodes: u64) -> Option<Vec<Point>> {
        entry::forced_win(game, nodes)
    }

    fn proof_board(&self, game: &Game, memory: usize) -> Box<dyn ProofBoard> {
        Box::new(GravityProofBoard::new(game, memory))
    }

    fn is_open(&self, _: &Game) -> bool {
        false
    }

    fn nodes_in_a_second(&self, game: &Game) -> u64 {
        entry::nodes_in_a_second(game.rules())
    }

    fn has_solving_book(&self, rules: Rules) -> bool {
        rules == Rules::FOUR_IN_A_ROW
    }

    fn skill(&self, number: u8, _: Rules) -> Skill {
        levels::skill(number)
    }

    fn named_levels(&self, _: Rules) -> NamedLevels {
        levels::NAMED_LEVELS
    }

    fn geometry(&self, rules: Rules) -> Geometry {
        let first_point = Point::clamped(rules.centre().column(), 0);
        Geometry { first_point, unlocking_step: Some((0, 1)) }
    }

    fn board_class(&self, rules: Rules) -> String {
        format!("gravity {}x{}/{}", rules.width(), rules.height(), rules.win())
    }
}

/// The engine for gravity.
#[derive(Default)]
struct GravityEngine(SolverCache);

impl GravityEngine {
    /// Returns the best `wanted` lines among all legal moves, with equal moves in random order.
    fn shuffled_best_lines(&mut self, task: &mut Task, wanted: usize) -> Vec<Line> {
        let mut moves = Vec::from_iter(task.game.legal_moves());
        moves.shuffle(task.rng);
        let request = Request {
            game: task.game,
            moves: &moves,
            wanted,
            limits: &task.limits,
            stop: task.stop,
        };
        entry::best_lines(request, &mut self.0, &mut |_| ())
    }
}

impl Engine for GravityEngine {
    /// The runners-up are always as accurate as the best move, so a ranking needs no extra work.
    fn analyse(
        &mut self,
        task: Task,
        selection: Selection,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line> {
        let (Task { game, limits, stop, .. }, Selection { moves, count, .. }) = (task, selection);
        let request = Request { game, moves, wanted: count, limits: &limits, stop };
        entry::best_lines(request, &mut self.0, progress)
    }

    fn best_move(&mut self, mut task: Task, _: &mut dyn FnMut(&[Line])) -> Option<Line> {
        self.shuffled_best_lines(&mut task, 1).pop()
    }

    fn handicapped_move(&mut self, mut task: Task, lookahead: Lookahead) -> Option<Line> {
        if task.rng.random_bool(lookahead.oversight) {
            let geometry = Gravity.geometry(task.game.rules());
            return levels::HASTY_GLANCE
                .choose(task.game, geometry, task.rng)
                .map(Line::unsearched);
        }
        let lines = self.shuffled_best_lines(&mut task, lookahead.lines);
        lookahead.misjudged_best(lines, task.rng)
    }
}
