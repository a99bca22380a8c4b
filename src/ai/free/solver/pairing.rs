//! Pairing strategies: if every window holds one of some disjoint pairs of cells, the blocker
//! answers each cell of a pair with the other, and no window is ever filled.
//!
//! One pair serves a run of windows along a line. Given the runs, finding the pairs is a matching
//! of cells to runs. Where some runs have too few cells among them, one is cut to reach others.

use super::cells::Cells;
use super::windows::{Run, Windows};
use crate::ai::free::position::{FREE, Position, SquareSet, stone};
use crate::ai::hashing::scatter;
use crate::engine::Side;

/// Cuts to try before giving up: this many, and one for every so many runs.
const CUTS: usize = 2;
const RUNS_A_CUT: usize = 2;

/// A pairing, or room to look for one.
#[derive(Clone)]
pub struct Pairing<const WORDS: usize> {
    runs: Vec<Run<WORDS>>,
    /// For each run, those of its cells that it has so far.
    pairs: Vec<Cells<WORDS>>,
    /// For each paired cell, its run.
    owners: Vec<u16>,
    paired: Cells<WORDS>,
    /// Pairs that are known to go well together, if any, as each cell's partner.
    partners: Vec<Cells<WORDS>>,
}

/// A run's windows parted before the one at `at`, and what becomes of the two parts.
#[derive(Clone, Copy)]
struct Cut {
    run: usize,
    at: usize,
    parts: Parts,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Parts {
    StandAlone,
    FirstJoinsPrevious,
    SecondJoinsNext,
}

impl<const WORDS: usize> Pairing<WORDS> {
    pub fn new(cells: usize, partners: Vec<Cells<WORDS>>) -> Self {
        let owners = vec![0; cells];
        Pairing { runs: Vec::new(), pairs: Vec::new(), owners, paired: Cells::NONE, partners }
    }

    /// Whether it has found one. The cuts are chosen greedily, so finding none proves nothing.
    #[inline(always)]
    pub fn find(&mut self, windows: &Windows<WORDS>) -> bool {
        self.runs.clear();
        if self.partners.is_empty() {
            self.runs.extend(windows.runs());
        } else {
            let has_partners = |cells: Cells<WORDS>| {
                cells.into_iter().any(|cell| !(self.partners[cell] & cells).is_empty())
            };
            self.runs
                .extend(windows.runs_while(|from, to| has_partners(to) || !has_partners(from)));
        }
        let most_runs = windows.cells().len() as usize / 2;
        if self.runs.len() > most_runs {
            return false;
        }
        self.pairs.clear();
        self.pairs.resize(self.runs.len(), Cells::NONE);
        self.paired = Cells::NONE;
        self.take_spare_cells();
        for turn in 0..CUTS + self.runs.len() / RUNS_A_CUT {
            let Some(crowded) = self.complete() else { return true };
            let may_add_run = self.runs.len() < most_runs;
            let Some(cut) = self.best_cut(windows, crowded, may_add_run, turn) else { break };
            self.apply(windows, cut);
        }
        false
    }

    /// The cells of the pairing that was found.
    pub fn cells(&self) -> Cells<WORDS> {
        self.paired
    }

    /// Those of them that it cannot do without. For any one of the others, runs can move over.
    #[inline(always)]
    pub fn needed_cells(&self) -> Cells<WORDS> {
        let mut needed = self.paired;
        loop {
            let before = needed;
            for (run, &pair) in self.runs.iter().zip(&self.pairs) {
                needed =
                    if (run.common - pair - needed).is_empty() { needed } else { needed - pair };
            }
            if needed == before {
                return needed;
            }
        }
    }

    /// A quick start, which leaves alone the cells of runs that have no choice.
    #[inline(always)]
    fn take_spare_cells(&mut self) {
        let [mut wanted, mut contested, mut bound] = [Cells::NONE; 3];
        for run in &self.runs {
            contested = contested | (wanted & run.common);
            wanted = wanted | run.common;
            bound = if run.common.len() == 2 { bound | run.common } else { bound };
        }
        for (at, (run, pair)) in self.runs.iter().zip(&mut self.pairs).enumerate() {
            let spare =
                run.common - self.paired - if run.common.len() == 2 { Cells::NONE } else { bound };
            for cell in (spare - contested).into_iter().chain(spare & contested).take(2) {
                *pair = *pair | Cells::only(cell);
                self.owners[cell] = at as u16;
            }
            self.paired = self.paired | *pair;
        }
    }

    /// Gives each run two cells, or else returns cells that are too few for the runs within them.
    #[inline(always)]
    fn complete(&mut self) -> Option<Cells<WORDS>> {
        for run in 0..self.runs.len() {
            while self.pairs[run].len() < 2 {
                let mut seen = Cells::NONE;
                if !self.gain_cell(run, &mut seen) {
                    return Some(seen);
                }
            }
        }
        None
    }

