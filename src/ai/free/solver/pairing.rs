//! Pairing strategies. If every window contains a pair from a set of disjoint pairs of cells, the
//! defender answers each cell of a pair with its partner, and no window is ever filled.
//!
//! One pair covers a run of consecutive windows along a line. Given the runs, finding the pairs is
//! a bipartite matching that gives each run two of its common cells. If some runs have too few
//! cells between them, one run is cut in two, because its parts have more common cells.

use super::cells::Cells;
use super::windows::{Run, Windows};
use crate::sys::hashing::scatter;

/// The number of cuts (splits of a run in two) that are always tried before giving up.
const BASE_CUTS: usize = 2;
/// The number of runs, divided by this, is the number of further cuts that are tried.
const RUNS_PER_CUT: usize = 2;

/// The state of a search for a pairing, and the pairing found.
#[derive(Clone)]
pub struct Pairing<const WORDS: usize> {
    runs: Vec<Run<WORDS>>,
    /// The cells matched to each run so far, at most two.
    pairs: Vec<Cells<WORDS>>,
    /// For each matched cell, the index of its run.
    owners: Vec<u16>,
    /// All matched cells.
    paired: Cells<WORDS>,
    /// Each cell's partner in the domino tiling, whose pairs are known to fit together. Empty if
    /// the tiling does not apply.
    partners: Vec<Cells<WORDS>>,
}

/// A split of a run before the window with index `at`, and what happens to the two parts.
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

    /// Searches for a pairing that covers `windows`, and returns whether it found one. The cuts are
    /// chosen greedily, so a failure proves nothing.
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
        let max_runs = windows.cells().len() as usize / 2;
        if self.runs.len() > max_runs {
            return false;
        }
        self.pairs.clear();
        self.pairs.resize(self.runs.len(), Cells::NONE);
        self.paired = Cells::NONE;
        self.match_greedily();
        for turn in 0..BASE_CUTS + self.runs.len() / RUNS_PER_CUT {
            let Some(crowded) = self.complete_matching() else { return true };
            let may_add_run = self.runs.len() < max_runs;
            let Some(cut) = self.best_cut(windows, crowded, may_add_run, turn) else { break };
            self.apply(windows, cut);
        }
        false
    }

    /// Returns the cells of the pairing that was found.
    #[cfg(test)]
    pub fn cells(&self) -> Cells<WORDS> {
        self.paired
    }

    /// Returns the paired cells that the pairing cannot lose. If any single other cell is taken,
    /// the runs can be rematched without it.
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

    /// Makes an initial greedy matching. If a run has only two common cells, runs with more may not
    /// take them.
    #[inline(always)]
    fn match_greedily(&mut self) {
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

    /// Matches two cells to every run and returns `None`. If that is impossible, returns a set of
    /// cells that is too small for the runs confined to it (a violation of Hall's condition).
    #[inline(always)]
    fn complete_matching(&mut self) -> Option<Cells<WORDS>> {
        for run in 0..self.runs.len() {
            while self.pairs[run].len() < 2 {
                let mut seen = Cells::NONE;
                if !self.augment(run, &mut seen) {
                    return Some(seen);
                }
            }
        }
        None
    }

    /// Searches for an augmenting path that gives `run` one more cell: an unmatched cell, or a cell
    /// whose run can be given another. Returns whether it succeeded.
    fn augment(&mut self, run: usize, seen: &mut Cells<WORDS>) -> bool {
        let common = self.runs[run].common;
        if let Some(cell) = (common - self.paired).first() {
            self.paired = self.paired | Cells::only(cell);
            self.assign(cell, run);
            return true;
        }
        *seen = *seen | self.pairs[run];
        while let Some(first) = (common - *seen).first() {
            let has_spare = |&cell: &usize| {
                !(self.runs[usize::from(self.owners[cell])].common - self.paired).is_empty()
            };
            let cell = (common - *seen).into_iter().find(has_spare).unwrap_or(first);
            let owner = usize::from(self.owners[cell]);
            if self.augment(owner, seen) {
                self.pairs[owner] = self.pairs[owner] - Cells::only(cell);
                self.assign(cell, run);
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn assign(&mut self, cell: usize, run: usize) {
        self.pairs[run] = self.pairs[run] | Cells::only(cell);
        self.owners[cell] = run as u16;
    }

    /// Among the cuts that reduce the demand for the `crowded` cells, returns the cut that makes
    /// the most other cells available.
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
        // Returns how many cells the neighbouring run `other` is sure to get after absorbing
        // `part`, or `None` if it cannot absorb it.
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
                let [first, second] = windows.split(run, at).map(|part| part.common);
                let mut consider = |score: u32, parts| {
                    // The noise breaks near-ties differently each turn. Without it, two cuts could
                    // undo each other forever.
                    let score = 16 * score + scatter((turn << 16 | at) as u64) as u32 % 128;
                    if best.is_none_or(|(best_score, _)| score > best_score) {
                        best = Some((score, Cut { run: index, at, parts }));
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
        let [first, second] = windows.split(&self.runs[run], at);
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

    /// Returns the cells that are common to the windows of each run. Any two of them cover the run.
    #[cfg(test)]
    pub fn commons(&self) -> impl Iterator<Item = Cells<WORDS>> {
        self.runs.iter().map(|run| run.common)
    }
}
