//! The solver's null-window alpha-beta search on one thread. It searches to the end of the game to
//! decide whether the side to move reaches a target score.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bitboard::Bitboard;
use super::follow_up::FollowUp;
use super::layout::{Discs, Layout};
use super::node::Node;
use super::order::{LOWER_BOUND_BONUS, MoveOrdering};
use super::score::win_score;
use super::table::{Bound, BoundTable};
use crate::ai::budget::NodeCounter;
use crate::ai::vector::Vectors;

/// Positions with fewer free cells than this are not stored, because searching them again is faster
/// than probing the table.
const MIN_FREE_TO_STORE: u32 = 8;
/// In positions with fewer free cells than this, threads do not coordinate, because duplicated work
/// is cheap.
const MIN_FREE_TO_SHARE: u32 = 20;
/// A value below every real score.
const NO_SCORE: i32 = -1_000;

/// The keys of the positions that some thread is searching, indexed by key.
pub type InProgress = [AtomicU64; 1024];

/// The moves that need a search. All arrays but `order` are indexed by column.
struct MoveList<B: Bitboard> {
    count: usize,
    /// The first `count` values are the moves, most promising first, as `rank * 32 + column`.
    order: B::Columns<i32>,
    /// The opponent's safe moves after each move.
    replies: B::Columns<B>,
    /// The mover's winning cells after each move.
    threats: B::Columns<B>,
    /// The table key of the position after each move.
    keys: B::Columns<u64>,
}

/// One thread's search. All threads share the table.
pub struct NullWindowSearch<'a, B: Bitboard> {
    layout: &'a Layout<B>,
    table: &'a BoundTable,
    /// `None` if only one thread searches.
    in_progress: Option<&'a InProgress>,
    vectors: Vectors,
    pub meter: NodeCounter<'a>,
    nodes: u64,
}

impl<'a, B: Bitboard> NullWindowSearch<'a, B> {
    pub fn new(
        layout: &'a Layout<B>,
        table: &'a BoundTable,
        in_progress: Option<&'a InProgress>,
        meter: NodeCounter<'a>,
    ) -> Self {
        NullWindowSearch { layout, table, in_progress, vectors: Vectors::detect(), meter, nodes: 0 }
    }

