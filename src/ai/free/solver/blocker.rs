//! The defender's side of the blocking game: which blocks it is sure to be allowed, and pairings.

use super::cells::Cells;
use super::foul_risk::{FoulRisk, Stones};
use super::layout::Layout;
use super::pairing::Pairing;
use super::windows::{ATTACKER, DEFENDER, Windows};
use crate::ai::assumptions::Assumptions;
use crate::engine::{Game, Side};

/// The maximum number of pairs that are tried in the search for a pairing that risks no foul.
const MAX_TRIES: usize = 100;
/// With more free points than this, a defender with fouls is not expected to hold by blocking.
const MAX_POINTS_WITH_FOULS: usize = 128;

/// Each role's stones since the root. They are kept only for a defender with fouls.
pub type Played<const WORDS: usize> = [Cells<WORDS>; 2];

/// Returns whether the solver may try to show that `defender` holds by blocking alone.
pub fn may_block(game: &Game, defender: Side) -> bool {
    let shortcuts = Assumptions::of(game.rules().rule()).shortcuts;
    shortcuts.can_always_block[defender.index()]
        || (shortcuts.foul_free_blocking && game.free_points() <= MAX_POINTS_WITH_FOULS)
}

#[derive(Clone)]
pub struct Blocker<const WORDS: usize> {
    /// `None` if the defender has no fouls, or may not block at all.
    risk: Option<FoulRisk<WORDS>>,
    pairing: Pairing<WORDS>,
    /// The pairs to which the defender has bound itself for the rest of the game. It answers an
    /// attack on one of them at once, so the search leaves those moves out.
    bound: Vec<Cells<WORDS>>,
    /// For each run that needs a pair without fouls, the cells that are common to its windows.
    commons: Vec<Cells<WORDS>>,
    /// The pairs that risk no foul: the bound pairs, and then one for each of `commons`.
    pairs: Vec<Cells<WORDS>>,
}

impl<const WORDS: usize> Blocker<WORDS> {
    pub fn new(game: &Game, layout: &Layout, defender: Side) -> Self {
        Blocker {
            risk: may_block(game, defender)
                .then(|| FoulRisk::new(game, layout, defender))
                .flatten(),
            pairing: Pairing::new(layout.points.len(), layout.partners(game)),
            bound: Vec::new(),
            commons: Vec::new(),
            pairs: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn has_fouls(&self) -> bool {
        self.risk.is_some()
    }

    /// Returns those of `cells` that the defender is sure to be allowed to play.
    #[inline(always)]
    pub fn allowed(&self, cells: Cells<WORDS>, played: Played<WORDS>) -> Cells<WORDS> {
        let Some(risk) = &self.risk else { return cells };
        cells.into_iter().filter(|&it| risk.allows_move(it, stones(played, &self.bound))).collect()
    }

    /// Returns the [`FoulRisk::exposure`] of all the stones that the defender has played.
    pub fn exposure(&self, played: Played<WORDS>) -> u32 {
        let Some(risk) = &self.risk else { return 0 };
        played[DEFENDER].into_iter().map(|cell| risk.exposure(cell, stones(played, &[]))).sum()
    }

    /// Searches for a pairing that covers `windows` and that the defender is sure to be allowed to
    /// follow. A failure proves nothing.
    #[inline(always)]
    pub fn find_pairing(&mut self, windows: &Windows<WORDS>, played: Played<WORDS>) -> bool {
        if !self.pairing.find(windows) {
            return false;
        }
        !self.has_fouls() || {
            self.commons.clear();
            self.commons.extend(self.pairing.commons());
            self.commons.sort_by_key(|common| common.len());
            self.pair_commons(played)
        }
    }

    /// Returns the cells on which an attack would spoil the pairing that was found.
    #[inline(always)]
    pub fn needed_cells(&self) -> Cells<WORDS> {
        match self.risk {
            // A pairing that is rematched around a lost cell might risk a foul.
            Some(_) => self.pairs[self.bound.len()..].iter().copied().collect(),
            None => self.pairing.needed_cells(),
        }
    }

    /// Binds the defender to a pair in each of `windows` that has two cells of the `rim` to itself,
    /// if that risks no foul, and removes those windows. A point of the rim is seldom a foul.
    pub fn bind_pairs(
        &mut self,
        windows: &mut Windows<WORDS>,
        rim: Cells<WORDS>,
        played: Played<WORDS>,
    ) {
        let private = rim - windows.shared_cells();
        windows.0.retain(|&window| {
            self.commons.clear();
            self.commons.push(window & private);
            let is_paired = (window & private).len() >= 2 && self.pair_commons(played);
            if is_paired {
                self.bound.clone_from(&self.pairs);
            }
            !is_paired
        });
    }

    pub fn bound_pairs(&self) -> &[Cells<WORDS>] {
        &self.bound
    }

    /// Releases all but the first `kept` of the bound pairs.
    #[inline(always)]
    pub fn release(&mut self, kept: usize) {
        self.bound.truncate(kept);
    }

    /// Searches for a pair in each of `commons`, such that no pair risks a foul.
    fn pair_commons(&mut self, played: Played<WORDS>) -> bool {
        let Blocker { risk: Some(risk), commons, bound, pairs, .. } = self else { return false };
        pairs.clone_from(bound);
        extend_pairs(risk, commons, pairs, played, &mut { MAX_TRIES })
    }
}

/// Adds a pair from each of `commons` to `pairs` by backtracking, least exposed cells first.
fn extend_pairs<const WORDS: usize>(
    risk: &FoulRisk<WORDS>,
    commons: &[Cells<WORDS>],
    pairs: &mut Vec<Cells<WORDS>>,
    played: Played<WORDS>,
    tries_left: &mut usize,
) -> bool {
    let Some((&common, others)) = commons.split_first() else { return true };
    let mut cells = Vec::from_iter(common - pairs.iter().copied().collect());
    cells.sort_by_cached_key(|&cell| risk.exposure(cell, stones(played, &[])));
    for (at, &last) in cells.iter().enumerate() {
        for &first in &cells[..at] {
            let Some(left) = tries_left.checked_sub(1) else { return false };
            let pair = Cells::only(first) | Cells::only(last);
            *tries_left = left;
            pairs.push(pair);
            if risk.allows_pairs(pair, stones(played, pairs))
                && extend_pairs(risk, others, pairs, played, tries_left)
            {
                return true;
            }
            pairs.pop();
        }
    }
    false
}

fn stones<const WORDS: usize>(played: Played<WORDS>, pairs: &[Cells<WORDS>]) -> Stones<'_, WORDS> {
    Stones { attacker: played[ATTACKER], defender: played[DEFENDER], pairs }
}
