//! Iterative-deepening alpha-beta search, used by the levels and on boards too large to solve. It
//! reduces some moves but prunes no safe move, so the wins and losses that it finds are proofs.

use super::bitboard::Bitboard;
use super::eval::estimate;
use super::layout::{Discs, Layout};
use super::node::Node;
use super::order::MoveOrdering;
use super::score::{proof, win_score};
use crate::ai::budget::{Budget, NodeCounter};
use crate::ai::hash_table::Buckets;
use crate::ai::vector::Vectors;
use crate::ai::{Line, Score};

/// A proven win scores this value plus its exact score, which puts it above every estimate.
const WIN_BASE: i32 = 10_000;
const INFINITY: i32 = 2 * WIN_BASE;
/// The maximum distance from the root. Forced moves use no depth, so only this limit bounds the
/// stack.
const MAX_PLY: u32 = 100;

/// A transposition table entry: bounds on the score, the depth searched and the best move's column.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct TableEntry {
    key: u64,
    lower: i16,
    upper: i16,
    depth: u8,
    column: u8,
}

struct RootMove<B> {
    cell: B,
    score: i32,
    depth: u32,
}

/// The state of one alpha-beta search, which can be deepened in several turns.
pub struct Search<'a, B: Bitboard> {
    layout: &'a Layout<B>,
    discs: Discs<B>,
    /// The root moves, best first. After the first `wanted` moves, a score is only an upper bound.
    moves: Vec<RootMove<B>>,
    /// The number of best moves that get exact scores (multi-PV).
    wanted: usize,
    /// The last completed depth.
    depth: u32,
    table: Buckets<TableEntry, 1>,
    vectors: Vectors,
}

impl<'a, B: Bitboard> Search<'a, B> {
    /// Creates a search for the best `wanted` of `moves`. Its table has room for `nodes` entries,
    /// or as many as fit in `bytes`.
    pub fn new(
        layout: &'a Layout<B>,
        discs: Discs<B>,
        moves: &[B],
        wanted: usize,
        nodes: u64,
        bytes: usize,
    ) -> Self {
        let length =
            (bytes / size_of::<TableEntry>()).min(usize::try_from(nodes).unwrap_or(usize::MAX));
        let mut search = Search {
            layout,
            discs,
            moves: Vec::new(),
            wanted,
            depth: 0,
            table: Buckets::try_new(length.max(1)).unwrap_or_else(|| Buckets::new(1)),
            vectors: Vectors::detect(),
        };
        let initial_score = |&cell: &B| {
            let score = search
                .score_without_search(cell)
                .unwrap_or_else(|node| -estimate(layout, node.discs));
            RootMove { cell, score, depth: 0 }
        };
        search.moves = moves.iter().map(initial_score).collect();
        search.moves.sort_by_key(|it| -it.score);
        search
    }

    /// Returns the root position, the root moves and the number of best moves wanted.
    pub fn task(&self) -> (Discs<B>, Vec<B>, usize) {
        (self.discs, self.moves.iter().map(|it| it.cell).collect(), self.wanted)
    }

    /// Returns whether a deeper search could not change the results for the best `wanted` root
    /// moves.
    pub fn is_finished(&self) -> bool {
        let free = self.layout.free_count(self.discs);
        // Reduced moves are searched less deeply, so a quicker win may appear only at a greater
        // depth.
        let is_settled = |it: &RootMove<B>| {
            it.score.abs() > WIN_BASE
                && self.depth as i32 >= 3 * (win_score(free) + WIN_BASE - it.score.abs())
        };
        self.depth >= MAX_PLY.min(2 * free) || self.moves.iter().take(self.wanted).all(is_settled)
    }

