//! One thread's search for the answer to one question: does the side to move reach a target score?

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bits::Bits;
use super::follow_up::Aim;
use super::frame::{Discs, Frame};
use super::node::Node;
use super::order::{PROMISE, Ranking};
use super::score::win_score;
use super::table::{Fact, Proofs};
use crate::ai::budget::Meter;
use crate::ai::vector::Vectors;

/// With fewer cells free, searching again is quicker than a look in the table.
const LEAST_FREE_TO_KEEP: u32 = 8;
/// With fewer, two threads lose little by searching the same position.
const LEAST_FREE_TO_SHARE: u32 = 20;
const NO_SCORE: i32 = -1_000;

/// The keys of positions that some thread is searching.
pub type Underway = [AtomicU64; 1024];

/// The moves that need a search, and by column what each leads to.
struct Options<B: Bits> {
    count: usize,
    /// The likeliest first. Each is a rank times 32, and a column.
    order: B::Columns<i32>,
    replies: B::Columns<B>,
    threats: B::Columns<B>,
    keys: B::Columns<u64>,
}

pub struct Prover<'a, B: Bits> {
    frame: &'a Frame<B>,
    proofs: &'a Proofs,
    underway: Option<&'a Underway>,
    vectors: Vectors,
    pub meter: Meter<'a>,
    nodes: u64,
}

impl<'a, B: Bits> Prover<'a, B> {
    pub fn new(
        frame: &'a Frame<B>,
        proofs: &'a Proofs,
        underway: Option<&'a Underway>,
        meter: Meter<'a>,
    ) -> Self {
        Prover { frame, proofs, underway, vectors: Vectors::detect(), meter, nodes: 0 }
    }

    /// A score of `target` or more that the mover reaches, with a move that does; or else a lower
    /// one that it cannot exceed. The mover must have a safe move. The answer means nothing once
    /// the meter is spent.
    pub fn bound(&mut self, node: Node<B>, target: i32) -> (i32, B) {
        self.meter.count_node();
        self.nodes += 1;
        let (none, order, keys) = (B::columns(B::NONE), B::columns(0), B::columns(0));
        let mut options = Options { count: 0, order, replies: none, threats: none, keys };
        let (mut best, cell) = B::run(
            self.vectors,
            #[inline(always)]
            || self.settle_or_list(node, target, &mut options),
        );
        if best >= target {
            return (best, cell);
        }
        let underway = self.underway.filter(|_| node.free >= LEAST_FREE_TO_SHARE);
        let (mut waiting, mut put_off) = ((1_u32 << options.count) - 1, 0_u32);
        while waiting | put_off != 0 {
            let is_again = waiting == 0;
            let queue = if is_again { &mut put_off } else { &mut waiting };
            let index = queue.trailing_zeros() as usize;
            *queue &= *queue - 1;
            let column = (options.order.as_ref()[index] & 31) as usize;
            let key = options.keys.as_ref()[column];
            // The first move mostly decides, so threads search it together and share out the others.
            let mark = underway.map(|keys| &keys[key as usize % keys.len()]);
            if mark.is_some_and(|mark| mark.swap(key, Relaxed) == key) && index > 0 && !is_again {
                put_off |= 1 << index;
                continue;
            }
            let cell = node.moves & self.frame.columns.as_ref()[column];
            let child = Node {
                discs: node.discs.after(cell),
                moves: options.replies.as_ref()[column],
                threats: options.threats.as_ref()[column],
                free: node.free - 1,
            };
            let known = underway.and_then(|_| self.proofs.get(key)?.bound_for(1 - target));
            let score = -known.unwrap_or_else(|| self.search_and_keep(child, 1 - target, key));
            if let Some(mark) = mark {
                mark.store(0, Relaxed);
            }
            if score >= target || self.meter.is_spent() {
                return (score, cell);
            }
            best = best.max(score);
        }
        (best, B::NONE)
    }

    #[inline(always)]
    fn search_and_keep(&mut self, node: Node<B>, target: i32, key: u64) -> i32 {
        let before = self.nodes;
        let score = self.bound(node, target).0;
        if node.free >= LEAST_FREE_TO_KEEP && !self.meter.is_spent() {
            self.proofs.insert(key, Fact { score, is_least: score >= target }, self.nodes - before);
        }
        score
    }