    /// Gives the run one more cell: a spare one, or that of a run which can gain another.
    fn gain_cell(&mut self, run: usize, seen: &mut Cells<WORDS>) -> bool {
        let common = self.runs[run].common;
        if let Some(cell) = (common - self.paired).first() {
            self.paired = self.paired | Cells::only(cell);
            self.hand_over(cell, run);
            return true;
        }
        *seen = *seen | self.pairs[run];
        while let Some(first) = (common - *seen).first() {
            let has_spare = |&cell: &usize| {
                !(self.runs[usize::from(self.owners[cell])].common - self.paired).is_empty()
            };
            let cell = (common - *seen).into_iter().find(has_spare).unwrap_or(first);
            let owner = usize::from(self.owners[cell]);
            if self.gain_cell(owner, seen) {
                self.pairs[owner] = self.pairs[owner] - Cells::only(cell);
                self.hand_over(cell, run);
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn hand_over(&mut self, cell: usize, run: usize) {
        self.pairs[run] = self.pairs[run] | Cells::only(cell);
        self.owners[cell] = run as u16;
    }

    /// Of the cuts that leave fewer of the `crowded` cells wanted, the one that opens most room.
    #[inline(always)]
    fn best_cut(
        &self,
        windows: &Windows<WORDS>,
        crowded: Cells<WORDS>,
        may_add_run: bool,
        turn: usize,
    ) -> Option<Cut> {
        let outside = |cells: Cells<WORDS>| (cells - crowded).len().min(2);
        let spare = |cells: Cells<WORDS>| (cells - self.paired).len().min(2);
        // How many cells a neighbour would surely have, if it can take on a part.
        let kept = |other: usize, part: Cells<WORDS>| {
            let common = self.runs.get(other)?.common & part;
            (common.len() >= 2).then(|| (common - (self.paired - self.pairs[other])).len().min(2))
        };
        let mut best = None;
        for (index, run) in self.runs.iter().enumerate() {
            if !(run.common - crowded).is_empty() {
                continue;
            }
            for at in run.start + 1..run.end {
                let [first, second] = windows.parted(run, at).map(|part| part.common);
                let mut consider = |merit: u32, parts| {
                    // Close calls fall differently each turn, or two cuts could undo each other for good.
                    let merit = 16 * merit + scatter((turn << 16 | at) as u64) as u32 % 128;
                    if best.is_none_or(|(most, _)| merit > most) {
                        best = Some((merit, Cut { run: index, at, parts }));
                    }
                };
                let reached = outside(first) + outside(second);
                if may_add_run && reached > 2 {
                    let room = (first | second).len().min(8);
                    consider(
                        4 * reached + 2 * (spare(first) + spare(second)) + room,
                        Parts::StandAlone,
                    );
                }
                for (other, given, left, parts) in [
                    (index.wrapping_sub(1), first, second, Parts::FirstJoinsPrevious),
                    (index + 1, second, first, Parts::SecondJoinsNext),
                ] {
                    if let Some(kept) = kept(other, given).filter(|_| outside(left) > 0) {
                        consider(4 + 12 * kept + 2 * spare(left), parts);
                    }
                }
            }
        }
        best.map(|(_, cut)| cut)
    }

    #[inline(always)]
    fn apply(&mut self, windows: &Windows<WORDS>, Cut { run, at, parts }: Cut) {
        let [first, second] = windows.parted(&self.runs[run], at);
        match parts {
            Parts::StandAlone => {
                self.replace(run, first);
                self.runs.insert(run + 1, second);
                self.pairs.insert(run + 1, Cells::NONE);
                for cell in self.paired {
                    self.owners[cell] += u16::from(usize::from(self.owners[cell]) > run);
                }
            }
            Parts::FirstJoinsPrevious => {
                self.replace(run - 1, self.runs[run - 1].joined(first));
                self.replace(run, second);
            }
            Parts::SecondJoinsNext => {
                self.replace(run + 1, second.joined(self.runs[run + 1]));
                self.replace(run, first);
            }
        }
    }

    #[inline(always)]
    fn replace(&mut self, at: usize, run: Run<WORDS>) {
        self.runs[at] = run;
        self.paired = self.paired - std::mem::replace(&mut self.pairs[at], Cells::NONE);
    }

    #[cfg(test)]
    pub fn pairs(&self) -> &[Cells<WORDS>] {
        &self.pairs
    }

    #[cfg(test)]
    pub fn commons(&self) -> impl Iterator<Item = Cells<WORDS>> {
        self.runs.iter().map(|run| run.common)
    }
}

/// Whether renju can never forbid X one of these squares, so long as X plays nowhere else.
pub fn is_free_of_fouls(position: &Position, paired: &SquareSet) -> bool {
    paired.iter().all(|square| {
        let mut threats = 0;
        for direction in 0..4 {
            let (mut room, mut stones) = (1, 0);
            for sign in [-1, 1] {
                let ray =
                    (1..=5).map(|distance| (distance, square.step(direction, sign * distance)));
                for (distance, other) in ray.take_while(|&(_, other)| {
                    [FREE, stone(Side::X)].contains(&position.content(other))
                }) {
                    room += 1;
                    stones += usize::from(
                        distance < 5 && (position.content(other) != FREE || paired.contains(other)),
                    );
                }
            }
            // An open three needs six cells; so does an overline, or two fours in one line.
            threats += match (room, stones) {
                (6.., 4..) => 2,
                (6.., 2..) | (5, 3..) => 1,
                _ => 0,
            };
        }
        threats < 2
    })
}