    /// Continues iterative deepening up to `max_depth`, or until the budget is spent.
    pub fn deepen(&mut self, max_depth: u32, budget: &Budget) {
        let meter = &mut budget.meter();
        while self.depth < max_depth && !self.is_finished() {
            for index in 0..self.moves.len() {
                let threshold =
                    if index < self.wanted { -INFINITY } else { self.moves[self.wanted - 1].score };
                let score = match self.score_without_search(self.moves[index].cell) {
                    Ok(score) => score,
                    Err(node) => {
                        -self.alpha_beta(node, self.depth, 1, [-INFINITY, -threshold], meter)
                    }
                };
                if meter.is_spent() {
                    return;
                }
                (self.moves[index].score, self.moves[index].depth) = (score, self.depth + 1);
                self.moves[..=index].sort_by_key(|it| -it.score);
            }
            self.depth += 1;
        }
    }

    /// Returns the lines of the best `wanted` root moves, best first.
    pub fn lines(&self) -> Vec<Line> {
        let line = |it: &RootMove<B>| {
            let score = match it.score.abs() > WIN_BASE {
                true => {
                    Score::Proven(proof(it.score % WIN_BASE, self.layout.free_count(self.discs)))
                }
                false => Score::Estimate(it.score),
            };
            let moves = self.principal_variation(it.cell).take(it.depth.max(1) as usize);
            let moves = Vec::from_iter(moves.map(|cell| self.layout.point(cell)));
            Line { point: self.layout.point(it.cell), score, moves, depth: it.depth, nodes: 0 }
        };
        self.moves.iter().take(self.wanted).map(line).collect()
    }

    /// Returns the root move `first`, followed by the best moves stored in the transposition table.
    fn principal_variation(&self, first: B) -> impl Iterator<Item = B> {
        let next = |&(discs, cell): &(Discs<B>, B)| {
            let later = discs.after(cell);
            let table_entry = self
                .table_entry(later)
                .filter(|_| !(self.layout.winning_moves(discs) & cell).any())?;
            let cell = self.layout.playable(later.all())
                & self.layout.columns.as_ref()[usize::from(table_entry.column)];
            cell.any().then_some((later, cell))
        };
        std::iter::successors(Some((self.discs, first)), next).map(|(_, cell)| cell)
    }

    /// Returns `Ok` with the score of a root move that needs no search, or `Err` with the node to
    /// search.
    fn score_without_search(&self, cell: B) -> Result<i32, Node<B>> {
        let node = Node::of(self.layout, self.discs.after(cell));
        if (self.layout.winning_moves(self.discs) & cell).any() {
            Ok(WIN_BASE + win_score(node.free + 1))
        } else if self.layout.winning_moves(node.discs).any() {
            Ok(-WIN_BASE - win_score(node.free))
        } else if node.moves.any() {
            Err(node)
        } else {
            Ok(-score_without_safe_move(node))
        }
    }

