//! What is left of a game: for one side, the cells that each of its live windows still lacks.

use super::cells::Cells;

/// The two roles, as indices.
pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;

/// No window here contains another, since whoever fills the larger has filled the smaller.
#[derive(Clone, Default)]
pub struct Windows<const WORDS: usize>(pub Vec<Cells<WORDS>>);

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
    pub fn new(mut all: Vec<Cells<WORDS>>) -> Self {
        all.sort_by_key(|window| window.len());
        let mut minimal: Vec<Cells<WORDS>> = Vec::new();
        for window in all {
            let mut smaller = minimal.iter().take_while(|other| other.len() < window.len());
            if !smaller.any(|&other| (other - window).is_empty()) && !minimal.contains(&window) {
                minimal.push(window);
            }
        }
        Windows(minimal)
    }

    /// Becomes `before` with the side's own stone on `cell`.
    #[inline(always)]
    pub fn fill(&mut self, before: &Self, cell: usize) {
        self.0.clear();
        for &window in &before.0 {
            if window.contains(cell) {
                self.0.push(window - Cells::only(cell));
            }
        }
        let shrunk = self.0.len();
        for &window in &before.0 {
            let covers = self.0[..shrunk]
                .iter()
                .fold(false, |found, &small| found | (small - window).is_empty());
            if !covers {
                self.0.push(window);
            }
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
