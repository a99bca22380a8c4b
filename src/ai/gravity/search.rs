//! Iterative-deepening alpha-beta, for the levels and for boards that are too large to solve. It
//! looks at every safe move, if some less deeply, so the wins and losses that it finds are proofs.

use super::bits::Bits;
use super::eval::estimate;
use super::frame::{Discs, Frame};
use super::node::Node;
use super::order::Ranking;
use super::score::{proof, win_score};
use crate::ai::budget::{Budget, Meter};
use crate::ai::hash_table::Buckets;
use crate::ai::vector::Vectors;
use crate::ai::{Line, Score};

/// A win is this, and its exact score.
const PROVEN: i32 = 10_000;
const BEYOND: i32 = 2 * PROVEN;
/// Forced moves cost no depth, so this keeps the stack small.
const MOST_PLIES: u32 = 100;

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Slot {
    key: u64,
    least: i16,
    most: i16,
    depth: u8,
    column: u8,
}

struct RootMove<B> {
    cell: B,
    score: i32,
    depth: u32,
}

pub struct Search<'a, B: Bits> {
    frame: &'a Frame<B>,
    discs: Discs<B>,
    /// The best first. Past those that are wanted, a score is only the most that it can be.
    moves: Vec<RootMove<B>>,
    wanted: usize,
    /// The last depth that was finished.
    depth: u32,
    table: Buckets<Slot, 1>,
    vectors: Vectors,
}

impl<'a, B: Bits> Search<'a, B> {
    /// For the best `wanted` of these moves, with a table for so many `nodes` within so many `bytes`.
    pub fn new(
        frame: &'a Frame<B>,
        discs: Discs<B>,
        moves: &[B],
        wanted: usize,
        nodes: u64,
        bytes: usize,
    ) -> Self {
        let length = (bytes / size_of::<Slot>()).min(usize::try_from(nodes).unwrap_or(usize::MAX));
        let mut search = Search {
            frame,
            discs,
            moves: Vec::new(),
            wanted,
            depth: 0,
            table: Buckets::try_new(length.max(1)).unwrap_or_else(|| Buckets::new(1)),
            vectors: Vectors::detect(),
        };
        let first_look = |&cell: &B| {
            let score =
                search.at_a_glance(cell).unwrap_or_else(|node| -estimate(frame, node.discs));
            RootMove { cell, score, depth: 0 }
        };
        search.moves = moves.iter().map(first_look).collect();
        search.moves.sort_by_key(|it| -it.score);
        search
    }

    /// The position, the moves to weigh, and how many are wanted.
    pub fn task(&self) -> (Discs<B>, Vec<B>, usize) {
        (self.discs, self.moves.iter().map(|it| it.cell).collect(), self.wanted)
    }

    /// Whether more depth would change nothing that is wanted.
    pub fn is_finished(&self) -> bool {
        let free = self.frame.free(self.discs);
        // Reduced moves lag behind, so a quicker win may show only at a greater depth.
        let is_settled = |it: &RootMove<B>| {
            it.score.abs() > PROVEN
                && self.depth as i32 >= 3 * (win_score(free) + PROVEN - it.score.abs())
        };
        self.depth >= MOST_PLIES.min(2 * free)
            || self.moves.iter().take(self.wanted).all(is_settled)
    }

