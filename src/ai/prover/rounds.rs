//! Runs the prover's threads in rounds of growing effort, and reports their progress.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::builder::{Attempt, Builder, PROMISING};
use super::work::{Checkpoint, Plan, Work};
use super::zone::Zone;
use crate::ai::budget::Budget;
use crate::ai::dispatch::family_of;
use crate::ai::limits::SOLVING_MEMORY;
use crate::ai::{Limits, Solution, Stop, Value, solve};
use crate::engine::{Game, Point, Side};
use crate::proof::{Step, Strategy};
use crate::sys::mutex::lock;

/// On an open board, the nodes of the longest search in the first round. Each further round allows
/// four times as many.
const FIRST_ROUND_NODES: u64 = 1 << 20;
const REPORT_INTERVAL: Duration = Duration::from_millis(100);
/// The stack of a thread, which is enough for a line that fills the largest board.
const STACK_BYTES: usize = 16 << 20;
/// The maximum bytes for the search of one thread.
const MAX_SEARCH_MEMORY: usize = 96 << 20;

/// The result of [`prove`].
pub struct Proven {
    pub solution: Solution,
    /// The winner's strategy, or `None` if the position is no win or the limits ran out.
    pub strategy: Option<Strategy>,
    /// The work so far, or `None` if the position is a draw.
    pub checkpoint: Option<Checkpoint>,
}

/// The state of a running proof.
pub struct ProofProgress<'a> {
    pub nodes: u64,
    /// The number of positions for which a win has been worked out.
    pub won: u64,
    /// Copies the work so far.
    pub checkpoint: &'a dyn Fn() -> Checkpoint,
}

/// Solves a game, and works out the winner's strategy if it has a winner. `resumed` is the default,
/// or the checkpoint of an earlier call for the same position.
pub fn prove(
    game: &Game,
    limits: &Limits,
    stop: &Stop,
    resumed: Checkpoint,
    progress: &mut dyn FnMut(ProofProgress),
) -> Proven {
    let mut prover = Prover {
        game,
        budget: Budget::new(limits, stop),
        stop,
        memory: limits.memory.unwrap_or(SOLVING_MEMORY),
        round: resumed.round,
        winner: resumed.winner,
        work: Mutex::new(Work::resumed(resumed)),
    };
    let mut solution = Solution::default();
    let strategy = loop {
        if prover.winner.is_none() {
            solution = prover.solve(progress);
            prover.winner =
                Side::BOTH.into_iter().find(|&it| solution.value == Some(Value::Win(it)));
        }
        if solution.value == Some(Value::Draw) {
            break None;
        }
        if let Some(strategy) = prover.attempt(progress) {
            break Some(strategy);
        }
        solution.out_of_memory |= prover.is_out_of_memory();
        if prover.budget.is_spent() || solution.out_of_memory || prover.max_nodes() == u64::MAX {
            break None;
        }
        prover.round += 1;
    };
    let winner = strategy.as_ref().map(|it| it.attacker).or(prover.winner);
    let first_move = strategy.as_ref().and_then(|it| it.step(it.first_step()).point);
    let solution = Solution {
        value: winner.map(Value::Win).or(solution.value),
        point: first_move.or(solution.point).or(winner.and_then(|it| prover.losing_move(it))),
        cannot_win: solution.cannot_win.filter(|_| winner.is_none()),
        nodes: prover.budget.nodes(),
        ..solution
    };
    let checkpoint = (solution.value != Some(Value::Draw)).then(|| prover.checkpoint());
    Proven { solution, strategy, checkpoint }
}

struct Prover<'a> {
    game: &'a Game,
    budget: Budget,
    stop: &'a Stop,
    /// The memory limit: a quarter for the searches, a quarter for their caches, and half for
    /// `work`.
    memory: usize,
    round: u32,
    winner: Option<Side>,
    work: Mutex<Work>,
}

