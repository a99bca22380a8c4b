//! Searches one position for a safe pairing, by simulated annealing.

use std::ops::Range;

use rand::{Rng, rngs::SmallRng};

use super::foul_risk::{FoulRisk, PairsOnLines};
use super::lines::{Choice, Lines, Stones};
use crate::ai::free::solver::cells::Cells;
use crate::ai::vector::Vectors;

/// The cost of a cell that two pairs share. A risk of a foul costs 1.
const CLASH_COST: u32 = 2;
/// The cost of a position in which some line cannot be paired at all.
const HOPELESS: u32 = 100;
/// A step that raises the cost by n is accepted once in 2^(n * coldness) tries.
const MIN_COLDNESS: u32 = 2;
/// The coldness grows by one for every so many lines. Otherwise, on a large board, some line would
/// nearly always have a fault.
const LINES_PER_COLDNESS: u32 = 4;

/// A line that needs pairs.
#[derive(Clone)]
struct Task<const WORDS: usize> {
    line: usize,
    direction: usize,
    choices: Range<usize>,
    chosen: Choice<WORDS>,
}

/// A pairing that is being improved. It blocks every window, but its pairs may share cells or risk
/// fouls. Its cost counts those faults, so it is a safe pairing when the cost is zero.
#[derive(Clone, Default)]
pub struct Annealing<const WORDS: usize> {
    /// The lowest cost so far.
    pub best_cost: u32,
    cost: u32,
    risk: FoulRisk<WORDS>,
    tasks: Vec<Task<WORDS>>,
    /// The cells of each task's choice. They stand apart so that loops over them are vectorised.
    cells: Vec<Cells<WORDS>>,
    /// The sum of the sizes of `cells`.
    size: u32,
    pairs: PairsOnLines<WORDS>,
}

impl<const WORDS: usize> Annealing<WORDS> {
    /// Starts afresh on the position `stones`, with each line's pairs close to its `hint`. `empty`
    /// is the risk on the board without stones.
    pub fn restart(
        &mut self,
        lines: &mut Lines<WORDS>,
        empty: &FoulRisk<WORDS>,
        stones: Stones<WORDS>,
        hints: &[Cells<WORDS>],
    ) {
        self.tasks.clear();
        self.cells.clear();
        self.risk = empty.with_stones(stones.defender, stones.attacker);
        (self.pairs, self.size) = (PairsOnLines::default(), 0);
        let mut paired = Cells::NONE;
        for (line, &hint) in hints.iter().enumerate() {
            let Some(choices) = lines.choices_for(line, stones) else { continue };
            let misfit =
                |it: &&Choice<WORDS>| (it.cells() - hint).len() + (it.cells() & paired).len();
            let Some(&chosen) = lines.choices[choices.clone()].iter().min_by_key(misfit) else {
                self.tasks.clear();
                (self.cost, self.best_cost) = (HOPELESS, HOPELESS);
                return;
            };
            let direction = lines.all[line].direction;
            self.pairs.replace(direction, &Choice::default(), &chosen);
            self.tasks.push(Task { line, direction, choices, chosen });
            self.cells.push(chosen.cells());
            (paired, self.size) = (paired | chosen.cells(), self.size + chosen.cells().len());
        }
        self.cost = CLASH_COST * (self.size - paired.len()) + self.foul_risks(paired);
        self.best_cost = self.cost;
    }

    /// Tries up to `steps` changes, and stops early at a safe pairing. Returns the steps taken.
    pub fn improve(&mut self, lines: &Lines<WORDS>, steps: u32, rng: &mut SmallRng) -> u32 {
        Vectors::detect().run(
            #[inline(always)]
            || {
                let mut taken = 0;
                while taken < steps && self.cost > 0 && !self.tasks.is_empty() {
                    self.step(lines, rng.next_u64());
                    taken += 1;
                }
                taken
            },
        )
    }

    /// Writes each line's paired cells to `hints`.
    pub fn save_hints(&self, hints: &mut [Cells<WORDS>]) {
        self.tasks.iter().for_each(|task| hints[task.line] = task.chosen.cells());
    }

    #[cfg(test)]
    pub fn pairs(&self) -> Vec<Cells<WORDS>> {
        let mut pairs = Vec::from_iter(self.tasks.iter().flat_map(|task| task.chosen.pairs));
        pairs.dedup();
        pairs
    }

    /// Tries another choice on one line. The `random` bits pick the line, the choice and the rise
    /// in cost that is accepted.
    #[inline(always)]
    fn step(&mut self, lines: &Lines<WORDS>, random: u64) {
        let below = |count: usize, bits: u64| (usize::from(bits as u16) * count) >> 16;
        let at = below(self.tasks.len(), random >> 48);
        let Task { direction, ref choices, chosen: old, .. } = self.tasks[at];
        let new = &lines.choices[choices.start + below(choices.len(), random >> 32)];
        if new.cells() == old.cells() {
            return;
        }
        let coldness = MIN_COLDNESS.max(self.tasks.len() as u32 / LINES_PER_COLDNESS);
        let limit = self.cost + random.trailing_zeros() / coldness;
        let unchanged = |(other, &cells)| if other == at { Cells::NONE } else { cells };
        let paired = new.cells() | self.cells.iter().enumerate().map(unchanged).collect();
        let size = self.size + new.cells().len() - old.cells().len();
        let clashes = CLASH_COST * (size - paired.len());
        if clashes > limit {
            return;
        }
        self.cells[at] = new.cells();
        self.pairs.replace(direction, &old, new);
        let cost = clashes + self.foul_risks(paired);
        if cost <= limit {
            (self.cost, self.size, self.tasks[at].chosen) = (cost, size, *new);
            self.best_cost = self.best_cost.min(cost);
        } else {
            self.cells[at] = old.cells();
            self.pairs.replace(direction, new, &old);
        }
    }

    /// Counts the answers that may be fouls, and the pairs in which both spare moves may be.
    #[inline(always)]
    fn foul_risks(&self, paired: Cells<WORDS>) -> u32 {
        let risky = self.risk.risky_cells(paired, &self.pairs);
        // Where a line has two pairs, their risky spare moves all count as risky answers.
        let has_no_spare_move =
            |&cells: &Cells<WORDS>| u32::from((cells - risky.as_spare_move).is_empty());
        risky.as_answer.len() + self.cells.iter().map(has_no_spare_move).sum::<u32>()
    }
}
