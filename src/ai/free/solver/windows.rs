//! The solver's view of a position: for each side, the cells still missing from each live window.

use super::cells::Cells;

/// The index of the side that tries to force a win, in arrays with one value per role.
pub const ATTACKER: usize = 0;
/// The index of the side that tries to prevent the attacker's win.
pub const DEFENDER: usize = 1;

/// One side's live windows, each as the set of its missing cells. They are listed line by line, in
/// order along each line. A window that is a superset of its neighbour is dropped, because filling
/// it would fill the neighbour first.
#[derive(Clone, Default)]
pub struct Windows<const WORDS: usize>(pub Vec<Cells<WORDS>>);

/// The consecutive windows `start..end`, and the cells that are common to all of them.
#[derive(Clone, Copy)]
pub struct Run<const WORDS: usize> {
    pub start: usize,
    pub end: usize,
    pub common: Cells<WORDS>,
}

impl<const WORDS: usize> Run<WORDS> {
    #[inline(always)]
    pub fn joined(self, next: Self) -> Self {
        Run { start: self.start, end: next.end, common: self.common & next.common }
    }
}

/// The threats of a side's windows that lack one or two cells.
pub struct WindowThreats<const WORDS: usize> {
    /// The cells that complete a window.
    pub wins: Cells<WORDS>,
    /// The cells that make a four: a threat to win with the next move.
    pub fours: Cells<WORDS>,
    /// The cells that make two fours at once.
    pub forks: Cells<WORDS>,
}

/// The fixed-point value of 1 in the Erdős–Selfridge potential. A window that lacks n cells
/// contributes 2^-n.
pub const WHOLE_POTENTIAL: u64 = 1 << 26;

impl<const WORDS: usize> Windows<WORDS> {
    /// Collects windows that are listed line by line, in order along each line.
    pub fn new(all: impl Iterator<Item = Cells<WORDS>>) -> Self {
        let mut windows = Windows::default();
        all.for_each(|window| windows.push(window));
        windows
    }

    #[inline(always)]
    fn push(&mut self, window: Cells<WORDS>) {
        while let Some(&last) = self.0.last() {
            if (last - window).is_empty() {
                return;
            }
            if !(window - last).is_empty() {
                break;
            }
            self.0.pop();
        }
        self.0.push(window);
    }

    /// Sets these windows to `before` after their own side plays `cell`.
    #[inline(always)]
    pub fn fill(&mut self, before: &Self, cell: usize) {
        self.0.clear();
        for &window in &before.0 {
            self.push(window - Cells::only(cell));
        }
    }

    /// Sets these windows to `before` after the other side plays `cell`.
    #[inline(always)]
    pub fn block(&mut self, before: &Self, cell: usize) {
        self.0.clone_from(&before.0);
        self.retain(|window| !window.contains(cell));
    }

    #[inline(always)]
    fn retain(&mut self, wanted: impl Fn(Cells<WORDS>) -> bool) {
        let mut kept = 0;
        for at in 0..self.0.len() {
            let window = self.0[at];
            self.0[kept] = window;
            kept += usize::from(wanted(window));
        }
        self.0.truncate(kept);
    }

    /// Returns the cells that are missing from any window.
    #[inline(always)]
    pub fn cells(&self) -> Cells<WORDS> {
        self.0.iter().fold(Cells::NONE, |all, &window| all | window)
    }

    /// Splits the windows into the fewest runs that each have at least two common cells. A window
    /// that lacks only one cell forms a run of its own.
    #[inline(always)]
    pub fn runs(&self) -> impl Iterator<Item = Run<WORDS>> {
        self.runs_while(|_, _| true)
    }

    /// Splits the windows like `runs`, but also ends a run when `may_shrink(old, new)` refuses to
    /// reduce its common cells.
    #[inline(always)]
    pub fn runs_while(
        &self,
        may_shrink: impl Fn(Cells<WORDS>, Cells<WORDS>) -> bool,
    ) -> impl Iterator<Item = Run<WORDS>> {
        let mut end = 0;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let (start, mut common) = (end, *self.0.get(end)?);
                end += 1;
                while let Some(shrunk) = self.0.get(end).map(|&next| next & common)
                    && shrunk.len() >= 2
                    && may_shrink(common, shrunk)
                {
                    (common, end) = (shrunk, end + 1);
                }
                Some(Run { start, end, common })
            },
        )
    }

    /// Splits `run` into the windows before index `at` and the windows from `at` on.
    #[inline(always)]
    pub fn split(&self, run: &Run<WORDS>, at: usize) -> [Run<WORDS>; 2] {
        [(run.start, at), (at, run.end)].map(|(start, end)| {
            let common = self.0[start..end].iter().fold(Cells::ALL, |all, &window| all & window);
            Run { start, end, common }
        })
    }

    /// Returns the Erdős–Selfridge potential, in units of one over [`WHOLE_POTENTIAL`].
    #[inline(always)]
    pub fn potential(&self) -> u64 {
        self.0.iter().map(|window| WHOLE_POTENTIAL >> window.len()).sum()
    }

    #[inline(always)]
    pub fn threats(&self) -> WindowThreats<WORDS> {
        let mut threats =
            WindowThreats { wins: Cells::NONE, fours: Cells::NONE, forks: Cells::NONE };
        for &window in &self.0 {
            match window.len() {
                1 => threats.wins = threats.wins | window,
                2 => {
                    threats.forks = threats.forks | (threats.fours & window);
                    threats.fours = threats.fours | window;
                }
                _ => {}
            }
        }
        threats
    }

    /// Returns the cells on which one stone of the opponent defuses all of `forks`.
    pub fn fork_stoppers(&self, forks: Cells<WORDS>) -> Cells<WORDS> {
        forks.into_iter().fold(Cells::ALL, |stoppers, fork| {
            let fours = self.0.iter().filter(|window| window.len() == 2 && window.contains(fork));
            let cells = fours.fold(Cells::NONE, |all, &window| all | window);
            stoppers & if cells.len() == 3 { cells } else { Cells::only(fork) }
        })
    }
}

/// Removes the windows that neither side can fill because they contain twins. Twins are two cells
/// that lie in exactly the same windows, so a move on one is answered on the other. Afterwards
/// `dominators` is valid for the remaining windows.
#[inline(always)]
pub fn remove_twinned_windows<const WORDS: usize>(
    sides: &mut [Windows<WORDS>; 2],
    dominators: &mut [Cells<WORDS>],
) {
    loop {
        find_dominators(sides, dominators);
        let mut twins = Cells::NONE;
        for cell in sides[0].cells() | sides[1].cells() {
            if (dominators[cell] - Cells::only(cell))
                .into_iter()
                .any(|other| dominators[other].contains(cell))
            {
                twins = twins | Cells::only(cell);
            }
        }
        if twins.is_empty() {
            return;
        }
        sides.iter_mut().for_each(|side| side.retain(|window| (window & twins).is_empty()));
    }
}

/// Sets each cell's entry in `dominators` to the cells that lie in every window containing that
/// cell.
#[inline(always)]
pub fn find_dominators<const WORDS: usize>(
    sides: &[Windows<WORDS>; 2],
    dominators: &mut [Cells<WORDS>],
) {
    dominators.fill(Cells::ALL);
    for side in sides {
        for &window in &side.0 {
            for cell in window {
                dominators[cell] = dominators[cell] & window;
            }
        }
    }
}
