//! The coach's logic for gravity: four in a row.
//!
//! It reasons in winning cells, and relies on the solver for proofs. A winning cell is a free cell
//! that would complete a line. It matters long before it can be played, because a disc dropped
//! directly under the opponent's winning cell loses. A move can therefore be worse than a pass.

mod diagnosis;
pub mod facts;
mod lines;
mod merit;
#[cfg(any(test, feature = "train"))]
mod mining;
mod question;
mod remedy;
mod replies;
#[cfg(test)]
mod tests;

use super::Family;
#[cfg(any(test, feature = "train"))]
use super::miner::Miner;
use crate::ai::tactics::Attack;
use crate::ai::threat::Threat;
use crate::ai::{Line, Score, Stop, Thinker};
use crate::coach::lines::Outlook;
use crate::coach::slip::{Diagnosis, Neglect, Slip};
use crate::coach::{Reply, Why};
use crate::engine::{Game, Point, Rules, Side};

/// The family of the rules in which a disc falls to the lowest free cell of its column.
pub struct Gravity;

impl Family for Gravity {
    fn forks(&self, game: &Game, side: Side) -> Vec<(Point, Threat)> {
        facts::forks(game, side).into_iter().map(|point| (point, Threat::DoubleFour)).collect()
    }

    fn merit(&self, game: &Game, line: &[Point], score: Score) -> Why {
        merit::merit(game, line, score)
    }

    fn uses_gomoku_names(&self, _rules: Rules) -> bool {
        false
    }

    fn complete_line(
        &self,
        thinker: &mut Thinker,
        game: &Game,
        known: &Outlook,
        stop: &Stop,
    ) -> Vec<Point> {
        lines::completed(thinker, game, known, stop)
    }

    fn proves_by_solving(&self) -> bool {
        true
    }

    fn is_far(&self, _game: &Game, _point: Point) -> bool {
        // A move far from the other discs may be the only safe move.
        false
    }

    fn neglect(&self, game: &Game, later: &Game, preferred: Option<Point>) -> Option<Neglect> {
        diagnosis::neglect(game, later, preferred)
    }

    fn diagnose(&self, slip: &Slip) -> Diagnosis {
        diagnosis::diagnose(slip)
    }

    fn remedy(&self, slip: &Slip) -> Vec<Why> {
        remedy::remedy(slip)
    }

    fn find_win(&self, game: &Game, _attack: Attack, stop: &Stop) -> Reply {
        question::find_win(game, stop)
    }

    fn find_defences(&self, game: &Game, stop: &Stop) -> Reply {
        question::find_defences(game, stop)
    }

    fn puzzle_reply(&self, thinker: &mut Thinker, game: &Game, stop: &Stop) -> Option<Line> {
        replies::puzzle_reply(thinker, game, stop)
    }

    fn puzzle_board(&self) -> Option<Rules> {
        Some(Rules::FOUR_IN_A_ROW)
    }

    #[cfg(any(test, feature = "train"))]
    fn miner(&self) -> &'static dyn Miner {
        &mining::GravityMiner
    }
}
