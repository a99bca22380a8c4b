//! What a family of games must provide to the computer player.
//!
//! A family is the set of rules that share a way to place stones. Each family has its own search
//! and solver, because the algorithms really differ.

use std::panic::{RefUnwindSafe, UnwindSafe};

use rand::rngs::SmallRng;

use super::attack::Attack;
use super::glance::Geometry;
use super::prover::board::ProofBoard;
use super::skill::{Lookahead, NamedLevels, Skill};
use super::{KnownResult, Limits, Line, Solution, Stop};
use crate::engine::{Game, Point, Rules};

/// The parts of a family that need no state between moves.
pub trait Family {
    /// Creates an engine with empty tables.
    fn new_engine(&self) -> Box<dyn Engine>;

    /// Solves a game that is not over. `progress` receives the number of positions visited so far.
    fn solve(
        &self,
        game: &Game,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(u64),
    ) -> Solution;

    /// Creates a board for one thread of the prover, whose search may use `memory` bytes.
    fn proof_board(&self, game: &Game, memory: usize) -> Box<dyn ProofBoard>;

    /// Returns whether the board is so open that only a forced win is likely to be proven on it.
    fn is_open(&self, game: &Game) -> bool;

    /// Returns the shortest forced win for the side to move, if one is found within `nodes`.
    fn forced_win(&self, game: &Game, attack: Attack, nodes: u64) -> Option<Vec<Point>>;

    /// Returns roughly how many positions of `game` one core of a modest machine searches a second.
    fn nodes_in_a_second(&self, game: &Game) -> u64;

    /// Returns whether an opening book lets the solver prove every move of a game within seconds.
    fn has_solving_book(&self, rules: Rules) -> bool;

    /// Returns how the numbered level plays. `number` is from 1 to 19.
    fn skill(&self, number: u8, rules: Rules) -> Skill;

    /// Returns the settings of the named levels that differ from family to family.
    fn named_levels(&self, rules: Rules) -> NamedLevels;

    /// Returns what the levels that play without a search must know about the board.
    fn geometry(&self, rules: Rules) -> Geometry;

    /// Returns the name of the class of `rules`: the boards on which a person plays about equally
    /// well. The name is stored on disk with the person's recent results.
    fn board_class(&self, rules: Rules) -> String;
}

/// A family's search and solver, with the tables that they reuse from move to move.
///
/// The public [`Thinker`](super::Thinker) holds engines, and takes its auto traits from them.
pub trait Engine: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Returns the best lines at full strength, best first. `progress` receives interim lines.
    fn analyse(
        &mut self,
        task: Task,
        selection: Selection,
        progress: &mut dyn FnMut(&[Line]),
    ) -> Vec<Line>;

    /// Returns the move to play at full strength, or `None` if the game is over. `progress` may
    /// receive interim lines.
    fn best_move(&mut self, task: Task, progress: &mut dyn FnMut(&[Line])) -> Option<Line>;

    /// Returns the move of a level below master, which makes the mistakes that `lookahead`
    /// describes. The task's limits already include the level's depth and nodes.
    fn handicapped_move(&mut self, task: Task, lookahead: Lookahead) -> Option<Line>;
}

/// The position for an [`Engine`] to search, and the resources for that search.
pub struct Task<'a> {
    pub game: &'a Game,
    pub limits: Limits,
    pub stop: &'a Stop,
    /// The source of the random choices, such as the choice between equal moves.
    pub rng: &'a mut SmallRng,
}

/// The moves that an analysis compares, and the number of lines that it returns.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    /// The moves to compare, which are all legal.
    pub moves: &'a [Point],
    /// The number of lines to return, which is at most the number of moves.
    pub count: usize,
    /// Whether the scores of the runners-up must be as accurate as the best move's.
    pub is_ranking: bool,
    /// Results that the search may take as given.
    pub known: &'a [KnownResult],
}
