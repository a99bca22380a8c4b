//! The exact solver. It runs null-window searches, each testing whether the score reaches one
//! target value, until a position's score is known.

use std::sync::atomic::AtomicU64;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use super::bitboard::Bitboard;
use super::book::Book;
use super::layout::{Discs, Layout};
use super::node::Node;
use super::null_window::{InProgress, NullWindowSearch};
use super::score::win_score;
use super::table::GrowingTable;
use crate::ai::budget::Budget;

/// Wins that take a side at most this many further discs are tested first. They are cheap to rule
/// out, and are the usual result of a mistake.
const SHORT_WIN: i32 = 6;
/// With more free cells than this, a search for a win of any length could overflow the stack, so
/// the solver tests the shortest wins and losses first.
const MAX_FREE_FOR_FULL_SEARCH: u32 = 128;
const STACK_BYTES: usize = 16 << 20;

/// A position with the lower and upper bound proven so far on its score.
#[derive(Clone, Copy)]
pub struct Bounds<B> {
    pub discs: Discs<B>,
    pub lower: i32,
    pub upper: i32,
    /// A move that achieves `lower`. It is the empty set if the game is over.
    pub cell: B,
}

impl<B: Bitboard> Bounds<B> {
    pub fn exactly(discs: Discs<B>, score: i32, cells: B) -> Bounds<B> {
        Bounds { discs, lower: score, upper: score, cell: cells.lowest() }
    }

    pub fn is_exact(&self) -> bool {
        self.lower == self.upper
    }

    /// Returns whether the bounds settle the result as a win, draw or loss.
    pub fn is_decided(&self) -> bool {
        self.is_exact() || self.lower > 0 || self.upper < 0
    }

    /// Returns the next target score to test. A test is cheap far from the true score and most
    /// expensive next to it, so short wins are tested first, and then scores outwards from a draw.
    fn next_target(&self, free: u32) -> i32 {
        let (lower, upper) = (self.lower, self.upper);
        let short = win_score(free) - SHORT_WIN;
        if free > MAX_FREE_FOR_FULL_SEARCH {
            if lower > 0 || (upper > 0 && upper >= -lower) { upper } else { lower + 1 }
        } else if short > 1 && lower < short && short <= upper {
            short
        } else if short > 1 && lower < 1 - short && 1 - short <= upper {
            1 - short
        } else {
            1.clamp(lower + 1, upper)
        }
    }
}

/// Finds exact scores, using the book, the transposition table and `threads` threads.
pub struct Solver<'a, B: Bitboard> {
    pub layout: &'a Layout<B>,
    pub table: &'a mut GrowingTable,
    pub book: Book<'a>,
    pub threads: usize,
    /// The callback that receives the node count about once a second.
    pub progress: &'a mut dyn FnMut(u64),
}

impl<B: Bitboard> Solver<'_, B> {
    /// Returns the bounds known without a search, including the book's. The position must not be
    /// won already.
    pub fn initial_bounds(&self, discs: Discs<B>) -> Bounds<B> {
        let (layout, taken, free) = (self.layout, discs.all(), self.layout.free_count(discs));
        let exactly = |score, cells: B| Bounds::exactly(discs, score, cells);
        let playable = layout.playable(taken);
        let wins = layout.winning_moves(discs);
        let node = Node::of(self.layout, discs);
        if wins.any() || free == 0 {
            exactly(win_score(free), wins)
        } else if !node.moves.any() {
            let blocks = playable & node.threats;
            exactly(-win_score(free - 1), if blocks.any() { blocks } else { playable })
        } else if let Some((score, cell)) = self.book.get(layout, discs) {
            exactly(score, cell)
        } else {
            let [lower, upper] = [3, 2].map(|moves| win_score(free.saturating_sub(moves)));
            Bounds { discs, lower: -lower, upper, cell: node.moves.lowest() }
        }
    }

    /// Raises `bounds.lower` or lowers `bounds.upper` by one null-window search after another,
    /// until `is_enough` accepts the bounds. Returns `false` if the budget or the memory ran out
    /// first.
    pub fn tighten_bounds(
        &mut self,
        bounds: &mut Bounds<B>,
        is_enough: fn(&Bounds<B>) -> bool,
        budget: &Budget,
    ) -> bool {
        let node = Node::of(self.layout, bounds.discs);
        while !is_enough(bounds) {
            let target = bounds.next_target(node.free);
            match self.search(node, target, budget) {
                Some((score, cell)) if score >= target => {
                    (bounds.lower, bounds.cell) = (score, cell)
                }
                Some((score, _)) => bounds.upper = score,
                None => return false,
            }
        }
        true
    }

    /// Returns a line of perfect play from a position whose score is exact, until the game or the
    /// budget ends.
    pub fn line(&mut self, mut bounds: Bounds<B>, budget: &Budget) -> Vec<B> {
        let mut line = Vec::new();
        while bounds.cell.any() {
            line.push(bounds.cell);
            if (self.layout.winning_moves(bounds.discs) & bounds.cell).any() {
                break;
            }
            let score = -bounds.lower;
            bounds = self.initial_bounds(bounds.discs.after(bounds.cell));
            if bounds.lower < score {
                let Some((_, cell)) =
                    self.search(Node::of(self.layout, bounds.discs), score, budget)
                else {
                    break;
                };
                (bounds.lower, bounds.cell) = (score, cell);
            }
        }
        line
    }

    /// Runs [`NullWindowSearch::search`] on all threads. Returns `None` if the budget or the memory
    /// runs out. The search restarts whenever the table grows, which costs little.
    fn search(&mut self, node: Node<B>, target: i32, budget: &Budget) -> Option<(i32, B)> {
        while !budget.is_spent() {
            let (table, room) = self.table.grow_if_needed()?;
            let (before, progress) = (budget.nodes(), &mut *self.progress);
            let found = budget.lend(room, |turn| {
                let work = |in_progress: Option<&InProgress>| {
                    let mut search =
                        NullWindowSearch::new(self.layout, table, in_progress, turn.meter());
                    let found = search.search(node, target);
                    (!search.meter.is_spent()).then_some(found)
                };
                race(self.threads, turn, work, &mut || progress(before + turn.nodes()))
            });
            self.table.add_nodes(budget.nodes() - before);
            if found.is_some() || budget.nodes() - before < room {
                return found;
            }
        }
        None
    }
}

/// Runs `work` on each thread and returns the first answer, calling `tick` each second until then.
fn race<T: Send>(
    threads: usize,
    budget: &Budget,
    work: impl Fn(Option<&InProgress>) -> Option<T> + Sync,
    tick: &mut dyn FnMut(),
) -> Option<T> {
    let in_progress: Option<InProgress> = (threads > 1).then_some([const { AtomicU64::new(0) }; _]);
    let (answers, first_answer) = channel();
    std::thread::scope(|scope| {
        for answers in vec![answers; threads] {
            let (work, in_progress) = (&work, in_progress.as_ref());
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            // If a thread cannot be started, the search only takes longer.
            let _ =
                thread.spawn_scoped(scope, move || work(in_progress).map(|it| answers.send(it)));
        }
        let found = loop {
            match first_answer.recv_timeout(Duration::from_secs(1)) {
                Err(RecvTimeoutError::Timeout) => tick(),
                found => break found.ok(),
            }
        };
        budget.end();
        found
    })
}