impl Prover<'_> {
    fn work(&self) -> MutexGuard<'_, Work> {
        lock(&self.work)
    }

    fn checkpoint(&self) -> Checkpoint {
        self.work().checkpoint(self.round, self.winner)
    }

    fn is_out_of_memory(&self) -> bool {
        self.work().bytes() > self.memory / 2
    }

    /// Returns the nodes of this round's longest search. Only an open board has a limit: there a
    /// win that is too deep for one search can be proven piece by piece.
    fn max_nodes(&self) -> u64 {
        match family_of(self.game.rules()).is_open(self.game) {
            true => FIRST_ROUND_NODES.saturating_mul(4u64.saturating_pow(self.round)),
            false => u64::MAX,
        }
    }

    /// Returns some move of the side to move, if that side loses to `winner`.
    fn losing_move(&self, winner: Side) -> Option<Point> {
        self.game.legal_moves().next().filter(|_| self.game.turn() != winner)
    }

    fn report(&self, nodes: u64, progress: &mut dyn FnMut(ProofProgress)) {
        let (nodes, won) = (self.budget.nodes() + nodes, self.work().won());
        progress(ProofProgress { nodes, won, checkpoint: &|| self.checkpoint() });
    }

    fn solve(&self, progress: &mut dyn FnMut(ProofProgress)) -> Solution {
        let limits = self.budget.portion(1.0, self.max_nodes().saturating_mul(4));
        let solution = solve(self.game, &limits, self.stop, &mut |it| self.report(it, progress));
        self.budget.add_nodes(solution.nodes);
        solution
    }

    /// Returns the side that a search rates as clearly ahead, if either is.
    fn favourite(&self) -> Option<Side> {
        let mut board =
            family_of(self.game.rules()).proof_board(self.game, MAX_SEARCH_MEMORY.min(self.memory));
        let (_, score) = self.budget.lend(FIRST_ROUND_NODES, |turn| board.search(turn))?;
        let side = if score.number() > 0 { self.game.turn() } else { self.game.turn().opponent() };
        (score.number().abs() >= PROMISING).then_some(side)
    }

    /// Tries to build the strategy of the winner, or else of the favourite.
    fn attempt(&self, progress: &mut dyn FnMut(ProofProgress)) -> Option<Strategy> {
        let attacker = self.winner.or_else(|| self.favourite())?;
        let steps = match self.game.to_move() {
            None => vec![Step::default()],
            Some(side) => {
                let first = self.run_threads(side == attacker, progress)?;
                self.work().steps_from(&first)
            }
        };
        Some(Strategy { game: self.game.clone(), attacker, steps })
    }

    /// Runs a builder on each thread, until one of them has a result.
    fn run_threads(
        &self,
        is_attackers_turn: bool,
        progress: &mut dyn FnMut(ProofProgress),
    ) -> Option<Arc<Plan>> {
        let (limits, ended) = (self.budget.rest(), Stop::default());
        let (budget, threads) = (Budget::new(&limits, &ended), limits.thread_count());
        let share = self.memory / 4 / threads;
        let attempt = Attempt {
            work: &self.work,
            budget: &budget,
            max_nodes: self.max_nodes(),
            allows_passing: self.game.rules().rule().description().allows_passing,
            max_cached: share / (Zone::BYTES + 64),
        };
        let (game, (sender, results)) = (self.game, channel());
        let first = std::thread::scope(|scope| {
            for sender in vec![sender; threads] {
                let build = move || {
                    let board =
                        family_of(game.rules()).proof_board(game, share.min(MAX_SEARCH_MEMORY));
                    let _ = sender.send(Builder::new(board, attempt).build(is_attackers_turn));
                };
                // If the system refuses a thread, the proof goes on without it.
                let _ =
                    std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, build);
            }
            let first = loop {
                match results.recv_timeout(REPORT_INTERVAL) {
                    Err(RecvTimeoutError::Timeout)
                        if !self.stop.is_requested() && !self.is_out_of_memory() =>
                    {
                        self.report(budget.nodes(), progress)
                    }
                    result => break result.ok().flatten(),
                }
            };
            ended.request();
            first
        });
        self.budget.add_nodes(budget.nodes());
        first
    }
}
