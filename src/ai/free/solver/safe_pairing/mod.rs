//! Pairing strategies for a defender who has fouls: X under renju, and both sides under omok.
//!
//! The defender answers an attack on a paired cell with its partner. After any other attack it
//! cannot pass, so it makes a spare move on a pair that is still untouched. A pairing is safe if no
//! answer can be a foul, and each pair has a cell that cannot be a foul as a spare move.
//!
//! The search may miss a safe pairing, so its failure proves nothing. The cell numbers here must be
//! those of the whole board, row by row.

mod annealing;
mod foul_risk;
mod lanes;
mod lines;
#[cfg(test)]
mod tests;

use rand::{SeedableRng, rngs::SmallRng};

use super::cells::Cells;
use super::layout::Layout;
use crate::engine::grid::{Cell, Grid};
use crate::engine::{Game, Side};
use annealing::Annealing;
use foul_risk::FoulRisk;
use lines::{Lines, Stones};

/// The maximum number of blocks that are tried in one position.
const MAX_BLOCKS: usize = 16;
/// The steps of annealing for the block that was best in the last position with as many stones.
const KILLER_STEPS: u32 = 250;
/// The steps of annealing for each other block, in the first round.
const FIRST_ROUND_STEPS: u32 = 80;
/// The steps in the second round. Each round halves the blocks, and doubles the steps.
const SECOND_ROUND_STEPS: u32 = 100;
/// The rounds end when the lowest cost exceeds 1, plus 1 for every so many blocks that are left.
const BLOCKS_PER_COST: usize = 4;
/// This many steps on a board of one word take about as long as a node of the other searches.
const STEPS_PER_NODE: u64 = 16;
/// Starting on a block takes about as long as this many steps.
const STEPS_TO_START: u32 = 30;

/// What the last search found in a position with a certain number of stones.
#[derive(Clone)]
struct Hints<const WORDS: usize> {
    block: Option<usize>,
    /// The paired cells of each line.
    pairs: Vec<Cells<WORDS>>,
}

/// Searches for a block after which the defender has a safe pairing.
#[derive(Clone)]
pub struct SafePairingSearch<const WORDS: usize> {
    defender: Side,
    lines: Lines<WORDS>,
    empty_board: FoulRisk<WORDS>,
    /// The blocks of the last search, each with its pairing.
    trials: Vec<(usize, Annealing<WORDS>)>,
    /// Pairings that are not in use, saved to avoid allocations.
    unused: Vec<Annealing<WORDS>>,
    /// The hints, by the number of the defender's stones.
    hints: Vec<Hints<WORDS>>,
    rng: SmallRng,
    steps: u64,
}

impl<const WORDS: usize> SafePairingSearch<WORDS> {
    /// Prepares for the positions that can follow from `game`.
    pub fn new(game: &Game, layout: &Layout, defender: Side) -> Self {
        let (rules, lines) = (game.rules(), Lines::new(game, layout, defender.opponent()));
        let forbids_fours = rules.rule().fouls(defender).forbids_fours_and_overlines();
        SafePairingSearch {
            defender,
            empty_board: FoulRisk::new(rules.width(), lines.window_starts(), forbids_fours),
            lines,
            trials: Vec::new(),
            unused: Vec::new(),
            hints: Vec::new(),
            rng: SmallRng::seed_from_u64(0),
            steps: 0,
        }
    }

    /// Returns one of the legal `moves` after which the defender has a safe pairing, if it finds
    /// one. `rank` lists the moves that are worth trying, from the most promising to the least.
    pub fn find_block(
        &mut self,
        position: &impl Grid,
        layout: &Layout,
        moves: Cells<WORDS>,
        rank: impl FnOnce() -> Vec<usize>,
    ) -> Option<usize> {
        let of = |side| layout.cells_with(position, Cell::Stone(side));
        let stones = Stones { attacker: of(self.defender.opponent()), defender: of(self.defender) };
        let depth = stones.defender.len() as usize;
        if self.hints.len() < depth + 2 {
            let pairs = vec![Cells::NONE; self.lines.all.len()];
            self.hints.resize(depth + 2, Hints { block: None, pairs });
        }
        self.unused.extend(self.trials.drain(..).map(|(_, pairing)| pairing));
        self.lines.limit_memory();

        let killer = self.hints[depth].block.filter(|&it| moves.contains(it));
        let is_found = killer.is_some_and(|it| self.try_block(it, stones, KILLER_STEPS))
            || (rank().into_iter().take(MAX_BLOCKS).filter(|&it| Some(it) != killer))
                .any(|it| self.try_block(it, stones, FIRST_ROUND_STEPS))
            || self.halve_successively();

        let (block, best) = self.trials.iter().min_by_key(|(_, pairing)| pairing.best_cost)?;
        self.hints[depth].block = Some(*block);
        best.save_hints(&mut self.hints[depth].pairs);
        if !is_found {
            best.save_hints(&mut self.hints[depth + 1].pairs);
        }
        is_found.then_some(*block)
    }

    /// Returns the fewest faults of a pairing after `block`, if the last search tried that block.
    pub fn faults_after(&self, block: usize) -> Option<u32> {
        self.trials.iter().find(|it| it.0 == block).map(|(_, pairing)| pairing.best_cost)
    }

    /// Returns the work done since the last call, in nodes.
    pub fn take_nodes(&mut self) -> u64 {
        std::mem::take(&mut self.steps) * WORDS as u64 / STEPS_PER_NODE
    }

    /// Adds a trial for `block`, and returns whether it reached a safe pairing within `steps`.
    fn try_block(&mut self, block: usize, stones: Stones<WORDS>, steps: u32) -> bool {
        let hints = &self.hints[stones.defender.len() as usize].pairs;
        let stones = Stones { defender: stones.defender | Cells::only(block), ..stones };
        let mut pairing = self.unused.pop().unwrap_or_default();
        pairing.restart(&mut self.lines, &self.empty_board, stones, hints);
        self.trials.push((block, pairing));
        self.steps += u64::from(STEPS_TO_START);
        self.improve(self.trials.len() - 1, steps)
    }

    /// Gives ever more steps to the better half of the trials. Returns whether one succeeded.
    fn halve_successively(&mut self) -> bool {
        let (mut order, mut steps) = (Vec::from_iter(0..self.trials.len()), SECOND_ROUND_STEPS);
        loop {
            order.sort_by_key(|&at| self.trials[at].1.best_cost);
            let Some(lowest) = order.first().map(|&at| self.trials[at].1.best_cost) else {
                return false;
            };
            if lowest as usize > 1 + order.len() / BLOCKS_PER_COST {
                return false;
            }
            order.truncate(order.len().div_ceil(2));
            let is_found = order.iter().any(|&at| self.improve(at, steps));
            if is_found || order.len() <= 2 {
                return is_found;
            }
            steps *= 2;
        }
    }

    /// Works on the trial with index `at`, and returns whether its pairing is safe. A larger board
    /// gets fewer of its slower steps, so that a search does not delay the next look at the clock.
    fn improve(&mut self, at: usize, steps: u32) -> bool {
        let pairing = &mut self.trials[at].1;
        self.steps += u64::from(pairing.improve(&self.lines, steps / WORDS as u32, &mut self.rng));
        pairing.best_cost == 0
    }
}