    /// As [`Prover::bound`], for the moves that need no search. The others go into `options`.
    #[inline(always)]
    fn settle_or_list(&self, node: Node<B>, target: i32, options: &mut Options<B>) -> (i32, B) {
        // With a copy, the compiler knows that no write below changes it.
        let frame = &{ *self.frame };
        let (columns, Discs { own, other }) = (frame.columns.as_ref(), node.discs);
        // After a safe move, each side wins no sooner than with its second disc.
        let least = -win_score(node.free.saturating_sub(3));
        if least >= target {
            return (least, node.moves.lowest());
        }

        let aim = Aim::new(frame, node.free - 1, target);
        let [mut threats, mut replies, mut forks, mut holds] = [B::columns(B::NONE); 4];
        for (column, &cells) in columns.iter().enumerate() {
            let cell = node.moves & cells;
            if B::IS_BYTEWISE || cell.any() {
                let winning = frame.winning(own | cell, own | other | cell);
                let safe = frame.safe_moves(own | other | cell, winning);
                let is_held = aim.is_reached(frame, own | cell, other, winning);
                (threats.as_mut()[column], replies.as_mut()[column]) = (winning, safe);
                forks.as_mut()[column] = if safe.any() { B::NONE } else { cell };
                holds.as_mut()[column] = if is_held { cell } else { B::NONE };
            }
        }
        (options.threats, options.replies) = (threats, replies);
        let forks = B::union(forks);
        let holds = if frame.follow_up { B::union(holds) } else { B::NONE };
        if forks.any() {
            return (win_score(node.free.saturating_sub(2)), forks.lowest());
        } else if holds.any() {
            return (target.max(0), holds.lowest());
        }

        // Upright windows alone never win: each is blocked as soon as it lacks one disc.
        let (own_live, own_sideways) = frame.in_windows(frame.cells ^ other);
        let most = if own_sideways.any() { win_score(node.free.saturating_sub(4)) } else { 0 };
        if most < target {
            return (most, B::NONE);
        }
        let [mut other_live, mut disarming] = [B::columns(B::NONE); 2];
        for (column, &cells) in columns.iter().enumerate() {
            let cell = node.moves & cells;
            if B::IS_BYTEWISE || cell.any() {
                let (live, sideways) = frame.in_windows(frame.cells ^ own ^ cell);
                disarming.as_mut()[column] = if sideways.any() { B::NONE } else { cell };
                other_live.as_mut()[column] = live & other;
            }
        }
        let disarming = B::union(disarming);
        if disarming.any() && target <= 0 {
            return (0, disarming.lowest());
        }

        let is_kept = node.free > LEAST_FREE_TO_KEEP;
        let (ranking, mut ranked, mut count) = (Ranking::new(frame, node), B::columns(0), 0);
        for cell in node.moves.each() {
            let column = frame.column(cell);
            if is_kept {
                let live =
                    Discs { own: other_live.as_ref()[column], other: own_live & (own | cell) };
                let key = key(frame, live, own | other | cell);
                self.proofs.prefetch(key);
                options.keys.as_mut()[column] = key;
            }
            let rank =
                ranking.rank(frame, cell, threats.as_ref()[column], replies.as_ref()[column]);
            ranked.as_mut()[count] = rank * 32 + column as i32;
            count += 1;
        }
        let mut best = NO_SCORE;
        for &(mut entry) in &ranked.as_ref()[..count] {
            let column = (entry & 31) as usize;
            if is_kept && let Some(fact) = self.proofs.get(options.keys.as_ref()[column]) {
                match fact.bound_for(1 - target) {
                    Some(score) if -score >= target => {
                        return (-score, node.moves & columns[column]);
                    }
                    Some(score) => {
                        best = best.max(-score);
                        continue;
                    }
                    None => entry += 32 * PROMISE * i32::from(!fact.is_least),
                }
            }
            // An insertion sort without branches, which could not be foreseen.
            for placed in &mut options.order.as_mut()[..options.count] {
                (*placed, entry) = (entry.max(*placed), entry.min(*placed));
            }
            options.order.as_mut()[options.count] = entry;
            options.count += 1;
        }
        (best, B::NONE)
    }
}

/// Only the `live` discs, those in a window that can still be filled, tell positions apart.
#[inline(always)]
fn key<B: Bits>(frame: &Frame<B>, live: Discs<B>, taken: B) -> u64 {
    let pair = (frame.outline(live.other, taken), live.own);
    let mirrored = (frame.mirrored_if_quick(pair.0), frame.mirrored_if_quick(pair.1));
    let (outline, discs) = select_unpredictable(pair.0 < mirrored.0, pair, mirrored);
    discs.hash(outline.hash(0))
}