    /// Returns the score of `node` for the side to move, by fail-soft principal variation search
    /// within `window`, which is `[alpha, beta]`. The result is meaningless once `meter` is spent.
    fn alpha_beta(
        &mut self,
        node: Node<B>,
        depth: u32,
        ply: u32,
        window: [i32; 2],
        meter: &mut NodeCounter,
    ) -> i32 {
        let (layout, [alpha, beta]) = (self.layout, window);
        meter.count_node();
        // Step 1: terminal positions.
        if !node.moves.any() {
            return score_without_safe_move(node);
        }
        // Step 2: static evaluation at the horizon. A forced move is always played out.
        let is_forced = !node.moves.has_several();
        if (depth == 0 && !is_forced) || ply == MAX_PLY {
            return B::run(
                self.vectors,
                #[inline(always)]
                || estimate(layout, node.discs),
            );
        }
        // Step 3: mate distance pruning and transposition table cutoffs.
        let quickest_win = WIN_BASE + win_score(node.free.saturating_sub(2));
        let table_entry = self.table_entry(node.discs);
        match table_entry.filter(|table_entry| u32::from(table_entry.depth) >= depth) {
            _ if quickest_win <= alpha => return quickest_win,
            Some(table_entry) if i32::from(table_entry.lower) >= beta => {
                return table_entry.lower.into();
            }
            Some(table_entry) if i32::from(table_entry.upper) <= alpha => {
                return table_entry.upper.into();
            }
            _ => {}
        }

        // Step 4: move ordering.
        let (order, count) = B::run(
            self.vectors,
            #[inline(always)]
            || ordered_moves(layout, node, table_entry),
        );
        let (mut best, mut best_column) = (-INFINITY, 0);
        for (index, entry) in order.as_ref()[..count].iter().enumerate() {
            let column = (entry & 31) as usize;
            let child =
                Node::of(layout, node.discs.after(node.moves & layout.columns.as_ref()[column]));
            // Step 5: forced move extension and late move reduction.
            let (threshold, depth) = (alpha.max(best), depth - u32::from(!is_forced));
            let reduction = if child.moves.has_several() && depth >= 2 {
                (index as u32).max(1).ilog2()
            } else {
                0
            };
            // Step 6: principal variation search. Every move but the first is tried with a null
            // window, and is searched again in full only if it beats the threshold.
            let mut search = |depth, beta: i32| {
                -self.alpha_beta(child, depth, ply + 1, [-beta, -threshold], meter)
            };
            let mut score = if index == 0 {
                INFINITY
            } else {
                search(depth.saturating_sub(reduction), threshold + 1)
            };
            if score > threshold && (index == 0 || reduction > 0 || score < beta) {
                score = search(depth, beta);
            }
            if meter.is_spent() {
                return 0;
            }
            if score > best {
                (best, best_column) = (score, column);
            }
            // Step 7: beta cutoff.
            if best >= beta {
                break;
            }
        }
        // Step 8: store the bounds in the transposition table, always replacing.
        let (lower, upper) = (
            if best > alpha { best } else { -INFINITY },
            if best < beta { best } else { INFINITY },
        );
        let key = self.key(node.discs);
        self.table.get_mut(key)[0] = TableEntry {
            key,
            lower: lower as i16,
            upper: upper as i16,
            depth: depth as u8,
            column: best_column as u8,
        };
        best
    }

    fn key(&self, discs: Discs<B>) -> u64 {
        self.layout.encode(discs.own, discs.all()).hash(0)
    }

    fn table_entry(&self, discs: Discs<B>) -> Option<TableEntry> {
        let key = self.key(discs);
        Some(self.table.get(key)[0]).filter(|table_entry| table_entry.key == key)
    }
}

/// Returns the score of a node without a safe move: the board is full, or the opponent wins with
/// its next disc.
fn score_without_safe_move<B>(node: Node<B>) -> i32 {
    if node.free == 0 { 0 } else { -WIN_BASE - win_score(node.free - 1) }
}

/// Returns the safe moves, most promising first, and their number. Each move is encoded as
/// `rank * 32 + column`. The move from the transposition table comes first.
#[inline(always)]
fn ordered_moves<B: Bitboard>(
    layout: &Layout<B>,
    node: Node<B>,
    table_entry: Option<TableEntry>,
) -> (B::Columns<i32>, usize) {
    const TABLE_MOVE_RANK: i32 = 1 << 20;
    let (ordering, mut order, mut count) = (MoveOrdering::new(layout, node), B::columns(0), 0);
    for cell in node.moves.iter_cells() {
        let (column, child) = (layout.column(cell), Node::of(layout, node.discs.after(cell)));
        let rank = match table_entry {
            Some(table_entry) if usize::from(table_entry.column) == column => TABLE_MOVE_RANK,
            _ => ordering.rank(layout, cell, child.threats, child.moves),
        };
        order.as_mut()[count] = rank * 32 + column as i32;
        count += 1;
    }
    order.as_mut()[..count].sort_unstable_by_key(|entry| -entry);
    (order, count)
}
