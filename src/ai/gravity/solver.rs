//! Exact values: asking the provers one target after another, until a position's score is known.

use std::sync::atomic::AtomicU64;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use super::bits::Bits;
use super::book::Book;
use super::frame::{Discs, Frame};
use super::node::Node;
use super::prover::{Prover, Underway};
use super::score::win_score;
use super::table::Growing;
use crate::ai::budget::Budget;

/// A win within so many of a side's discs is cheap to rule out, and is the usual one after a mistake.
const SHORT_WIN: i32 = 6;
/// With more cells free than this, a search for any win at all would go too deep for the stack.
const LONGEST_GAME: u32 = 128;
const STACK_BYTES: usize = 16 << 20;

/// What is known so far of a position's score.
#[derive(Clone, Copy)]
pub struct Bounds<B> {
    pub discs: Discs<B>,
    pub least: i32,
    pub most: i32,
    /// A move that reaches `least`. No cell if the game is over.
    pub cell: B,
}

impl<B: Bits> Bounds<B> {
    pub fn exactly(discs: Discs<B>, score: i32, cells: B) -> Bounds<B> {
        Bounds { discs, least: score, most: score, cell: cells.lowest() }
    }

    pub fn is_exact(&self) -> bool {
        self.least == self.most
    }

    /// Whether it is known who wins.
    pub fn is_decided(&self) -> bool {
        self.is_exact() || self.least > 0 || self.most < 0
    }

    /// A target is cheap far from the score, and dearest next to it. So short wins come first,
    /// and then the search steps outwards from a draw.
    fn next_target(&self, free: u32) -> i32 {
        let (least, most) = (self.least, self.most);
        let short = win_score(free) - SHORT_WIN;
        if free > LONGEST_GAME {
            if least > 0 || (most > 0 && most >= -least) { most } else { least + 1 }
        } else if short > 1 && least < short && short <= most {
            short
        } else if short > 1 && least < 1 - short && 1 - short <= most {
            1 - short
        } else {
            1.clamp(least + 1, most)
        }
    }
}

pub struct Solver<'a, B: Bits> {
    pub frame: &'a Frame<B>,
    pub table: &'a mut Growing,
    pub book: Book<'a>,
    pub threads: usize,
    /// Gets the count of positions about once a second.
    pub progress: &'a mut dyn FnMut(u64),
}

impl<B: Bits> Solver<'_, B> {
    /// What needs no search, of a position that nobody has won.
    pub fn first_bounds(&self, discs: Discs<B>) -> Bounds<B> {
        let (frame, taken, free) = (self.frame, discs.all(), self.frame.free(discs));
        let exactly = |score, cells: B| Bounds::exactly(discs, score, cells);
        let playable = frame.playable(taken);
        let wins = frame.wins(discs);
        let node = Node::of(self.frame, discs);
        if wins.any() || free == 0 {
            exactly(win_score(free), wins)
        } else if !node.moves.any() {
            let blocks = playable & node.threats;
            exactly(-win_score(free - 1), if blocks.any() { blocks } else { playable })
        } else if let Some((score, cell)) = self.book.get(frame, discs) {
            exactly(score, cell)
        } else {
            let [least, most] = [3, 2].map(|moves| win_score(free.saturating_sub(moves)));
            Bounds { discs, least: -least, most, cell: node.moves.lowest() }
        }
    }

    /// Narrows the bounds until they are `enough`, and tells whether the budget lasted.
    pub fn narrow(
        &mut self,
        bounds: &mut Bounds<B>,
        enough: fn(&Bounds<B>) -> bool,
        budget: &Budget,
    ) -> bool {
        let node = Node::of(self.frame, bounds.discs);
        while !enough(bounds) {
            let target = bounds.next_target(node.free);
            match self.bound(node, target, budget) {
                Some((score, cell)) if score >= target => {
                    (bounds.least, bounds.cell) = (score, cell)
                }
                Some((score, _)) => bounds.most = score,
                None => return false,
            }
        }
        true
    }

    /// Perfect play from a position of known score, to the end of the game or of the budget.
    pub fn line(&mut self, mut bounds: Bounds<B>, budget: &Budget) -> Vec<B> {
        let mut line = Vec::new();
        while bounds.cell.any() {
            line.push(bounds.cell);
            if (self.frame.wins(bounds.discs) & bounds.cell).any() {
                break;
            }
            let score = -bounds.least;
            bounds = self.first_bounds(bounds.discs.after(bounds.cell));
            if bounds.least < score {
                let Some((_, cell)) = self.bound(Node::of(self.frame, bounds.discs), score, budget)
                else {
                    break;
                };
                (bounds.least, bounds.cell) = (score, cell);
            }
        }
        line
    }

    /// As [`Prover::bound`]. The search starts again whenever the table grows, and loses little by it.
    fn bound(&mut self, node: Node<B>, target: i32, budget: &Budget) -> Option<(i32, B)> {
        while !budget.is_spent() {
            let (proofs, room) = self.table.with_room()?;
            let (before, progress) = (budget.nodes(), &mut *self.progress);
            let found = budget.lend(room, |turn| {
                let work = |underway: Option<&Underway>| {
                    let mut prover = Prover::new(self.frame, proofs, underway, turn.meter());
                    let found = prover.bound(node, target);
                    (!prover.meter.is_spent()).then_some(found)
                };
                race(self.threads, turn, work, &mut || progress(before + turn.nodes()))
            });
            self.table.count(budget.nodes() - before);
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
    work: impl Fn(Option<&Underway>) -> Option<T> + Sync,
    tick: &mut dyn FnMut(),
) -> Option<T> {
    let underway: Option<Underway> = (threads > 1).then_some([const { AtomicU64::new(0) }; _]);
    let (answers, first_answer) = channel();
    std::thread::scope(|scope| {
        for answers in vec![answers; threads] {
            let (work, underway) = (&work, underway.as_ref());
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            // With fewer threads than were asked for, it only takes longer.
            let _ = thread.spawn_scoped(scope, move || work(underway).map(|it| answers.send(it)));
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