    /// Returns a lower bound of at least `target` and a move that achieves it, or else an upper
    /// bound below `target`. The side to move must have a safe move. The result is meaningless once
    /// the meter is spent.
    pub fn search(&mut self, node: Node<B>, target: i32) -> (i32, B) {
        self.meter.count_node();
        self.nodes += 1;
        let (none, order, keys) = (B::columns(B::NONE), B::columns(0), B::columns(0));
        let mut list = MoveList { count: 0, order, replies: none, threats: none, keys };
        // Steps 1 to 8: try the cutoffs that need no search, and order the other moves.
        let (mut best, cell) = B::run(
            self.vectors,
            #[inline(always)]
            || self.cut_off_or_list_moves(node, target, &mut list),
        );
        if best >= target {
            return (best, cell);
        }
        // Step 9: search the remaining moves, until one reaches the target.
        let in_progress = self.in_progress.filter(|_| node.free >= MIN_FREE_TO_SHARE);
        let (mut waiting, mut deferred) = ((1_u32 << list.count) - 1, 0_u32);
        while waiting | deferred != 0 {
            let is_second_pass = waiting == 0;
            let queue = if is_second_pass { &mut deferred } else { &mut waiting };
            let index = queue.trailing_zeros() as usize;
            *queue &= *queue - 1;
            let column = (list.order.as_ref()[index] & 31) as usize;
            let key = list.keys.as_ref()[column];
            // Threads share the work as in ABDADA. The first move usually decides, so all threads
            // search it. A later move that another thread is searching is deferred.
            let mark = in_progress.map(|keys| &keys[key as usize % keys.len()]);
            if mark.is_some_and(|mark| mark.swap(key, Relaxed) == key)
                && index > 0
                && !is_second_pass
            {
                deferred |= 1 << index;
                continue;
            }
            let cell = node.moves & self.layout.columns.as_ref()[column];
            let child = Node {
                discs: node.discs.after(cell),
                moves: list.replies.as_ref()[column],
                threats: list.threats.as_ref()[column],
                free: node.free - 1,
            };
            let known =
                in_progress.and_then(|_| self.table.get(key)?.score_if_decisive(1 - target));
            let score = -known.unwrap_or_else(|| self.search_and_store(child, 1 - target, key));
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
    fn search_and_store(&mut self, node: Node<B>, target: i32, key: u64) -> i32 {
        let before = self.nodes;
        let score = self.search(node, target).0;
        if node.free >= MIN_FREE_TO_STORE && !self.meter.is_spent() {
            self.table.insert(key, Bound { score, is_lower: score >= target }, self.nodes - before);
        }
        score
    }

    /// Tries to decide `node` by static rules and by the children's table entries. Returns a bound
    /// and a move as [`NullWindowSearch::search`] does, but without counting the moves that are
    /// still undecided. Those are added to `list`, to be searched.
    #[inline(always)]
    fn cut_off_or_list_moves(
        &self,
        node: Node<B>,
        target: i32,
        list: &mut MoveList<B>,
    ) -> (i32, B) {
        // The local copy tells the compiler that no write below changes the layout.
        let layout = &{ *self.layout };
        let (columns, Discs { own, other }) = (layout.columns.as_ref(), node.discs);
        // Step 1: mate distance pruning. After a safe move, neither side wins before its second
        // disc.
        let lower = -win_score(node.free.saturating_sub(3));
        if lower >= target {
            return (lower, node.moves.lowest());
        }

        // Step 2: find the opponent's safe replies to each move, and test the follow-up strategy
        // (claimeven).
        let follow_up = FollowUp::new(layout, node.free - 1, target);
        let [mut threats, mut replies, mut forks, mut follow_ups] = [B::columns(B::NONE); 4];
        for (column, &cells) in columns.iter().enumerate() {
            let cell = node.moves & cells;
            if B::IS_BYTEWISE || cell.any() {
                let winning = layout.winning_cells(own | cell, own | other | cell);
                let safe = layout.safe_moves(own | other | cell, winning);
                let reaches_target = follow_up.reaches_target(layout, own | cell, other, winning);
                (threats.as_mut()[column], replies.as_mut()[column]) = (winning, safe);
                forks.as_mut()[column] = if safe.any() { B::NONE } else { cell };
                follow_ups.as_mut()[column] = if reaches_target { cell } else { B::NONE };
            }
        }
        (list.threats, list.replies) = (threats, replies);
        let forks = B::union(forks);
        let follow_ups = if layout.may_follow_up { B::union(follow_ups) } else { B::NONE };
        // Step 3: cut off on a move that leaves no safe reply, or after which the follow-up
        // strategy (claimeven) guarantees a score of at least `target`.
        if forks.any() {
            return (win_score(node.free.saturating_sub(2)), forks.lowest());
        } else if follow_ups.any() {
            return (target.max(0), follow_ups.lowest());
        }

        // Step 4: bound the score from above. Vertical windows alone never win, because each is
        // blocked as soon as it lacks one disc.
        let (own_live, own_sideways) = layout.in_windows(layout.cells ^ other);
        let upper = if own_sideways.any() { win_score(node.free.saturating_sub(4)) } else { 0 };
        if upper < target {
            return (upper, B::NONE);
        }
        // Step 5: a move that blocks the opponent's last non-vertical window secures a draw.
        let [mut other_live, mut disarming] = [B::columns(B::NONE); 2];
        for (column, &cells) in columns.iter().enumerate() {
            let cell = node.moves & cells;
            if B::IS_BYTEWISE || cell.any() {
                let (live, sideways) = layout.in_windows(layout.cells ^ own ^ cell);
                disarming.as_mut()[column] = if sideways.any() { B::NONE } else { cell };
                other_live.as_mut()[column] = live & other;
            }
        }
        let disarming = B::union(disarming);
        if disarming.any() && target <= 0 {
            return (0, disarming.lowest());
        }

        // Step 6: rank the moves, and prefetch their table entries.
        let is_stored = node.free > MIN_FREE_TO_STORE;
        let (ordering, mut ranked, mut count) = (MoveOrdering::new(layout, node), B::columns(0), 0);
        for cell in node.moves.iter_cells() {
            let column = layout.column(cell);
            if is_stored {
                let live =
                    Discs { own: other_live.as_ref()[column], other: own_live & (own | cell) };
                let key = key(layout, live, own | other | cell);
                self.table.prefetch(key);
                list.keys.as_mut()[column] = key;
            }
            let rank =
                ordering.rank(layout, cell, threats.as_ref()[column], replies.as_ref()[column]);
            ranked.as_mut()[count] = rank * 32 + column as i32;
            count += 1;
        }
        // Step 7: enhanced transposition cutoff, from the stored bounds of the children.
        let mut best = NO_SCORE;
        for &(mut entry) in &ranked.as_ref()[..count] {
            let column = (entry & 31) as usize;
            if is_stored && let Some(bound) = self.table.get(list.keys.as_ref()[column]) {
                match bound.score_if_decisive(1 - target) {
                    Some(score) if -score >= target => {
                        return (-score, node.moves & columns[column]);
                    }
                    Some(score) => {
                        best = best.max(-score);
                        continue;
                    }
                    None => entry += 32 * LOWER_BOUND_BONUS * i32::from(!bound.is_lower),
                }
            }
            // Step 8: insert the move in order. The sort is branchless, because its branches would
            // be unpredictable.
            for placed in &mut list.order.as_mut()[..list.count] {
                (*placed, entry) = (entry.max(*placed), entry.min(*placed));
            }
            list.order.as_mut()[list.count] = entry;
            list.count += 1;
        }
        (best, B::NONE)
    }
}

/// Returns the table key of a position. It depends only on the column heights and on the `live`
/// discs, which lie in a window that can still be filled. On bytewise boards, mirror images share a
/// key.
#[inline(always)]
fn key<B: Bitboard>(layout: &Layout<B>, live: Discs<B>, taken: B) -> u64 {
    let pair = (layout.encode(live.other, taken), live.own);
    let mirrored = (layout.mirrored_if_bytewise(pair.0), layout.mirrored_if_bytewise(pair.1));
    let (outline, discs) = select_unpredictable(pair.0 < mirrored.0, pair, mirrored);
    discs.hash(outline.hash(0))
}
