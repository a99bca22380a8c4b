//! How much searching a node deserves, judged before any of its moves: by how far its estimate is
//! from the window, in units of how far a search may move that estimate.

use super::node::SearchNode;
use super::scale::{PLY, is_proof};
use super::table::SearchEntry;
use super::tuning::Tuning;
use crate::ai::free::eval::{Estimate, Swing};

/// However calm a position, its lead counts at most this many times.
const MOST_CERTAINTY: i32 = 10;
/// The lead that the numbers which grow with it are given for.
const UNIT_LEAD: i32 = 64;
const MOST_LEAD_FOR_MOVES: i32 = 200;
const MOST_SETBACK: i32 = 128;
const MOST_GAINED_BY_A_GOOD_MOVE: i32 = 4;

pub enum Prospect {
    /// Too far from the window to be worth a search.
    Settled(i32),
    /// Only a win by fours could reach the window.
    Hopeless,
    Open {
        reduction: i32,
        /// In sixteenths of a move.
        more_moves: i32,
    },
}

impl Tuning {
    /// What a node gains for being sharp, or loses for being calm.
    #[inline(always)]
    pub(super) fn sharpness(&self, estimate: Estimate) -> i32 {
        let steps = self.fall_extension * estimate.fall.steps()
            + self.rise_extension * estimate.rise.steps();
        (steps / 4).min(self.most_sharpness)
    }

    /// What a node loses when the move into it took its maker's score from `before` to `after`.
    #[inline(always)]
    pub(super) fn setback(&self, before: i32, after: i32) -> i32 {
        let setback = (before - after).min(MOST_SETBACK) - self.usual_setback;
        (self.setback_reduction * setback / UNIT_LEAD).max(-MOST_GAINED_BY_A_GOOD_MOVE)
    }

    #[inline(always)]
    pub(super) fn outlook(
        &self,
        node: SearchNode,
        estimate: Estimate,
        known: Option<SearchEntry>,
        is_threatened: bool,
    ) -> Prospect {
        let (guess, known) =
            (estimate.score + self.tempo, known.filter(|entry| !is_proof(entry.score)));
        let score = known.and_then(|entry| entry.corrects(guess)).unwrap_or(guess);
        let lead = (score - node.alpha).clamp(-MOST_LEAD_FOR_MOVES, MOST_LEAD_FOR_MOVES);
        let more_moves = self.lead_moves * lead / UNIT_LEAD;
        if node.is_principal() || is_proof(node.beta) {
            return Prospect::Open { reduction: 0, more_moves };
        }
        // A shallower search that agrees has already used up part of the swing.
        let is_ahead = score >= node.beta;
        let seen = known
            .filter(|entry| entry.decides(node.beta) && (entry.score >= node.beta) == is_ahead)
            .map_or(0, |entry| entry.depth * self.seen_percent / 100);
        let unseen = (node.depth - seen).max(0);
        if is_ahead {
            let margin = self.trust_margin
                + self.trust_margin_a_ply * unseen / PLY
                + i32::from(is_threatened) * self.threat_margin;
            return match weighed(score - node.beta, estimate.fall, self.fall_percent) >= margin {
                true => Prospect::Settled(
                    node.beta + (score - node.beta) * self.trusted_share.min(16) / 16,
                ),
                false => Prospect::Open { reduction: 0, more_moves },
            };
        }
        let deficit = weighed(node.alpha - score, estimate.rise, self.rise_percent);
        let margin = self.despair_margin + self.despair_margin_a_ply * unseen / PLY;
        if unseen < self.despair_depth && deficit > margin {
            return if seen > 0 { Prospect::Settled(score) } else { Prospect::Hopeless };
        }
        let most = node.depth * self.deficit_share / 16;
        Prospect::Open {
            reduction: (deficit * self.deficit_reduction / UNIT_LEAD).min(most),
            more_moves,
        }
    }
}

/// A distance from the window, as it would be in a position of the usual swing.
#[inline(always)]
fn weighed(distance: i32, swing: Swing, percent: i32) -> i32 {
    const USUAL: i32 = 100 * 100;
    distance * USUAL / (USUAL + percent * (swing.percent() - 100)).max(USUAL / MOST_CERTAINTY)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::free::search::table::Bound;

    const CALM: u64 = 2;
    const SHARP: u64 = 15;

    fn is_searched(tuning: Tuning, score: i32, swing: u64, known: Option<SearchEntry>) -> bool {
        let node = SearchNode { alpha: -1, beta: 0, depth: 2 * PLY, cut: false };
        matches!(tuning.outlook(node, estimate(score, swing), known, false), Prospect::Open { .. })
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
