//! The search of one node: a selective, fail-soft principal variation search.
//!
//! Scores at or beyond [`PROOF`] are proofs, and pruning must never produce a false one. A win is
//! claimed only from sound threat logic or from a child's proven loss. A loss is claimed only when
//! every legal move loses: moves are pruned only after one is found that does not lose, and far-off
//! moves are tried before the node gives up.

use std::collections::VecDeque;

use super::fours::win_by_fours;
use super::node::{MoveCandidates, SearchNode};
use super::picker::{MovePicker, PickedMove};
use super::pruning::Pruning;
use super::scale::{INFINITY, MAX_PLY, PLY, PROOF, is_proof, loss_in, win_in};
use super::table::{Bound, SearchEntry};
use super::worker::Worker;
use crate::ai::free::eval::Estimate;
use crate::ai::free::position::{Blocks, Defences, Square, SquareSet};

/// How much shallower than the node a table entry may be, and still start a singular extension
/// search.
const SINGULAR_SLACK: i32 = 3 * PLY;

/// The minimum depth at which a thread defers the moves that another thread is searching.
const DEFERRAL_DEPTH: i32 = 2 * PLY;

impl Worker<'_> {
    /// Returns the distance from the root, in plies.
    pub(super) fn ply(&self) -> usize {
        self.position.history().len()
    }

    /// Returns the score of the current position, for the side to move.
    fn search(&mut self, mut node: SearchNode) -> i32 {
        let ply = self.ply();
        self.pv[ply].clear();
        self.static_scores[ply] = None;

        // Step 1. Terminal nodes: a win that the threats prove, a result that is already known, a
        // draw, or the maximum ply.
        if let Some(plies) = self.position.static_win() {
            return win_in(ply + plies as usize);
        }
        if !self.known.is_empty()
            && let Some(&score) = self.known.get(&self.position.key())
        {
            return shift_proof_distance(score, -(ply as i32));
        }
        if self.position.has_no_legal_move() {
            return 0;
        }
        if ply + 1 == MAX_PLY {
            return self.evaluator.evaluate(&self.position).score;
        }

        // Step 2. Forced reply: a four must be blocked, and loses if it cannot be.
        match self.position.must_block() {
            Some(Blocks::One(block)) if self.position.is_legal(block) => {
                return self.block(block, node);
            }
            Some(blocks @ Blocks::Two(_)) => return self.choose_block(blocks, node),
            Some(_) => return loss_in(ply + 2),
            None => {}
        }

        // Step 3. Mate distance pruning: no result here can beat a quicker win or loss found
        // earlier.
        if win_in(ply + 3) <= node.alpha {
            return node.alpha;
        }
        if loss_in(ply + 4) >= node.beta {
            return node.beta;
        }

        // Step 4. Transposition table cutoff.
        let tt_entry = self.probe();
        if let Some(entry) = tt_entry
            && !node.is_pv()
            && entry.decides(node.beta)
            && (entry.depth + self.tuning.table_slack >= node.depth
                || (is_proof(entry.score) && (entry.score > 0) == (entry.score >= node.beta)))
        {
            return entry.score;
        }

        // Step 5. Static evaluation.
        let estimate = tt_entry
            .map_or_else(|| self.evaluator.evaluate(&self.position), |entry| entry.estimate);

        // Step 6. Extensions and reductions by the evaluation: search sharp positions deeper, and
        // positions after a bad move less deep. The table stores the requested depth, since a later
        // visit would adjust that depth in the same way.
        let mut requested = node;
        node.depth += self.tuning.sharpness(estimate) - self.setback(estimate, tt_entry);

        // Step 7. Quiescence search at the horizon.
        let is_threatened = self.position.is_threatened();
        if node.depth <= self.tuning.horizon + i32::from(is_threatened) * self.tuning.threat_horizon
        {
            return self.quiescence(node, estimate, tt_entry);
        }

        // Step 8. Reverse futility pruning and razoring.
        let mut candidates = match self.tuning.prune(node, estimate, tt_entry, is_threatened) {
            Pruning::Cutoff(score) => return score,
            Pruning::Razor => return self.quiescence(node, estimate, tt_entry),
            Pruning::Search { reduction, more_moves } => {
                node.depth -= reduction;
                MoveCandidates { more_moves, ..self.candidates() }
            }
        };

        match tt_entry.and_then(|entry| Some((entry, entry.best?))) {
            // Step 9. Singular extension of the table's move, which is tried first.
            Some((entry, best)) => {
                candidates.first = Some((best, self.singular_extension(node, entry, best)))
            }
            // Step 10. Internal iterative reduction, when the table has no move.
            None if node.depth > 2 * PLY => {
                node.depth -= self.tuning.unknown_reduction;
                requested.depth -= self.tuning.unknown_reduction;
            }
            None => {}
        }

        // Steps 11 to 17. The move loop.
        let (score, best) = self.try_moves(node, candidates);

        // Step 18. Transposition table store.
        self.store(requested, score, best, estimate);
        score
    }

    /// Records this position's static score, and returns the reduction for how much the last move
    /// lowered its side's score.
    fn setback(&mut self, estimate: Estimate, tt_entry: Option<SearchEntry>) -> i32 {
        let (ply, searched) = (self.ply(), tt_entry.filter(|entry| entry.depth > 0));
        let static_score =
            searched.and_then(|entry| entry.corrects(estimate.score)).unwrap_or(estimate.score);
        self.static_scores[ply] = Some(static_score);
        self.static_scores[ply - 1].map_or(0, |before| self.tuning.setback(before, -static_score))
    }

    /// Plays the forced `block` of a four, and returns the score after it.
    fn block(&mut self, block: Square, node: SearchNode) -> i32 {
        self.make_move(block);
        let score = -self.search(node.child(node.depth + self.tuning.block_extension));
        self.position.unmake();
        if node.is_pv() {
            self.update_pv(block);
        }
        score
    }

    /// Returns the score of the better of two `blocks`. Like a forced block, they cost no depth.
    fn choose_block(&mut self, blocks: Blocks, node: SearchNode) -> i32 {
        let depth = node.depth + PLY + self.tuning.block_extension - self.tuning.defence_extension;
        let candidates = self.only(Defences { squares: blocks.attempts(), plies: 2 });
        self.try_moves(SearchNode { depth, ..node }, candidates).0
    }

    /// Returns the score of a leaf: the static estimate, or a win by fours if the estimate does not
    /// already reach beta.
    fn quiescence(
        &mut self,
        node: SearchNode,
        estimate: Estimate,
        tt_entry: Option<SearchEntry>,
    ) -> i32 {
        if let Some(entry) = tt_entry.filter(|entry| is_proof(entry.score) && entry.decides(0)) {
            return entry.score;
        }
        let score = estimate.score + self.tuning.tempo;
        // An exact entry from an earlier leaf also shows that no win by fours was found.
        let searched = tt_entry.filter(|entry| entry.depth > 0 || entry.bound == Bound::Exact);
        if let Some(score) = searched.and_then(|entry| entry.corrects(score)) {
            return score;
        }
        let mut entry = SearchEntry { best: None, score, estimate, depth: 0, bound: Bound::Lower };
        if score < node.beta {
            entry.bound = Bound::Exact;
            if let Some((first, plies)) = win_by_fours(&mut self.position, &mut self.meter) {
                entry = SearchEntry {
                    best: Some(first),
                    score: win_in(plies as usize),
                    bound: Bound::Lower,
                    ..entry
                };
            }
        }
        if tt_entry.is_none_or(|tt_entry| tt_entry.depth == 0) || entry.best.is_some() {
            self.table.store(self.position.key(), entry);
        }
        shift_proof_distance(entry.score, -(self.ply() as i32))
    }

    /// Generates the candidate moves: the defences if there is a threat, and else all free squares.
    fn candidates(&self) -> MoveCandidates {
        match self.position.defences() {
            Some(defences) => self.only(defences),
            None => {
                let likely = self.position.candidates();
                MoveCandidates {
                    first: None,
                    more_moves: 0,
                    likely,
                    unlikely: self.position.free() - likely,
                    is_wide: false,
                    floor: -INFINITY,
                    under_threat: false,
                }
            }
        }
    }

    /// Returns the candidate moves of a node in which every move but these defences loses.
    #[inline(always)]
    fn only(&self, Defences { squares, plies }: Defences) -> MoveCandidates {
        MoveCandidates {
            first: None,
            more_moves: 0,
            likely: squares,
            unlikely: SquareSet::default(),
            is_wide: false,
            floor: loss_in(self.ply() + plies as usize),
            under_threat: true,
        }
    }

    /// Returns the extension for the table's move `best`. The move is extended if a shallower
    /// search finds no other move that comes close to its score.
    fn singular_extension(&mut self, node: SearchNode, entry: SearchEntry, best: Square) -> i32 {
        if node.depth < self.tuning.singular_depth
            || entry.bound == Bound::Upper
            || entry.depth + SINGULAR_SLACK < node.depth
            || is_proof(entry.score)
            || self.ply() as i32 * PLY >= 2 * self.root_depth
        {
            return 0;
        }
        let beta = entry.score - self.tuning.singular_margin_a_ply * node.depth / PLY;
        let mut others = self.candidates();
        others.likely.remove(best);
        others.unlikely = SquareSet::default();
        let (score, _) = self
            .try_moves(SearchNode { alpha: beta - 1, beta, depth: node.depth / 2, ..node }, others);
        if score < beta { self.tuning.singular_extension } else { 0 }
    }

    /// Runs the move loop. Returns the best score among the candidates, and the best move if it
    /// beat alpha.
    pub(super) fn try_moves(
        &mut self,
        mut node: SearchNode,
        candidates: MoveCandidates,
    ) -> (i32, Option<Square>) {
        let (ply, plies) = (self.ply(), node.depth / PLY);
        let mut picker = MovePicker::new(candidates, std::mem::take(&mut self.move_lists[ply]));

        // Step 11. Reduce the node if the policy is unsure which move is best.
        node.depth -= self.doubt_reduction(node, &mut picker);
        let (mut best_score, mut best) = (-INFINITY, None);
        let defers_busy_moves = self.table.is_shared() && node.depth >= DEFERRAL_DEPTH;
        let mut deferred = VecDeque::new();
        loop {
            // Step 12. Move ordering and late move pruning.
            let has_safe_move = best_score > -PROOF;
            let picked = match self.next_move(node, has_safe_move, &mut picker) {
                // Defer a move that another thread is searching, as in ABDADA. By the end of the
                // loop its result may be in the table.
                Some(picked)
                    if defers_busy_moves
                        && has_safe_move
                        && self.table.is_busy(self.position.key_after(picked.square)) =>
                {
                    deferred.push_back(picked);
                    continue;
                }
                picked => picked.or_else(|| deferred.pop_front()),
            };
            let Some(PickedMove { square, depth, reduction }) = picked else { break };
            let busy =
                defers_busy_moves.then(|| self.table.mark_busy(self.position.key_after(square)));
            // Steps 13 to 15. Search the move.
            let score = self.try_move(node, square, depth, reduction);
            drop(busy);
            if self.meter.is_spent() {
                #[cfg(feature = "train")]
                self.note_interruption(square);
                break;
            }

            // Step 16. New best move: update the principal variation and alpha.
            best_score = best_score.max(score);
            if score > node.alpha {
                best = Some(square);
                if node.is_pv() {
                    self.update_pv(square);
                }
                if score >= node.beta {
                    // Step 17. Beta cutoff: update the history, killer and countermove tables.
                    self.ordering.record_cutoff(
                        &self.position,
                        &self.tuning,
                        square,
                        &picker.tried,
                        plies,
                    );
                    break;
                }
                // Keep the window open, so that the node still counts as a PV node.
                node.alpha = score.min(node.beta - 2).max(node.alpha);
            }
            picker.tried.insert(square);
        }
        self.move_lists[ply] = picker.rated;
        (best_score.max(picker.candidates.floor), best)
    }

    /// Makes the move on `square`, and returns its score. `reduction` is `None` for the node's
    /// first move, which is searched with the full window at once.
    fn try_move(
        &mut self,
        node: SearchNode,
        square: Square,
        depth: i32,
        reduction: Option<i32>,
    ) -> i32 {
        self.make_move(square);
        let score = match reduction {
            None => -self.search(node.child(depth)),
            Some(reduction) => {
                // Step 13. Zero-window search with a late move reduction.
                let reduced = reduction > 0 && depth > 0;
                let mut score = -self.search(
                    node.zero_window_child(depth - reduction, reduced || !node.is_cut_node),
                );
                // Step 14. Re-search at full depth, if the reduced search beat alpha.
                if reduced && score > node.alpha && score < PROOF {
                    let surprised = score - node.alpha > self.tuning.surprise_margin;
                    let extension = i32::from(surprised) * self.tuning.surprise_extension;
                    score =
                        -self.search(node.zero_window_child(depth + extension, !node.is_cut_node));
                }
                // Step 15. Re-search with the full window, in a PV node.
                if node.is_pv() && score > node.alpha {
                    score = -self.search(node.child(depth));
                }
                score
            }
        };
        self.position.unmake();
        score
    }

    /// Makes a move, counts the node, and prefetches its table entry.
    fn make_move(&mut self, square: Square) {
        self.table.prefetch(self.position.key_after(square));
        self.meter.count_node();
        self.position.make(square);
    }

    /// Sets this ply's principal variation to `square`, followed by the next ply's variation.
    fn update_pv(&mut self, square: Square) {
        let ply = self.ply();
        let (here, deeper) = self.pv.split_at_mut(ply + 1);
        here[ply].clear();
        here[ply].push(square);
        here[ply].extend_from_slice(&deeper[0]);
    }

    /// Returns the table's entry for the current position, with any proof counted from the root.
    fn probe(&self) -> Option<SearchEntry> {
        let entry = self.table.probe(self.position.key())?;
        Some(SearchEntry {
            score: shift_proof_distance(entry.score, -(self.ply() as i32)),
            ..entry
        })
    }

    /// Stores a node's result in the table, unless the budget ended before the result was complete.
    fn store(&self, node: SearchNode, score: i32, best: Option<Square>, estimate: Estimate) {
        if self.meter.is_spent() {
            return;
        }
        let bound = match score {
            _ if score >= node.beta => Bound::Lower,
            _ if score > node.alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        let score = shift_proof_distance(score, self.ply() as i32);
        self.table.store(
            self.position.key(),
            SearchEntry { best, score, estimate, depth: node.depth, bound },
        );
    }
}

/// Moves the end of a proven win or loss `plies` nearer, and leaves an estimate unchanged. The
/// search counts a proof's plies from the root, but the table counts them from the stored position.
fn shift_proof_distance(score: i32, plies: i32) -> i32 {
    if is_proof(score) { score + score.signum() * plies } else { score }
}
