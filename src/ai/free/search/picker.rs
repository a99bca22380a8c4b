//! The move picker: which move a node tries next, with what reduction, and when to prune the rest.

use super::node::{MoveCandidates, SearchNode};
use super::ordering::doubt;
use super::scale::PLY;
use super::worker::Worker;
use crate::ai::free::eval::{LOGIT_UNIT, RatedMove};
use crate::ai::free::position::{Square, SquareSet, Threats};

/// The depth above which a node is reduced by the policy's uncertainty. Nearer the leaves, rating
/// the moves before the table's move is tried costs more than it gains.
const DOUBT_DEPTH: i32 = 3 * PLY / 2;
/// The maximum extension, in sixteenths of a ply, for a node with one clearly best move.
const MAX_CERTAINTY_EXTENSION: i32 = 6;

/// A node's progress through its candidate moves.
pub struct MovePicker {
    pub candidates: MoveCandidates,
    /// The moves of the current stage, with their ratings.
    pub rated: Vec<RatedMove>,
    /// The moves that were searched without causing a cutoff.
    pub tried: SquareSet,
    /// The number of moves picked so far.
    count: i32,
    /// The rating of the first rated move that was picked.
    top_rating: Option<i32>,
    /// The move last picked from `rated`. Most nodes pick only a few, so the list is never sorted.
    taken: RatedMove,
}

impl MovePicker {
    /// Creates a picker. `rated` is only a buffer, reused so that a node allocates nothing.
    pub fn new(candidates: MoveCandidates, mut rated: Vec<RatedMove>) -> MovePicker {
        rated.clear();
        MovePicker {
            candidates,
            rated,
            tried: SquareSet::default(),
            count: 0,
            top_rating: None,
            taken: RatedMove::ABOVE_ALL,
        }
    }
}

/// A move, and how deep to search it.
pub struct PickedMove {
    pub square: Square,
    /// The depth of the child node before any reduction, in sixteenths of a ply.
    pub depth: i32,
    /// The late move reduction, or `None` for the node's first move.
    pub reduction: Option<i32>,
}

/// Returns the approximate natural logarithm, in sixteenths. It uses no floating point, so that
/// every machine gives the same result.
fn log(number: i32) -> i32 {
    let number = number.max(1);
    let whole = number.ilog2() as i32;
    (whole * 16 + (number << 4 >> whole) - 16) * 11 / 16
}

impl Worker<'_> {
    /// Returns the reduction for a node with many plausible moves, which is negative if one move
    /// stands out. As a side effect it rates the likely moves.
    #[inline(always)]
    pub(super) fn doubt_reduction(&mut self, node: SearchNode, picker: &mut MovePicker) -> i32 {
        if self.ply() == 0 || node.depth <= DOUBT_DEPTH || self.tuning.doubt_reduction == 0 {
            return 0;
        }
        self.rate(&std::mem::take(&mut picker.candidates.likely), &mut picker.rated);
        let doubt = self.vectors.run(
            #[inline(always)]
            || doubt(&picker.rated),
        );
        (self.tuning.doubt_reduction * (doubt - self.tuning.usual_doubt) / LOGIT_UNIT)
            .max(-MAX_CERTAINTY_EXTENSION)
    }

    /// Returns the next move to search, or `None` if the rest are pruned or there are no more.
    ///
    /// Moves are pruned only once the node `has_safe_move`, a move that is not a proven loss. A
    /// loss therefore always rests on every move.
    #[inline(always)]
    pub(super) fn next_move(
        &mut self,
        node: SearchNode,
        has_safe_move: bool,
        picker: &mut MovePicker,
    ) -> Option<PickedMove> {
        let (tuning, is_root, under_threat) =
            (&self.tuning, self.ply() == 0, picker.candidates.under_threat);
        let may_prune = has_safe_move && !picker.candidates.is_wide;
        let max_moves = (tuning.moves_tried
            + picker.candidates.more_moves
            + tuning.moves_tried_growth * node.depth * node.depth / (PLY * PLY))
            / 16;
        let widest_gap = tuning.gap_limit + tuning.gap_limit_a_ply * node.depth / PLY;
        let depth = node.depth - PLY + if under_threat { tuning.defence_extension } else { 0 };
        loop {
            let (square, extension, gap) =
                if let Some((square, extension)) = picker.candidates.first.take() {
                    (square, extension, 0)
                } else if may_prune && picker.count >= max_moves && !is_root && !under_threat {
                    // Late move pruning: the node has tried enough moves for its depth.
                    return None;
                } else if let Some(rated) = self.vectors.run(
                    #[inline(always)]
                    || picker.taken.next_in(&picker.rated),
                ) {
                    picker.taken = rated;
                    (
                        rated.square(),
                        0,
                        *picker.top_rating.get_or_insert(rated.rating()) - rated.rating(),
                    )
                } else {
                    let squares = match std::mem::take(&mut picker.candidates.likely) {
                        likely if !likely.is_empty() => likely,
                        _ if may_prune || picker.candidates.unlikely.is_empty() => return None,
                        _ => std::mem::take(&mut picker.candidates.unlikely),
                    };
                    self.rate(&squares, &mut picker.rated);
                    picker.taken = RatedMove::ABOVE_ALL;
                    continue;
                };
            // Policy pruning: this move and all later ones are rated far below the best.
            if may_prune && gap > widest_gap * if is_root { 2 } else { 1 } {
                return None;
            }
            if !picker.tried.contains(square) && self.position.is_legal(square) {
                picker.count += 1;
                let reduction = (picker.count > 1)
                    .then(|| self.reduction(node, square, picker.count, gap, under_threat));
                return Some(PickedMove { square, depth: depth + extension, reduction });
            }
        }
    }

    /// Returns the late move reduction for the node's move number `count`, whose rating is `gap`
    /// below the best.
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
            + i32::from(node.is_cut_node) * tuning.cut_reduction
            + i32::from(own.has(Threats::FOUR)) * for_a_four
            - i32::from(own.has(Threats::OPEN_THREE)) * tuning.three_relief
            - i32::from(guards) * tuning.guard_relief
            - i32::from(node.is_pv()) * tuning.principal_relief;
        reduction.max(0)
    }
}
