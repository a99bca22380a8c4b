//! Connects the searches, the solver and the level tables for free placement to the computer
//! player.

use super::full_search::{FullSearch, MAX_SOLVABLE_POINTS, Tables};
use super::position::Position;
use super::proof_board::FreeProofBoard;
use super::threat_search::{ThreatSearchResult, search_threats};
use super::{handicap, levels, solve};
use crate::ai::attack::Attack;
use crate::ai::family::{Engine, Family, Selection, Task};
use crate::ai::glance::Geometry;
use crate::ai::prover::board::ProofBoard;
use crate::ai::skill::{Lookahead, NamedLevels, Skill};
use crate::ai::{Limits, Line, Solution, Stop};
use crate::engine::{Game, Point, Rules};

/// The family of games in which a stone goes on any free point.
pub struct Free;

impl Family for Free {
    fn new_engine(&self) -> Box<dyn Engine> {
        Box::new(FreeEngine::default())
    }

    fn solve(
        &self,
        game: &Game,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(u64),
    ) -> Solution {
        solve::solve(game, limits, stop, progress)
    }

    fn forced_win(&self, game: &Game, attack: Attack, nodes: u64) -> Option<Vec<Point>> {
        match search_threats(game, attack, nodes, &Stop::default(), true) {
            ThreatSearchResult::Found(line) => Some(line),
            ThreatSearchResult::Exhausted | ThreatSearchResult::GaveUp => None,
        }
    }

    fn proof_board(&self, game: &Game, memory: usize) -> Box<dyn ProofBoard> {
        Box::new(FreeProofBoard::new(game, memory))
    }

    fn is_open(&self, game: &Game) -> bool {
        solve::is_open(game)
    }

    fn nodes_in_a_second(&self, game: &Game) -> u64 {
        let position = Position::new(game);
        match (position.is_tabulated(), position.free_count() > MAX_SOLVABLE_POINTS) {
            (true, true) => 900_000,
            (true, false) => 500_000,
            (false, _) => 200_000,
        }
    }

    fn has_solving_book(&self, _: Rules) -> bool {
        false
    }

    fn skill(&self, number: u8, rules: Rules) -> Skill {
        levels::skill(number, rules)
    }

    fn named_levels(&self, rules: Rules) -> NamedLevels {
        levels::named_levels(rules)
    }

    fn geometry(&self, rules: Rules) -> Geometry {
        Geometry { first_point: rules.centre(), unlocking_step: None }
    }

    /// All rules share a class, and so do all large boards, because they play alike.
    fn board_class(&self, rules: Rules) -> String {
        let (short, long) = (rules.width().min(rules.height()), rules.width().max(rules.height()));
        match short {
            13.. => format!("large/{}", rules.win()),
            _ => format!("{long}x{short}/{}", rules.win()),
        }
    }
}

/// The engine for free placement.
#[derive(Default)]
pub struct FreeEngine(Tables);

impl FreeEngine {
    /// Creates an engine that uses `searcher` in place of the shipped network and tuning of
    /// `rules`.
    #[cfg(feature = "train")]
    pub fn with_searcher(rules: Rules, searcher: super::search::Searcher) -> FreeEngine {
        FreeEngine(Tables::with_searcher(rules, searcher))
    }
}

impl Engine for FreeEngine {
    fn analyse(
        &mut self,
        task: Task,
        selection: Selection,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line> {
        FullSearch::new(task, &mut self.0).analyse(selection, progress)
    }

    fn best_move(&mut self, task: Task, progress: &mut dyn FnMut(&[Line])) -> Option<Line> {
        FullSearch::new(task, &mut self.0).choose(progress)
    }

    fn handicapped_move(&mut self, task: Task, lookahead: Lookahead) -> Option<Line> {
        let (searcher, _) = self.0.get(task.game.rules(), lookahead.uses_network);
        handicap::choose(task, lookahead, searcher)
    }
}
