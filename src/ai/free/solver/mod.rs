//! The exact solver. Each answer is a proof: guesses only order the work, and no result is looked up.

#[cfg(test)]
mod blocking_tests;
mod cells;
pub mod effort;
mod guess;
mod layout;
#[cfg(feature = "train")]
pub mod lessons;
mod pairing;
mod search;
mod survey;
mod table;
#[cfg(test)]
mod tests;
mod tiling;
mod tree;
mod windows;

use crate::ai::Value;
use crate::ai::assumptions::Assumptions;
use crate::ai::budget::Budget;
use crate::engine::grid::{Cell, Grid};
use crate::engine::{Game, Point, Rules, Side};
use search::Reached;
pub use survey::{RootSurvey, trickiest_draw};
use table::ProofTable;
use tree::{Method, ProofTree};

/// Nodes for each method's first turn at a question; later turns are longer.
const FIRST_TURN: u64 = 250;
const LONGEST_TURN: u64 = 500_000;
/// Starting threads for less than this is a waste.
const SHORTEST_SHARED_TURN: u64 = 16_000;

/// Whether one side can force a win, and how far the work on it has got.
pub struct Claim {
    attacker: Side,
    /// Whether the defender might still hold by blocking alone.
    blocking_may_hold: bool,
    turn: u64,
    pub answer: Option<Ruling>,
}

#[derive(Clone, Copy, Debug)]
pub struct Ruling {
    pub wins: bool,
    /// A move that wins, or that keeps the opponent from winning; none if any or no move does.
    pub point: Option<Point>,
}

impl Claim {
    pub fn new(game: &Game, attacker: Side) -> Claim {
        let rules = game.rules();
        let answer = match game.to_move() {
            None => Some(Ruling { wins: game.outcome().winner() == Some(attacker), point: None }),
            Some(mover) => {
                let mut wins = rules.points().filter(|&point| game.would_win(point, mover));
                wins.next().map(|point| Ruling { wins: mover == attacker, point: Some(point) })
            }
        };
        let shortcuts = Assumptions::of(rules.rule()).shortcuts;
        Claim {
            attacker,
            blocking_may_hold: shortcuts.can_always_block[attacker.opponent().index()],
            turn: FIRST_TURN,
            answer,
        }
    }
}

/// What is known of a position so far.
pub struct Inquiry {
    mover: Side,
    own: Claim,
    theirs: Claim,
}

impl Inquiry {
    /// The game must not be over.
    pub fn new(game: &Game) -> Inquiry {
        let mover = game.turn();
        let mut theirs = Claim::new(game, mover.opponent());
        // Where an extra stone never hurts, the first player could steal any winning strategy of the
        // second; and if the first cannot win, no first move loses.
        let rules = game.rules();
        if Assumptions::of(rules.rule()).shortcuts.strategy_stealing
            && rules.points().all(|point| game.cell(point) == Cell::Free)
        {
            theirs.answer = Some(Ruling { wins: false, point: Some(rules.centre()) });
        }
        Inquiry { mover, own: Claim::new(game, mover), theirs }
    }

    /// The value, with a move that keeps it unless every move does.
    pub fn value(&self) -> Option<(Value, Option<Point>)> {
        match (self.own.answer, self.theirs.answer) {
            (Some(Ruling { wins: true, point }), _) => Some((Value::Win(self.mover), point)),
            (_, Some(Ruling { wins: true, .. })) => Some((Value::Win(self.mover.opponent()), None)),
            (Some(_), Some(Ruling { point, .. })) => Some((Value::Draw, point)),
            _ => None,
        }
    }

    pub fn cannot_win(&self) -> Option<Side> {
        [&self.own, &self.theirs]
            .into_iter()
            .find(|claim| claim.answer.is_some_and(|answer| !answer.wins))
            .map(|claim| claim.attacker)
    }
}

pub struct Solver {
    table: ProofTable,
    table_bytes: usize,
    threads: usize,
    out_of_memory: bool,
}

impl Solver {
    pub fn new(table_bytes: usize, threads: usize) -> Solver {
        Solver { table: ProofTable::new(table_bytes), table_bytes, threads, out_of_memory: false }
    }

    /// Whether it can serve in place of a new one.
    pub fn is_as_made_with(&self, table_bytes: usize, threads: usize) -> bool {
        (self.table_bytes, self.threads) == (table_bytes, threads) && !self.table.is_worn()
    }

    pub fn is_out_of_memory(&self) -> bool {
        self.out_of_memory
    }

    pub fn can_go_on(&self, budget: &Budget) -> bool {
        !self.out_of_memory && !budget.is_spent()
    }

    /// Gives each open question one turn.
    pub fn advance(&mut self, game: &Game, inquiry: &mut Inquiry, budget: &Budget) {
        self.take_turn(game, &mut inquiry.own, budget);
        if inquiry.value().is_none() {
            self.take_turn(game, &mut inquiry.theirs, budget);
        }
    }

    /// Whether `attacker` can force a win, unless the budget ends first.
    pub fn can_win(&mut self, game: &Game, attacker: Side, budget: &Budget) -> Option<bool> {
        let mut claim = Claim::new(game, attacker);
        while claim.answer.is_none() && self.can_go_on(budget) {
            self.take_turn(game, &mut claim, budget);
        }
        claim.answer.map(|answer| answer.wins)
    }

    fn take_turn(&mut self, game: &Game, claim: &mut Claim, budget: &Budget) {
        if claim.answer.is_some() || !self.can_go_on(budget) {
            return;
        }
        let attacks = game.to_move() == Some(claim.attacker);
        let answer = |(succeeds, point): Reached| Ruling {
            wins: succeeds == attacks,
            point: point.filter(|_| succeeds),
        };
        let mut full_turn = claim.turn;
        if claim.blocking_may_hold {
            match self.prove(game, claim, Method::BlockingOnly, claim.turn, budget).map(answer) {
                Some(Ruling { wins: true, .. }) => claim.blocking_may_hold = false,
                held @ Some(_) => return claim.answer = held,
                // The real game is seldom decided before the smaller one.
                None => full_turn /= 8,
            }
        }
        claim.answer = self.prove(game, claim, Method::Full, full_turn, budget).map(answer);
        claim.turn = (claim.turn * 2).min(LONGEST_TURN);
    }

    fn prove(
        &mut self,
        game: &Game,
        claim: &Claim,
        method: Method,
        nodes: u64,
        budget: &Budget,
    ) -> Option<Reached> {
        const MOST_WORDS: usize = (Rules::MAX_SIDE * Rules::MAX_SIDE).div_ceil(64);
        self.out_of_memory = !self.table.make_room(budget);
        if !self.can_go_on(budget) {
            return None;
        }
        let (table, until, attacker) = (&self.table, budget.nodes() + nodes, claim.attacker);
        let threads = if nodes < SHORTEST_SHARED_TURN { 1 } else { self.threads };
        match layout::numbered_points(game).len().div_ceil(64) {
            ..=1 => search::prove(
                ProofTree::<1>::new(game, attacker, method),
                table,
                budget,
                until,
                threads,
            ),
            2 => search::prove(
                ProofTree::<2>::new(game, attacker, method),
                table,
                budget,
                until,
                threads,
            ),
            _ => search::prove(
                ProofTree::<MOST_WORDS>::new(game, attacker, method),
                table,
                budget,
                until,
                threads,
            ),
        }
    }
}
