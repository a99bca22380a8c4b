//! What is left of a game: for one side, the cells that each of its live windows still lacks.

use super::cells::Cells;

/// The two roles, as indices.
pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;

/// The windows stand line by line, and in order along each. None contains its neighbour, since
/// whoever fills the larger has filled the smaller.
#[derive(Clone, Default)]
pub struct Windows<const WORDS: usize>(pub Vec<Cells<WORDS>>);

/// The windows from `start` to before `end`, and the cells that lie in all of them.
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

/// What a side's short windows threaten.
pub struct Pressure<const WORDS: usize> {
    /// Cells that complete a window.
    pub wins: Cells<WORDS>,
    /// Cells that leave a win to be blocked.
    pub fours: Cells<WORDS>,
    /// Cells that leave two.
    pub forks: Cells<WORDS>,
}

/// A window's share of the Erdős–Selfridge potential is one half for each cell that it lacks.
pub const WHOLE_POTENTIAL: u64 = 1 << 26;

impl<const WORDS: usize> Windows<WORDS> {
    /// From windows in that order.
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

    /// Becomes `before` with the side's own stone on `cell`.
    #[inline(always)]
    pub fn fill(&mut self, before: &Self, cell: usize) {
        self.0.clear();
        for &window in &before.0 {
            self.push(window - Cells::only(cell));
        }
    }

    /// Becomes `before` with the other side's stone on `cell`.
    #[inline(always)]
    pub fn block(&mut self, before: &Self, cell: usize) {
        self.0.clone_from(&before.0);
        self.keep(|window| !window.contains(cell));
    }

    #[inline(always)]
    fn keep(&mut self, wanted: impl Fn(Cells<WORDS>) -> bool) {
        let mut kept = 0;
        for at in 0..self.0.len() {
            let window = self.0[at];
            self.0[kept] = window;
            kept += usize::from(wanted(window));
        }
        self.0.truncate(kept);
    }

    #[inline(always)]
    pub fn cells(&self) -> Cells<WORDS> {
        self.0.iter().fold(Cells::NONE, |all, &window| all | window)
    }

    /// The fewest runs that each have two cells in common, unless a window has only one.
    #[inline(always)]
    pub fn runs(&self) -> impl Iterator<Item = Run<WORDS>> {
        self.runs_while(|_, _| true)
    }

    /// As `runs`, but a run also ends where its common cells `may_shrink` no further.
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

    /// The run's windows before the one at `at`, and the rest.
    #[inline(always)]
    pub fn parted(&self, run: &Run<WORDS>, at: usize) -> [Run<WORDS>; 2] {
        [(run.start, at), (at, run.end)].map(|(start, end)| {
            let common = self.0[start..end].iter().fold(Cells::ALL, |all, &window| all & window);
            Run { start, end, common }
        })
    }

    #[inline(always)]
    pub fn potential(&self) -> u64 {
        self.0.iter().map(|window| WHOLE_POTENTIAL >> window.len()).sum()
    }

    #[inline(always)]
    pub fn pressure(&self) -> Pressure<WORDS> {
        let mut pressure = Pressure { wins: Cells::NONE, fours: Cells::NONE, forks: Cells::NONE };
        for &window in &self.0 {
            match window.len() {
                1 => pressure.wins = pressure.wins | window,
                2 => {
                    pressure.forks = pressure.forks | (pressure.fours & window);
                    pressure.fours = pressure.fours | window;
                }
                _ => {}
            }
        }
        pressure
    }

    /// The cells where a block leaves none of `forks`.
    pub fn fork_stoppers(&self, forks: Cells<WORDS>) -> Cells<WORDS> {
        forks.into_iter().fold(Cells::ALL, |stoppers, fork| {
            let prongs = self.0.iter().filter(|window| window.len() == 2 && window.contains(fork));
            let cells = prongs.fold(Cells::NONE, |all, &window| all | window);
            stoppers & if cells.len() == 3 { cells } else { Cells::only(fork) }
        })
    }
}

/// Removes the windows that neither side can use: of two cells that lie in just the same windows,
/// one is answered with the other. `companions` is left true of what remains.
#[inline(always)]
pub fn drop_twinned<const WORDS: usize>(
    sides: &mut [Windows<WORDS>; 2],
    companions: &mut [Cells<WORDS>],
) {
    loop {
        narrow_companions(sides, companions);
        let mut twins = Cells::NONE;
        for cell in sides[0].cells() | sides[1].cells() {
            if (companions[cell] - Cells::only(cell))
                .into_iter()
                .any(|other| companions[other].contains(cell))
            {
                twins = twins | Cells::only(cell);
            }
        }
        if twins.is_empty() {
            return;
        }
        sides.iter_mut().for_each(|side| side.keep(|window| (window & twins).is_empty()));
    }
}

/// Sets each cell's entry to the cells that lie in all of its windows.
#[inline(always)]
pub fn narrow_companions<const WORDS: usize>(
    sides: &[Windows<WORDS>; 2],
    companions: &mut [Cells<WORDS>],
) {
    companions.fill(Cells::ALL);
    for side in sides {
        for &window in &side.0 {
            for cell in window {
                companions[cell] = companions[cell] & window;
            }
        }
    }
}
