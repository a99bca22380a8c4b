//! What a family of coaching logic must provide.

#[cfg(any(test, feature = "train"))]
use super::miner::Miner;
use crate::ai::tactics::Attack;
use crate::ai::threat::Threat;
use crate::ai::{Line, Score, Stop, Thinker};
use crate::coach::lines::Outlook;
use crate::coach::slip::{Diagnosis, Neglect, Slip};
use crate::coach::{Reply, Why};
use crate::engine::{Game, Point, Rules, Side};

/// The part of the coach that depends on how a kind of game is won.
pub trait Family {
    // Hints and explanations.

    /// Returns each point where `side` would make a fork if it were to move, with the threat that
    /// the stone would make.
    fn forks(&self, game: &Game, side: Side) -> Vec<(Point, Threat)>;

    /// Returns what the first move of `line` achieves. The move is legal and has this `score`.
    /// The line may be that move alone, or may run to the end of the game.
    fn merit(&self, game: &Game, line: &[Point], score: Score) -> Why;

    /// Returns whether threats on this board are called by gomoku's names, such as "open three".
    fn uses_gomoku_names(&self, rules: Rules) -> bool;

    /// Returns the moves of `known`, extended up to the winning stone if `known` is a proven win or
    /// loss. The line stops short if the searches fail to find the rest.
    fn complete_line(
        &self,
        thinker: &mut Thinker,
        game: &Game,
        known: &Outlook,
        stop: &Stop,
    ) -> Vec<Point>;

    // Reviews.

    /// Returns whether the search proves results by solving the game. A lost position then comes
    /// with its longest defence, and a proven loss may be too deep for any person to see.
    fn proves_by_solving(&self) -> bool;

    /// Returns whether a move on `point` is so far from the play that the distance is a flaw.
    fn is_far(&self, game: &Game, point: Point) -> bool;

    /// Returns an obvious threat that a move allowed and another move would have stopped. `game` is
    /// the position before the move and `later` the position after it. The suggested block is
    /// `preferred` if that move stops the threat.
    fn neglect(&self, game: &Game, later: &Game, preferred: Option<Point>) -> Option<Neglect>;

    /// Returns what is wrong with a slip: an inaccuracy, a mistake or a blunder.
    fn diagnose(&self, slip: &Slip) -> Diagnosis;

    /// Returns what the better move achieves that the slip did not.
    fn remedy(&self, slip: &Slip) -> Vec<Why>;

    // The searches that a person can ask for in study mode.

    /// Searches for a forced win for the side to move, by `attack` (VCF or VCT) if the family tells
    /// the two apart. The game is not over.
    fn find_win(&self, game: &Game, attack: Attack, stop: &Stop) -> Reply;

    /// Searches for the moves that stop the opponent's forced win. The game is not over.
    fn find_defences(&self, game: &Game, stop: &Stop) -> Reply;

    // Puzzles.

    /// Searches for the defender's best reply after a puzzle move that is not the stored solution.
    /// The move counts as right if the reply is a proven loss. Returns `None` if the game is over.
    fn puzzle_reply(&self, thinker: &mut Thinker, game: &Game, stop: &Stop) -> Option<Line>;

    /// Returns the board whose puzzles suit a player of this family, or `None` to offer any puzzle.
    fn puzzle_board(&self) -> Option<Rules>;

    /// Returns the logic that finds new puzzles for this family.
    #[cfg(any(test, feature = "train"))]
    fn miner(&self) -> &'static dyn Miner;
}
