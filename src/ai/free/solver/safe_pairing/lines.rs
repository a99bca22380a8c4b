//! The lines of the board, and the ways to block each of them with one or two pairs.

use std::ops::Range;

use fnv::FnvHashMap;

use super::lanes::Lanes;
use crate::ai::free::solver::cells::Cells;
use crate::ai::free::solver::layout::{Layout, windows_of};
use crate::engine::{Game, Side};

/// A single pair is listed this many times among a line's choices. There are far more choices of
/// two pairs, which need twice the cells and would otherwise be tried too often.
const SINGLE_PAIR_WEIGHT: usize = 4;

/// A chain is cut after this many of the attacker's windows, so that two pairs can block each part.
const MAX_LIVE_WINDOWS: usize = 7;

/// The remembered choices are dropped once they take more than this many bytes.
const MAX_CHOICE_BYTES: usize = 1 << 20;

/// A chain of overlapping windows in one direction, or a part of a long chain.
#[derive(Clone)]
pub struct Line<const WORDS: usize> {
    pub direction: usize,
    cells: Cells<WORDS>,
    /// The cells of each window, including those that hold a stone.
    windows: Vec<Cells<WORDS>>,
    /// Whether the line shares cells with another part of its chain.
    is_cut: bool,
}

/// One or two pairs that block all of the attacker's windows on a line.
#[derive(Clone, Copy, Default)]
pub struct Choice<const WORDS: usize> {
    /// A single pair stands here twice.
    pub pairs: [Cells<WORDS>; 2],
    /// The first cells of the windows that contain a whole pair.
    pub in_five: Cells<WORDS>,
    /// The first cells of the stretches of four cells that contain a whole pair.
    pub in_four: Cells<WORDS>,
    /// The cells of the pair, if no other pair can lie on its chain.
    pub alone: Cells<WORDS>,
}

impl<const WORDS: usize> Choice<WORDS> {
    #[inline(always)]
    pub fn cells(&self) -> Cells<WORDS> {
        self.pairs[0] | self.pairs[1]
    }
}

/// The stones of a position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stones<const WORDS: usize> {
    pub attacker: Cells<WORDS>,
    pub defender: Cells<WORDS>,
}

/// Every line, with the choices for each arrangement of stones that has been met on it.
#[derive(Clone)]
pub struct Lines<const WORDS: usize> {
    pub all: Vec<Line<WORDS>>,
    pub choices: Vec<Choice<WORDS>>,
    known: FnvHashMap<(usize, Stones<WORDS>), Range<usize>>,
}

impl<const WORDS: usize> Lines<WORDS> {
    /// Collects the windows that either side can still fill in `game`.
    pub fn new(game: &Game, layout: &Layout, attacker: Side) -> Self {
        let (mut all, mut live) = (Vec::<Line<WORDS>>::new(), 0);
        let windows = windows_of(game);
        for window in windows.filter(|it| Side::BOTH.into_iter().any(|side| it.is_open_to(side))) {
            let direction = window.direction;
            let cells: Cells<WORDS> = window.points().map(|it| layout.cell(it)).collect();
            let is_live = usize::from(window.is_open_to(attacker));
            let continued =
                |it: &&mut Line<WORDS>| it.direction == direction && !(it.cells & cells).is_empty();
            let is_cut = match all.last_mut().filter(continued) {
                Some(line) if live + is_live <= MAX_LIVE_WINDOWS => {
                    (line.cells, live) = (line.cells | cells, live + is_live);
                    line.windows.push(cells);
                    continue;
                }
                Some(line) => {
                    line.is_cut = true;
                    true
                }
                None => false,
            };
            all.push(Line { direction, cells, windows: vec![cells], is_cut });
            live = is_live;
        }
        Lines { all, choices: Vec::new(), known: FnvHashMap::default() }
    }

