//! Pruning and reductions that apply to a whole node, before any of its moves is tried.
//!
//! They depend on how far the static estimate is from the window. That distance is scaled by the
//! estimate's swing, which is the network's prediction of how far a search may move the estimate.

use super::node::SearchNode;
use super::scale::{PLY, is_proof};
use super::table::SearchEntry;
use super::tuning::Tuning;
use crate::ai::free::eval::{Estimate, Swing};

/// The maximum factor by which a small predicted swing magnifies the estimate's distance from the
/// window.
const MAX_DISTANCE_SCALE: i32 = 10;
/// The "every 64 points" of `setback_reduction`, `deficit_reduction` and `lead_moves`.
const UNIT_LEAD: i32 = 64;
/// The largest distance from alpha, in score, that still changes the move count limit.
const MAX_LEAD_FOR_MOVES: i32 = 200;
/// The cap on the score that the last move lost for its side, when that loss reduces a node.
const MAX_SETBACK: i32 = 128;
/// The maximum extension, in sixteenths of a ply, for a last move that raised its side's score.
const MAX_GOOD_MOVE_EXTENSION: i32 = 4;

/// What to do with a node.
pub enum Pruning {
    /// Return this score without a search, because the estimate is too far outside the window.
    Cutoff(i32),
    /// Run only the quiescence search, because only a win by fours could reach the window.
    Razor,
    /// Search the node's moves.
    Search {
        /// The depth to take off the node, in sixteenths of a ply.
        reduction: i32,
        /// The adjustment to the move count limit, in sixteenths of a move.
        more_moves: i32,
    },
}

impl Tuning {
    /// Returns the extension for a position whose predicted swings are larger than usual. It is
    /// negative if they are smaller.
    #[inline(always)]
    pub(super) fn sharpness(&self, estimate: Estimate) -> i32 {
        let steps = self.fall_extension * estimate.fall.steps()
            + self.rise_extension * estimate.rise.steps();
        (steps / 4).min(self.most_sharpness)
    }

    /// Returns the reduction for a node whose last move took its side's score from `before` to
    /// `after`.
    #[inline(always)]
    pub(super) fn setback(&self, before: i32, after: i32) -> i32 {
        let setback = (before - after).min(MAX_SETBACK) - self.usual_setback;
        (self.setback_reduction * setback / UNIT_LEAD).max(-MAX_GOOD_MOVE_EXTENSION)
    }

    /// Decides whether to prune, razor or search `node`.
    #[inline(always)]
    pub(super) fn prune(
        &self,
        node: SearchNode,
        estimate: Estimate,
        tt_entry: Option<SearchEntry>,
        is_threatened: bool,
    ) -> Pruning {
        let (static_score, tt_entry) =
            (estimate.score + self.tempo, tt_entry.filter(|entry| !is_proof(entry.score)));
        let score = tt_entry.and_then(|entry| entry.corrects(static_score)).unwrap_or(static_score);
        let lead = (score - node.alpha).clamp(-MAX_LEAD_FOR_MOVES, MAX_LEAD_FOR_MOVES);
        let more_moves = self.lead_moves * lead / UNIT_LEAD;
        if node.is_pv() || is_proof(node.beta) {
            return Pruning::Search { reduction: 0, more_moves };
        }
        // A shallower search on the same side of the window has already covered part of the depth,
        // so the margins are calculated for the remaining depth only.
        let is_ahead = score >= node.beta;
        let seen = tt_entry
            .filter(|entry| entry.decides(node.beta) && (entry.score >= node.beta) == is_ahead)
            .map_or(0, |entry| entry.depth * self.seen_percent / 100);
        let unseen = (node.depth - seen).max(0);
        // Reverse futility pruning: trust an estimate that is far above beta.
        if is_ahead {
            let margin = self.trust_margin
                + self.trust_margin_a_ply * unseen / PLY
                + i32::from(is_threatened) * self.threat_margin;
            return match scaled_by_swing(score - node.beta, estimate.fall, self.fall_percent)
                >= margin
            {
                true => Pruning::Cutoff(
                    node.beta + (score - node.beta) * self.trusted_share.min(16) / 16,
                ),
                false => Pruning::Search { reduction: 0, more_moves },
            };
        }
        // Razoring: at low depth, give up on an estimate that is far below alpha.
        let deficit = scaled_by_swing(node.alpha - score, estimate.rise, self.rise_percent);
        let margin = self.despair_margin + self.despair_margin_a_ply * unseen / PLY;
        if unseen < self.despair_depth && deficit > margin {
            return if seen > 0 { Pruning::Cutoff(score) } else { Pruning::Razor };
        }
        // Otherwise reduce the node in proportion to its distance below alpha.
        let max_reduction = node.depth * self.deficit_share / 16;
        Pruning::Search {
            reduction: (deficit * self.deficit_reduction / UNIT_LEAD).min(max_reduction),
            more_moves,
        }
    }
}

/// Divides a score's `distance` from the window by the ratio of `swing` to the usual swing.
/// `percent` weights that ratio: 0 leaves `distance` unchanged, and 100 applies it in full.
#[inline(always)]
fn scaled_by_swing(distance: i32, swing: Swing, percent: i32) -> i32 {
    const USUAL: i32 = 100 * 100;
    distance * USUAL / (USUAL + percent * (swing.percent() - 100)).max(USUAL / MAX_DISTANCE_SCALE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::free::search::table::Bound;

    const CALM: u64 = 2;
    const SHARP: u64 = 15;

    fn is_searched(tuning: Tuning, score: i32, swing: u64, tt_entry: Option<SearchEntry>) -> bool {
        let node = SearchNode { alpha: -1, beta: 0, depth: 2 * PLY, is_cut_node: false };
        matches!(
            tuning.prune(node, estimate(score, swing), tt_entry, false),
            Pruning::Search { .. }
        )
    }

    fn estimate(score: i32, swing: u64) -> Estimate {
        Estimate { score, fall: Swing::from_bits(swing), rise: Swing::from_bits(swing) }
    }

    #[test]
    fn the_same_distance_from_the_window_is_searched_only_in_a_sharp_position() {
        for score in [100, -200] {
            assert!(is_searched(Tuning::LEARNT, score, SHARP, None));
            assert!(!is_searched(Tuning::LEARNT, score, CALM, None));
        }
    }

    #[test]
    fn a_move_that_gives_more_away_is_searched_less_within_bounds() {
        let after = [3_000, 100, 0, -3_000].map(|after| Tuning::LEARNT.setback(100, after));
        assert!(after.is_sorted_by(|a, b| a < b), "{after:?}");
        assert!(after.iter().all(|reduction| reduction.abs() < PLY), "{after:?}");
        assert_eq!(Tuning::GENERAL.setback(100, -3_000), 0);
    }

    #[test]
    fn a_shallower_search_that_agrees_narrows_the_margin() {
        let tuning = Tuning { seen_percent: 100, ..Tuning::GENERAL };
        let usual = Swing::USUAL.bits();
        let entry = |bound| {
            Some(SearchEntry {
                best: None,
                score: 100,
                estimate: estimate(100, usual),
                depth: PLY,
                bound,
            })
        };
        assert!(!is_searched(tuning, 100, usual, entry(Bound::Lower)));
        assert!(is_searched(tuning, 100, usual, entry(Bound::Upper)));
        assert!(is_searched(tuning, 100, usual, None));
    }
}
