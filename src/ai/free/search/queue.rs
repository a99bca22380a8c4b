//! Which move a node tries next and how deep, and when it has tried enough.

use super::moves::doubt;
use super::node::{Choices, SearchNode};
use super::scale::PLY;
use super::worker::Worker;
use crate::ai::free::eval::{LOGIT_UNIT, Rated};
use crate::ai::free::position::{Square, SquareSet, Threats};

/// Nearer the leaves, rating the moves before the table's is tried costs more than it gains.
const DOUBT_DEPTH: i32 = 3 * PLY / 2;
const MOST_GAINED_BY_CERTAINTY: i32 = 6;

/// How far a node has got with its choices.
pub struct Queue {
    pub choices: Choices,
    pub rated: Vec<Rated>,
    pub tried: SquareSet,
    count: i32,
    top_rating: Option<i32>,
    /// The last of `rated` that was taken. Most nodes take only a few, so it is never sorted.
    taken: Rated,
}

impl Queue {
    /// `rated` is only room, lent so that a node allocates nothing.
    pub fn new(choices: Choices, mut rated: Vec<Rated>) -> Queue {
        rated.clear();
        Queue {
            choices,
            rated,
            tried: SquareSet::default(),
            count: 0,
            top_rating: None,
            taken: Rated::BEYOND_BEST,
        }
    }
}

/// A move, and how deep to search it.
pub struct QueuedMove {
    pub square: Square,
    pub depth: i32,
    pub reduction: Option<i32>,
}

/// Natural logarithms in sixteenths, without floating point so that every machine agrees.
fn log(number: i32) -> i32 {
    let number = number.max(1);
    let whole = number.ilog2() as i32;
    (whole * 16 + (number << 4 >> whole) - 16) * 11 / 16
}

impl Worker<'_> {
    /// What a node loses for having many plausible moves, or gains for having one.
    #[inline(always)]
    pub(super) fn doubt_reduction(&mut self, node: SearchNode, queue: &mut Queue) -> i32 {
        if self.ply() == 0 || node.depth <= DOUBT_DEPTH || self.tuning.doubt_reduction == 0 {
            return 0;
        }
        self.rate(&std::mem::take(&mut queue.choices.likely), &mut queue.rated);
        let doubt = self.vectors.run(
            #[inline(always)]
            || doubt(&queue.rated),
        );
        (self.tuning.doubt_reduction * (doubt - self.tuning.usual_doubt) / LOGIT_UNIT)
            .max(-MOST_GAINED_BY_CERTAINTY)
    }

    /// The next move worth trying. Moves are dropped only once one `holds`, that is, does not lose.
    #[inline(always)]
    pub(super) fn next_move(
        &mut self,
        node: SearchNode,
        holds: bool,
        queue: &mut Queue,
    ) -> Option<QueuedMove> {
        let (tuning, is_root, under_threat) =
            (&self.tuning, self.ply() == 0, queue.choices.under_threat);
        let may_drop = holds && !queue.choices.is_wide;
        let most_moves = (tuning.moves_tried
            + queue.choices.more_moves
            + tuning.moves_tried_growth * node.depth * node.depth / (PLY * PLY))
            / 16;
        let widest_gap = tuning.gap_limit + tuning.gap_limit_a_ply * node.depth / PLY;
        let depth = node.depth - PLY + if under_threat { tuning.defence_extension } else { 0 };
        loop {
            let (square, extension, gap) =
                if let Some((square, extension)) = queue.choices.first.take() {
                    (square, extension, 0)
                } else if may_drop && queue.count >= most_moves && !is_root && !under_threat {
                    return None;
                } else if let Some(rated) = self.vectors.run(
                    #[inline(always)]
                    || queue.taken.next_in(&queue.rated),
                ) {
                    queue.taken = rated;
                    (
                        rated.square(),
                        0,
                        *queue.top_rating.get_or_insert(rated.rating()) - rated.rating(),
                    )
                } else {
                    let squares = match std::mem::take(&mut queue.choices.likely) {
                        likely if !likely.is_empty() => likely,
                        _ if may_drop || queue.choices.unlikely.is_empty() => return None,
                        _ => std::mem::take(&mut queue.choices.unlikely),
                    };
                    self.rate(&squares, &mut queue.rated);
                    queue.taken = Rated::BEYOND_BEST;
                    continue;
                };
            if may_drop && gap > widest_gap * if is_root { 2 } else { 1 } {
                return None;
            }
            if !queue.tried.contains(square) && self.position.is_legal(square) {
                queue.count += 1;
                let reduction = (queue.count > 1)
                    .then(|| self.reduction(node, square, queue.count, gap, under_threat));
                return Some(QueuedMove { square, depth: depth + extension, reduction });
            }
        }
    }

    fn reduction(
        &self,
        node: SearchNode,
        square: Square,
        count: i32,
        gap: i32,
        under_threat: bool,
    ) -> i32 {
        let tuning = &self.tuning;
        let mover = self.position.to_move();
        let [own, theirs] =
            [mover, mover.opponent()].map(|side| self.position.threats_at(square, side));
        let for_a_four = if under_threat { tuning.delay_reduction } else { tuning.four_reduction };
        let guards = !under_threat && theirs.has(Threats::FOUR | Threats::OPEN_THREE);
        let reduction = tuning.late_reduction * log(node.depth / PLY + 1) * log(count) / 256
            + tuning.gap_reduction * gap / LOGIT_UNIT
            + i32::from(node.cut) * tuning.cut_reduction
            + i32::from(own.has(Threats::FOUR)) * for_a_four
            - i32::from(own.has(Threats::OPEN_THREE)) * tuning.three_relief
            - i32::from(guards) * tuning.guard_relief
            - i32::from(node.is_principal()) * tuning.principal_relief;
        reduction.max(0)
    }
}