    /// Returns the first cell of every window.
    pub fn window_starts(&self) -> Lanes<WORDS> {
        let mut starts = Lanes::default();
        for line in &self.all {
            let lane = &mut starts.0[line.direction];
            *lane = *lane | line.windows.iter().filter_map(|it| it.first()).collect();
        }
        starts
    }

    /// Forgets the choices if they take too much memory. Their indices are then no longer valid.
    pub fn limit_memory(&mut self) {
        if size_of_val(&self.choices[..]) > MAX_CHOICE_BYTES {
            self.choices.clear();
            self.known.clear();
        }
    }

    /// Returns the indices of the choices for the line with index `at`, or `None` if the attacker
    /// has no live window on it. The range is empty if two pairs are not enough.
    pub fn choices_for(&mut self, at: usize, stones: Stones<WORDS>) -> Option<Range<usize>> {
        let line = &self.all[at];
        line.live_windows(stones).next()?;
        let stones = Stones {
            attacker: stones.attacker & line.cells,
            defender: stones.defender & line.cells,
        };
        let range = self.known.entry((at, stones)).or_insert_with(|| {
            let start = self.choices.len();
            self.choices.extend(line.choices(stones));
            start..self.choices.len()
        });
        Some(range.clone())
    }
}

impl<const WORDS: usize> Line<WORDS> {
    /// Returns the free cells of each window that the attacker can still fill.
    fn live_windows(&self, stones: Stones<WORDS>) -> impl Iterator<Item = Cells<WORDS>> {
        let live = self.windows.iter().filter(move |&&it| (it & stones.defender).is_empty());
        live.map(move |&it| it - stones.attacker)
    }

    /// Returns the choices, without those that have all the cells of another.
    fn choices(&self, stones: Stones<WORDS>) -> Vec<Choice<WORDS>> {
        let live = Vec::from_iter(self.live_windows(stones));
        let (Some(&first), Some(&last)) = (live.first(), live.last()) else { return Vec::new() };
        let blocks_all = |pairs: &[_; 2]| live.iter().all(|&it| contains_a_pair(it, *pairs));
        let singles = pairs_in(first & last).map(|pair| [pair, pair]);
        let mut choices = Vec::from_iter(singles.filter(blocks_all).map(|it| self.choice(it)));
        let singles = choices.len();
        let doubles = pairs_in(first).flat_map(|a| pairs_in(last - a).map(move |b| [a, b]));
        for [a, b] in doubles.filter(blocks_all) {
            if choices.iter().all(|it| !(it.cells() - a - b).is_empty()) {
                choices.push(self.choice([a, b]));
            }
        }
        if choices.len() > singles {
            (1..SINGLE_PAIR_WEIGHT).for_each(|_| choices.extend_from_within(..singles));
        }
        choices
    }

    /// Returns the choice of two `pairs`, or of one pair that is given twice.
    fn choice(&self, pairs: [Cells<WORDS>; 2]) -> Choice<WORDS> {
        let start_if_paired = |it: Cells<WORDS>| it.first().filter(|_| contains_a_pair(it, pairs));
        let last_four = |window: &Cells<WORDS>| window.into_iter().skip(1).collect();
        Choice {
            pairs,
            alone: if self.is_cut { Cells::NONE } else { pairs[0] & pairs[1] },
            in_five: self.windows.iter().copied().filter_map(start_if_paired).collect(),
            in_four: self.windows.iter().map(last_four).filter_map(start_if_paired).collect(),
        }
    }
}

fn contains_a_pair<const WORDS: usize>(cells: Cells<WORDS>, pairs: [Cells<WORDS>; 2]) -> bool {
    pairs.into_iter().any(|pair| (pair - cells).is_empty())
}

fn pairs_in<const WORDS: usize>(cells: Cells<WORDS>) -> impl Iterator<Item = Cells<WORDS>> {
    let with_earlier = move |(at, cell)| {
        cells.into_iter().take(at).map(move |other| Cells::only(cell) | Cells::only(other))
    };
    cells.into_iter().enumerate().flat_map(with_earlier)
}
