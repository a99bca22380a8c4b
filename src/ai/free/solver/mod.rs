//! The exact solver for free placement, based on depth-first proof-number search (df-pn).
//!
//! A position's value follows from two yes-or-no queries: whether each side, as the attacker, can
//! force a win. The solver first tries each query in the blocking game (the Maker-Breaker game), in
//! which the defender only blocks. A window is k consecutive cells in a line, and it is live for a
//! side that can still win by filling it.
//!
//! Every answer is a proof. Estimates only order the work, and no result comes from a book.

#[cfg(test)]
mod blocking_tests;
mod cells;
mod dfpn;
pub mod effort;
mod estimate;
mod layout;
mod pairing;
mod root;
mod safe_pairing;
#[cfg(feature = "train")]
pub mod samples;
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
use dfpn::RootResult;
pub use root::{RootSolver, trickiest_draw};
use table::ProofTable;
use tree::{Method, ProofTree};

/// The node limit of the first turn on a query, in the blocking game and in the real game alike.
/// The limit doubles every turn.
const FIRST_TURN_NODES: u64 = 250;
const MAX_TURN_NODES: u64 = 500_000;
/// Shorter turns run on one thread, because starting more would cost more than it gains.
const MIN_NODES_FOR_THREADS: u64 = 16_000;
/// With more free points than this, a defender with fouls is not expected to find a safe pairing.
const MAX_POINTS_FOR_SAFE_PAIRINGS: usize = 128;

/// The query whether `attacker` can force a win, with the progress made on it so far.
pub struct WinQuery {
    attacker: Side,
    /// The method that is tried before [`Method::Full`], while the defender might hold by it.
    defence: Option<Method>,
    /// The node limit for the next turn.
    turn: u64,
    pub answer: Option<WinAnswer>,
}

/// The proven answer to a [`WinQuery`].
#[derive(Clone, Copy, Debug)]
pub struct WinAnswer {
    /// Whether the attacker can force a win.
    pub wins: bool,
    /// A move by which the side to move wins, or stops the opponent from winning. `None` if every
    /// move does so, or if no move does.
    pub point: Option<Point>,
}

impl WinQuery {
    /// Creates the query, already answered if the game is over or the side to move wins at once.
    pub fn new(game: &Game, attacker: Side) -> WinQuery {
        let rules = game.rules();
        let answer = match game.to_move() {
            None => {
                Some(WinAnswer { wins: game.outcome().winner() == Some(attacker), point: None })
            }
            Some(mover) => {
                let mut wins = rules.points().filter(|&point| game.would_win(point, mover));
                wins.next().map(|point| WinAnswer { wins: mover == attacker, point: Some(point) })
            }
        };
        WinQuery {
            attacker,
            defence: defence_of(game, attacker.opponent()),
            turn: FIRST_TURN_NODES,
            answer,
        }
    }
}

/// Returns the method by which `defender` can be shown to hold by blocking, if there is one.
fn defence_of(game: &Game, defender: Side) -> Option<Method> {
    let shortcuts = Assumptions::of(game.rules().rule()).shortcuts;
    if shortcuts.can_always_block[defender.index()] {
        return Some(Method::BlockingOnly);
    }
    let may_pair = shortcuts.safe_pairings && game.free_points() <= MAX_POINTS_FOR_SAFE_PAIRINGS;
    may_pair.then_some(Method::SafePairings)
}

/// The two win queries, one for each side, that together give a position's value.
pub struct ValueQuery {
    mover: Side,
    own: WinQuery,
    theirs: WinQuery,
}

impl ValueQuery {
    /// Creates the queries for `game`, which must not be over.
    pub fn new(game: &Game) -> ValueQuery {
        let mover = game.turn();
        let mut theirs = WinQuery::new(game, mover.opponent());
        // Strategy stealing: if an extra stone never hurts, the first player could steal any
        // winning strategy of the second. And if the first player cannot win, no first move loses.
        let rules = game.rules();
        if Assumptions::of(rules.rule()).shortcuts.strategy_stealing
            && rules.points().all(|point| game.cell(point) == Cell::Free)
        {
            theirs.answer = Some(WinAnswer { wins: false, point: Some(rules.centre()) });
        }
        ValueQuery { mover, own: WinQuery::new(game, mover), theirs }
    }

