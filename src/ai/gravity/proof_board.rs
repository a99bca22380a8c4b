//! The prover's board for gravity, where a move can be worse than a pass and so no zone holds.

use super::entry::{self, Request, SolverCache};
use crate::ai::budget::Budget;
use crate::ai::prover::board::ProofBoard;
use crate::ai::prover::zone::Zone;
use crate::ai::{Limits, Score};
use crate::engine::{Game, Move, Point, Side};
use crate::sys::hashing::scatter;

pub struct GravityProofBoard {
    game: Game,
    key: u64,
    cache: SolverCache,
    memory: usize,
}

impl GravityProofBoard {
    pub fn new(game: &Game, memory: usize) -> GravityProofBoard {
        GravityProofBoard { game: game.clone(), key: 0, cache: SolverCache::default(), memory }
    }

    fn landings(&self) -> impl Iterator<Item = Point> {
        let points = (0..self.game.rules().width()).map(|column| self.game.landing(column));
        points.filter(|&point| self.game.stone(point).is_none())
    }

    fn completing(&self, side: Side) -> Option<Point> {
        self.landings().find(|&point| self.game.would_win(point, side))
    }

    /// Adds or removes a disc of the side to move in the key.
    fn toggle(&mut self, point: Point) {
        self.key ^=
            scatter((point.row() << 6 | point.column() << 1 | self.game.turn().index()) as u64);
    }
}

impl ProofBoard for GravityProofBoard {
    fn key(&self) -> u64 {
        self.key
    }

    fn play(&mut self, point: Point) {
        self.toggle(point);
        let played = self.game.play(point);
        debug_assert!(played.is_ok());
    }

    fn undo(&mut self) {
        self.game.undo().and_then(Move::point).into_iter().for_each(|point| self.toggle(point));
    }

    fn pass(&mut self) {}

    fn has_zones(&self) -> bool {
        false
    }

    fn playable(&self) -> Vec<Point> {
        self.landings().collect()
    }

    fn is_playable(&self, point: Point) -> bool {
        self.game.check(point).is_ok()
    }

    fn is_foul(&self, _: Point) -> bool {
        false
    }

    fn may_become_a_foul(&self, _: Point) -> bool {
        false
    }

    fn is_drawn(&self) -> bool {
        self.game.to_move().is_none()
    }

    fn winning_point(&self) -> Option<Point> {
        self.completing(self.game.turn())
    }

    fn mark_counterplay(&self, zone: &mut Zone, _: usize) {
        zone.cover_board();
    }

    fn evident_move(&self) -> Option<Point> {
        self.completing(self.game.turn().opponent())
    }

    fn search(&mut self, budget: &Budget) -> Option<(Point, Score)> {
        let limits = &Limits { threads: Some(1), memory: Some(self.memory), ..budget.rest() };
        let (game, moves) = (&self.game, &self.playable());
        let request = Request { game, moves, wanted: 1, limits, stop: budget.stop() };
        let line = entry::best_lines(request, &mut self.cache, &mut |_| ()).pop()?;
        budget.add_nodes(line.nodes);
        Some((line.point, line.score))
    }
}
