//! What the prover needs from a family of games.

use super::zone::Zone;
use crate::ai::Score;
use crate::ai::budget::Budget;
use crate::engine::Point;

/// A position that one thread of the prover plays on, with a search that suggests moves.
pub trait ProofBoard {
    /// Returns a hash of the stones and the side to move.
    fn key(&self) -> u64;

    /// Plays a legal move that does not end the game with a win.
    fn play(&mut self, point: Point);

    fn undo(&mut self);

    /// Gives the turn to the other side. A second call takes the pass back.
    fn pass(&mut self);

    /// Returns whether a win after a pass is also a win after any move outside its zone.
    fn has_zones(&self) -> bool;

    /// Returns the points that the side to move could play, if none were a foul.
    fn playable(&self) -> Vec<Point>;

    fn is_playable(&self, point: Point) -> bool;

    /// Returns whether a playable point is forbidden to the side to move.
    fn is_foul(&self, point: Point) -> bool;

    /// Returns whether other stones of the opponent could make a legal move a foul.
    fn may_become_a_foul(&self, point: Point) -> bool;

    /// Returns whether the side to move has no legal move.
    fn is_drawn(&self) -> bool;

    /// Returns a point on which the side to move wins at once.
    fn winning_point(&self) -> Option<Point>;

    /// Marks the points on which the opponent's stones could stop the win at once on `point`.
    fn mark_win(&self, zone: &mut Zone, point: Point) {
        zone.lower(point, 1);
    }

    /// Marks the points on which up to `extra` more stones would give the side to move a way out.
    fn mark_counterplay(&self, zone: &mut Zone, extra: usize);

    /// Returns a move that takes no search to choose, because it is forced or known to win.
    fn evident_move(&self) -> Option<Point>;

    /// Searches within `budget`, and returns the best move with its score.
    fn search(&mut self, budget: &Budget) -> Option<(Point, Score)>;
}