    /// Returns the position's value once it is proven, with a move that achieves it. The move is
    /// `None` if every move achieves the value.
    pub fn value(&self) -> Option<(Value, Option<Point>)> {
        match (self.own.answer, self.theirs.answer) {
            (Some(WinAnswer { wins: true, point }), _) => Some((Value::Win(self.mover), point)),
            (_, Some(WinAnswer { wins: true, .. })) => {
                Some((Value::Win(self.mover.opponent()), None))
            }
            (Some(_), Some(WinAnswer { point, .. })) => Some((Value::Draw, point)),
            _ => None,
        }
    }

    /// Returns a side that is proven unable to force a win, if any.
    pub fn cannot_win(&self) -> Option<Side> {
        [&self.own, &self.theirs]
            .into_iter()
            .find(|query| query.answer.is_some_and(|answer| !answer.wins))
            .map(|query| query.attacker)
    }
}

/// Works on queries in turns of limited length, and stores its results in one shared table.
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

    /// Returns whether this solver can be reused instead of creating a solver with these settings.
    pub fn is_reusable_for(&self, table_bytes: usize, threads: usize) -> bool {
        (self.table_bytes, self.threads) == (table_bytes, threads) && !self.table.is_worn()
    }

    pub fn is_out_of_memory(&self) -> bool {
        self.out_of_memory
    }

    /// Returns whether the solver has both memory and budget left.
    pub fn can_continue(&self, budget: &Budget) -> bool {
        !self.out_of_memory && !budget.is_spent()
    }

    /// Works for one turn on each unanswered query of `inquiry`.
    pub fn advance(&mut self, game: &Game, inquiry: &mut ValueQuery, budget: &Budget) {
        self.take_turn(game, &mut inquiry.own, budget);
        if inquiry.value().is_none() {
            self.take_turn(game, &mut inquiry.theirs, budget);
        }
    }

    /// Returns whether `attacker` can force a win, or `None` if the budget or the memory runs out
    /// first.
    pub fn can_win(&mut self, game: &Game, attacker: Side, budget: &Budget) -> Option<bool> {
        let mut query = WinQuery::new(game, attacker);
        while query.answer.is_none() && self.can_continue(budget) {
            self.take_turn(game, &mut query, budget);
        }
        query.answer.map(|answer| answer.wins)
    }

    /// Works on `query` for one turn: first in the blocking game, and then in the real game.
    fn take_turn(&mut self, game: &Game, query: &mut WinQuery, budget: &Budget) {
        if query.answer.is_some() || !self.can_continue(budget) {
            return;
        }
        let attacks = game.to_move() == Some(query.attacker);
        let answer = |(succeeds, point): RootResult| WinAnswer {
            wins: succeeds == attacks,
            point: point.filter(|_| succeeds),
        };
        let mut full_turn = query.turn;
        if let Some(method) = query.defence {
            match self.prove(game, query, method, query.turn, budget).map(answer) {
                Some(WinAnswer { wins: true, .. }) if method == Method::BlockingOnly => {
                    query.defence = None
                }
                proven @ Some(_) => return query.answer = proven,
                // The real game is seldom decided before the smaller blocking game.
                None => full_turn /= 8,
            }
        }
        query.answer = self.prove(game, query, Method::Full, full_turn, budget).map(answer);
        query.turn = (query.turn * 2).min(MAX_TURN_NODES);
    }

    /// Runs df-pn for about `nodes` nodes. Returns `None` if the root is still undecided.
    fn prove(
        &mut self,
        game: &Game,
        query: &WinQuery,
        method: Method,
        nodes: u64,
        budget: &Budget,
    ) -> Option<RootResult> {
        const MAX_WORDS: usize = (Rules::MAX_SIDE * Rules::MAX_SIDE).div_ceil(64);
        self.out_of_memory = !self.table.make_room(budget);
        if !self.can_continue(budget) {
            return None;
        }
        let (table, until, attacker) = (&self.table, budget.nodes() + nodes, query.attacker);
        let threads = if nodes < MIN_NODES_FOR_THREADS { 1 } else { self.threads };
        // The cell sets use the fewest 64-bit words that hold the board.
        macro_rules! prove_with {
            ($words:expr) => {{
                let tree = ProofTree::<$words>::new(game, attacker, method);
                dfpn::prove(tree, table, budget, until, threads)
            }};
        }
        match method.numbered_points(game).len().div_ceil(64) {
            ..=1 => prove_with!(1),
            2 => prove_with!(2),
            _ => prove_with!(MAX_WORDS),
        }
    }
}
