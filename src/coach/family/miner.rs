//! What a family must provide so that puzzles can be mined for its rules.

use crate::ai::{Level, Stop, Thinker};
use crate::coach::Theme;
use crate::engine::{Game, Point, Rules};

/// A puzzle without its id and its rating. The fields mean the same as in `Puzzle`.
pub struct Candidate {
    pub game: Game,
    pub solution: Vec<Point>,
    pub theme: Theme,
}

/// The part of puzzle mining that depends on the family.
pub trait Miner {
    /// Returns the level whose games against itself are likely to contain puzzles of `theme`.
    fn level(&self, rules: Rules, theme: Theme) -> Level;

    /// Returns whether `point` may be one of the random moves that start a mined game.
    fn is_opening_move(&self, rules: Rules, point: Point) -> bool;

    /// Returns whether `solution`, a winning line from `game`, shows the idea of `theme`.
    fn teaches(&self, theme: Theme, game: &Game, solution: &[Point]) -> bool;

    /// Looks through the positions of `game` for a puzzle with one of the `wanted` themes, of which
    /// there is at least one. It prefers the theme and length that are rarest in `mined`, the
    /// puzzles already found for this board. `is_new` returns `true` the first time that it is
    /// given a position.
    fn find(
        &self,
        game: &Game,
        wanted: &[Theme],
        mined: &[Candidate],
        is_new: &mut dyn FnMut(&Game) -> bool,
        thinker: &mut Thinker,
        stop: &Stop,
    ) -> Option<Candidate>;
}
