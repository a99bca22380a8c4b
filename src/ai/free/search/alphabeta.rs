//! The selective alpha-beta search.
//!
//! Scores beyond [`PROOF`] are proofs. A win is claimed only from sound threat logic or from a
//! child's proven loss. A loss is claimed only when every legal move loses: moves are dropped only
//! after one is found that does not, and far-off moves are tried before giving up.

use std::collections::VecDeque;

use super::fours::win_by_fours;
use super::node::{Choices, SearchNode};
use super::outlook::Prospect;
use super::queue::{Queue, QueuedMove};
use super::scale::{INFINITY, MAX_PLY, PLY, PROOF, is_proof, loss_in, win_in};
use super::table::{Bound, SearchEntry};
use super::worker::Worker;
use crate::ai::free::eval::Estimate;
use crate::ai::free::position::{Defences, Square, SquareSet};

/// A table entry this much shallower than the node still picks out a singular move.
const SINGULAR_SLACK: i32 = 3 * PLY;

/// From this depth on, threads keep out of each other's moves.
const SHARING_DEPTH: i32 = 2 * PLY;

impl Worker<'_> {
    pub(super) fn ply(&self) -> usize {
        self.position.history().len()
    }

    fn search(&mut self, mut node: SearchNode) -> i32 {
        let ply = self.ply();
        self.lines[ply].clear();
        self.guesses[ply] = None;
        if let Some(plies) = self.position.plain_win() {
            return win_in(ply + plies as usize);
        }
        if self.position.is_exhausted() {
            return 0;
        }
        if ply + 1 == MAX_PLY {
            return self.evaluator.evaluate(&self.position).score;
        }
        match self.position.must_block() {
            Some((block, false)) if self.position.is_legal(block) => {
                return self.block(block, node);
            }
            Some(_) => return loss_in(ply + 2),
            None => {}
        }
        // Nothing here can beat a win already found, or be worse than a loss already suffered.
        if win_in(ply + 3) <= node.alpha {
            return node.alpha;
        }
        if loss_in(ply + 4) >= node.beta {
            return node.beta;
        }

        let known = self.probe();
        if let Some(entry) = known
            && !node.is_principal()
            && entry.decides(node.beta)
            && (entry.depth + self.tuning.table_slack >= node.depth
                || (is_proof(entry.score) && (entry.score > 0) == (entry.score >= node.beta)))
        {
            return entry.score;
        }
        let estimate =
            known.map_or_else(|| self.evaluator.evaluate(&self.position), |entry| entry.estimate);
        // The table has the depth that was asked for, since asking again would adjust it alike.
        let mut asked = node;
        node.depth += self.tuning.sharpness(estimate) - self.setback(estimate, known);
        let is_threatened = self.position.is_threatened();
        if node.depth <= self.tuning.horizon + i32::from(is_threatened) * self.tuning.threat_horizon
        {
            return self.leaf(node, estimate, known);
        }
        let mut choices = match self.tuning.outlook(node, estimate, known, is_threatened) {
            Prospect::Settled(score) => return score,
            Prospect::Hopeless => return self.leaf(node, estimate, known),
            Prospect::Open { reduction, more_moves } => {
                node.depth -= reduction;
                Choices { more_moves, ..self.choices() }
            }
        };
        match known.and_then(|entry| Some((entry, entry.best?))) {
            Some((entry, best)) => {
                choices.first = Some((best, self.singular_extension(node, entry, best)))
            }
            None if node.depth > 2 * PLY => {
                node.depth -= self.tuning.unknown_reduction;
                asked.depth -= self.tuning.unknown_reduction;
            }
            None => {}
        }
        let (score, best) = self.try_moves(node, choices);
        self.store(asked, score, best, estimate);
        score
    }

    /// Notes what this position seems worth, and gives the reduction for the move into it.
    fn setback(&mut self, estimate: Estimate, known: Option<SearchEntry>) -> i32 {
        let (ply, searched) = (self.ply(), known.filter(|entry| entry.depth > 0));
        let guess =
            searched.and_then(|entry| entry.corrects(estimate.score)).unwrap_or(estimate.score);
        self.guesses[ply] = Some(guess);
        self.guesses[ply - 1].map_or(0, |before| self.tuning.setback(before, -guess))
    }

    fn block(&mut self, block: Square, node: SearchNode) -> i32 {
        self.enter(block);
        let score = -self.search(node.child(node.depth + self.tuning.block_extension));
        self.position.unmake();
        if node.is_principal() {
            self.extend_line(block);
        }
        score
    }

    fn leaf(&mut self, node: SearchNode, estimate: Estimate, known: Option<SearchEntry>) -> i32 {
        if let Some(entry) = known.filter(|entry| is_proof(entry.score) && entry.decides(0)) {
            return entry.score;
        }
        let score = estimate.score + self.tuning.tempo;
        // An earlier leaf's exact entry also says that there is no win by fours.
        let searched = known.filter(|entry| entry.depth > 0 || entry.bound == Bound::Exact);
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
        if known.is_none_or(|known| known.depth == 0) || entry.best.is_some() {
            self.table.store(self.position.key(), entry);
        }
        away_from_root(entry.score, -(self.ply() as i32))
    }

    fn choices(&self) -> Choices {
        match self.position.defences() {
            Some(Defences { squares, plies }) => Choices {
                first: None,
                more_moves: 0,
                likely: squares,
                unlikely: SquareSet::default(),
                is_wide: false,
                floor: loss_in(self.ply() + plies as usize),
                under_threat: true,
            },
            None => {
                let likely = self.position.candidates();
                Choices {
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

    /// Extends the table's move if a shallower search finds no other that comes close.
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
        let mut others = self.choices();
        others.likely.remove(best);
        others.unlikely = SquareSet::default();
        let (score, _) = self
            .try_moves(SearchNode { alpha: beta - 1, beta, depth: node.depth / 2, ..node }, others);
        if score < beta { self.tuning.singular_extension } else { 0 }
    }

    /// The best score among the choices, and its move if that beat alpha.
    pub(super) fn try_moves(
        &mut self,
        mut node: SearchNode,
        choices: Choices,
    ) -> (i32, Option<Square>) {
        let (ply, plies) = (self.ply(), node.depth / PLY);
        let mut queue = Queue::new(choices, std::mem::take(&mut self.lists[ply]));
        node.depth -= self.doubt_reduction(node, &mut queue);
        let (mut best_score, mut best) = (-INFINITY, None);
        let shares = self.table.is_shared() && node.depth >= SHARING_DEPTH;
        let mut put_off = VecDeque::new();
        loop {
            let holds = best_score > -PROOF;
            let turn = match self.next_move(node, holds, &mut queue) {
                // A move that another thread is in comes last, when its result may be in the table.
                Some(turn)
                    if shares
                        && holds
                        && self.table.is_busy(self.position.key_after(turn.square)) =>
                {
                    put_off.push_back(turn);
                    continue;
                }
                turn => turn.or_else(|| put_off.pop_front()),
            };
            let Some(QueuedMove { square, depth, reduction }) = turn else { break };
            let busy = shares.then(|| self.table.mark_busy(self.position.key_after(square)));
            let score = self.try_move(node, square, depth, reduction);
            drop(busy);
            if self.meter.is_spent() {
                break;
            }
            best_score = best_score.max(score);
            if score > node.alpha {
                best = Some(square);
                if node.is_principal() {
                    self.extend_line(square);
                }
                if score >= node.beta {
                    self.experience.learn(
                        &self.position,
                        &self.tuning,
                        square,
                        &queue.tried,
                        plies,
                    );
                    break;
                }
                // The window stays open, so that the node is still known to be principal.
                node.alpha = score.min(node.beta - 2).max(node.alpha);
            }
            queue.tried.insert(square);
        }
        self.lists[ply] = queue.rated;
        (best_score.max(queue.choices.floor), best)
    }

    /// A node's first move, which has no reduction, gets the whole window at once.
    fn try_move(
        &mut self,
        node: SearchNode,
        square: Square,
        depth: i32,
        reduction: Option<i32>,
    ) -> i32 {
        self.enter(square);
        let score = match reduction {
            None => -self.search(node.child(depth)),
            Some(reduction) => {
                let reduced = reduction > 0 && depth > 0;
                let mut score = -self.search(node.probe(depth - reduction, reduced || !node.cut));
                if reduced && score > node.alpha && score < PROOF {
                    let surprised = score - node.alpha > self.tuning.surprise_margin;
                    let extension = i32::from(surprised) * self.tuning.surprise_extension;
                    score = -self.search(node.probe(depth + extension, !node.cut));
                }
                if node.is_principal() && score > node.alpha {
                    score = -self.search(node.child(depth));
                }
                score
            }
        };
        self.position.unmake();
        score
    }

    fn enter(&mut self, square: Square) {
        self.table.prefetch(self.position.key_after(square));
        self.meter.count_node();
        self.position.make(square);
    }

    /// Makes this ply's line `square` and then the next ply's.
    fn extend_line(&mut self, square: Square) {
        let ply = self.ply();
        let (here, deeper) = self.lines.split_at_mut(ply + 1);
        here[ply].clear();
        here[ply].push(square);
        here[ply].extend_from_slice(&deeper[0]);
    }

    fn probe(&self) -> Option<SearchEntry> {
        let entry = self.table.probe(self.position.key())?;
        Some(SearchEntry { score: away_from_root(entry.score, -(self.ply() as i32)), ..entry })
    }

    fn store(&self, node: SearchNode, score: i32, best: Option<Square>, estimate: Estimate) {
        if self.meter.is_spent() {
            return;
        }
        let bound = match score {
            _ if score >= node.beta => Bound::Lower,
            _ if score > node.alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        let score = away_from_root(score, self.ply() as i32);
        self.table.store(
            self.position.key(),
            SearchEntry { best, score, estimate, depth: node.depth, bound },
        );
    }
}

/// Proofs count plies from the root, and in the table from their own position.
fn away_from_root(score: i32, plies: i32) -> i32 {
    if is_proof(score) { score + score.signum() * plies } else { score }
}
