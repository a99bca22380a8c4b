//! The coach's logic for free placement: tic-tac-toe, gomoku, renju, caro and omok.
//!
//! It reasons in fours, open threes and forks, as `ai::threat` classifies them. It asks the game
//! which moves block a four, and which are forbidden to either side. It assumes that a side's own
//! extra stone does it no harm, so that its threats are the wins it would have after a pass.

mod diagnosis;
pub mod facts;
mod lines;
mod merit;
#[cfg(any(test, feature = "train"))]
mod mining;
mod question;
mod remedy;
mod replies;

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

/// The family of the rules in which a stone goes on any free point.
pub struct Free;

impl Family for Free {
    fn forks(&self, game: &Game, side: Side) -> Vec<(Point, Threat)> {
        let with_threat = |point| (point, facts::threat_at(game, point, side));
        facts::forks(game, side).into_iter().map(with_threat).collect()
    }

    fn merit(&self, game: &Game, line: &[Point], score: Score) -> Why {
        line.first().map_or(Why::Quiet, |&point| merit::merit(game, point, score))
    }

    fn uses_gomoku_names(&self, rules: Rules) -> bool {
        rules.win() == 5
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
        false
    }

    fn is_far(&self, game: &Game, point: Point) -> bool {
        facts::is_far(game, point)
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

    fn find_win(&self, game: &Game, attack: Attack, stop: &Stop) -> Reply {
        question::find_win(game, attack, stop)
    }

    fn find_defences(&self, game: &Game, stop: &Stop) -> Reply {
        question::find_defences(game, stop)
    }

    fn puzzle_reply(&self, thinker: &mut Thinker, game: &Game, stop: &Stop) -> Option<Line> {
        replies::puzzle_reply(thinker, game, stop)
    }

    fn puzzle_board(&self) -> Option<Rules> {
        None
    }

    #[cfg(any(test, feature = "train"))]
    fn miner(&self) -> &'static dyn Miner {
        &mining::FreeMiner
    }
}