    /// Goes on from the last depth, up to `most_depth`.
    pub fn deepen(&mut self, most_depth: u32, budget: &Budget) {
        let meter = &mut budget.meter();
        while self.depth < most_depth && !self.is_finished() {
            for index in 0..self.moves.len() {
                let bar =
                    if index < self.wanted { -BEYOND } else { self.moves[self.wanted - 1].score };
                let score = match self.at_a_glance(self.moves[index].cell) {
                    Ok(score) => score,
                    Err(node) => -self.value(node, self.depth, 1, [-BEYOND, -bar], meter),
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

    /// The wanted moves, the best first.
    pub fn lines(&self) -> Vec<Line> {
        let line = |it: &RootMove<B>| {
            let score = match it.score.abs() > PROVEN {
                true => Score::Proven(proof(it.score % PROVEN, self.frame.free(self.discs))),
                false => Score::Estimate(it.score),
            };
            let moves = self.expected(it.cell).take(it.depth.max(1) as usize);
            let moves = Vec::from_iter(moves.map(|cell| self.frame.point(cell)));
            Line { point: self.frame.point(it.cell), score, moves, depth: it.depth, nodes: 0 }
        };
        self.moves.iter().take(self.wanted).map(line).collect()
    }

    /// A root move, and the best play after it as far as the table has that.
    fn expected(&self, first: B) -> impl Iterator<Item = B> {
        let next = |&(discs, cell): &(Discs<B>, B)| {
            let later = discs.after(cell);
            let slot = self.slot(later).filter(|_| !(self.frame.wins(discs) & cell).any())?;
            let cell = self.frame.playable(later.all())
                & self.frame.columns.as_ref()[usize::from(slot.column)];
            cell.any().then_some((later, cell))
        };
        std::iter::successors(Some((self.discs, first)), next).map(|(_, cell)| cell)
    }

    /// The score of a root move that needs no search, or else the position to search.
    fn at_a_glance(&self, cell: B) -> Result<i32, Node<B>> {
        let node = Node::of(self.frame, self.discs.after(cell));
        if (self.frame.wins(self.discs) & cell).any() {
            Ok(PROVEN + win_score(node.free + 1))
        } else if self.frame.wins(node.discs).any() {
            Ok(-PROVEN - win_score(node.free))
        } else if node.moves.any() {
            Err(node)
        } else {
            Ok(-without_a_safe_move(node))
        }
    }

    fn value(
        &mut self,
        node: Node<B>,
        depth: u32,
        ply: u32,
        window: [i32; 2],
        meter: &mut Meter,
    ) -> i32 {
        let (frame, [alpha, beta]) = (self.frame, window);
        meter.count_node();
        if !node.moves.any() {
            return without_a_safe_move(node);
        }
        let is_forced = !node.moves.several();
        if (depth == 0 && !is_forced) || ply == MOST_PLIES {
            return B::run(
                self.vectors,
                #[inline(always)]
                || estimate(frame, node.discs),
            );
        }
        let soonest = PROVEN + win_score(node.free.saturating_sub(2));
        let slot = self.slot(node.discs);
        match slot.filter(|slot| u32::from(slot.depth) >= depth) {
            _ if soonest <= alpha => return soonest,
            Some(slot) if i32::from(slot.least) >= beta => return slot.least.into(),
            Some(slot) if i32::from(slot.most) <= alpha => return slot.most.into(),
            _ => {}
        }

        let (order, count) = B::run(
            self.vectors,
            #[inline(always)]
            || ordered(frame, node, slot),
        );
        let (mut best, mut best_column) = (-BEYOND, 0);
        for (index, entry) in order.as_ref()[..count].iter().enumerate() {
            let column = (entry & 31) as usize;
            let child =
                Node::of(frame, node.discs.after(node.moves & frame.columns.as_ref()[column]));
            let (bar, depth) = (alpha.max(best), depth - u32::from(!is_forced));
            let reduction =
                if child.moves.several() && depth >= 2 { (index as u32).max(1).ilog2() } else { 0 };
            let mut search =
                |depth, least: i32| -self.value(child, depth, ply + 1, [-least, -bar], meter);
            let mut score =
                if index == 0 { BEYOND } else { search(depth.saturating_sub(reduction), bar + 1) };
            if score > bar && (index == 0 || reduction > 0 || score < beta) {
                score = search(depth, beta);
            }
            if meter.is_spent() {
                return 0;
            }
            if score > best {
                (best, best_column) = (score, column);
            }
            if best >= beta {
                break;
            }
        }
        let (least, most) =
            (if best > alpha { best } else { -BEYOND }, if best < beta { best } else { BEYOND });
        let key = self.key(node.discs);
        self.table.get_mut(key)[0] = Slot {
            key,
            least: least as i16,
            most: most as i16,
            depth: depth as u8,
            column: best_column as u8,
        };
        best
    }

    fn key(&self, discs: Discs<B>) -> u64 {
        self.frame.outline(discs.own, discs.all()).hash(0)
    }

    fn slot(&self, discs: Discs<B>) -> Option<Slot> {
        let key = self.key(discs);
        Some(self.table.get(key)[0]).filter(|slot| slot.key == key)
    }
}

/// The board is full, or the opponent wins with its next disc.
fn without_a_safe_move<B>(node: Node<B>) -> i32 {
    if node.free == 0 { 0 } else { -PROVEN - win_score(node.free - 1) }
}

/// The safe moves, the likeliest first, each as a rank times 32 and a column; and their count.
#[inline(always)]
fn ordered<B: Bits>(
    frame: &Frame<B>,
    node: Node<B>,
    slot: Option<Slot>,
) -> (B::Columns<i32>, usize) {
    const BEST_BEFORE: i32 = 1 << 20;
    let (ranking, mut order, mut count) = (Ranking::new(frame, node), B::columns(0), 0);
    for cell in node.moves.each() {
        let (column, child) = (frame.column(cell), Node::of(frame, node.discs.after(cell)));
        let rank = match slot {
            Some(slot) if usize::from(slot.column) == column => BEST_BEFORE,
            _ => ranking.rank(frame, cell, child.threats, child.moves),
        };
        order.as_mut()[count] = rank * 32 + column as i32;
        count += 1;
    }
    order.as_mut()[..count].sort_unstable_by_key(|entry| -entry);
    (order, count)
}
