//! Expands a node under [`Method::SafePairings`](super::Method::SafePairings).

use super::{Child, ProofTree, Visit};
use crate::ai::free::solver::cells::Cells;
use crate::ai::free::solver::safe_pairing::SafePairingSearch;
use crate::ai::free::solver::table::ProofNumbers;
use crate::ai::free::solver::windows::{ATTACKER, DEFENDER};
use crate::sys::hashing::scatter;

/// Keeps the keys apart from those of the other methods, whose numbers have another scale.
const KEY_SEED: u64 = 4;

impl<const WORDS: usize> ProofTree<'_, WORDS> {
    #[inline(always)]
    pub fn seeks_safe_pairings(&self) -> bool {
        self.safe_pairings.is_some()
    }

    /// Returns the work that searches for safe pairings have done since the last call, in nodes.
    pub fn take_pairing_nodes(&mut self) -> u64 {
        self.safe_pairings.as_mut().map_or(0, SafePairingSearch::take_nodes)
    }

    /// Fills `children` with `moves` and returns `None`, or returns `Some(true)` if the defender is
    /// to move and holds by a block and a safe pairing.
    pub(super) fn expand_with_fouls(
        &mut self,
        visit_kind: Visit,
        moves: Cells<WORDS>,
        children: &mut Vec<Child>,
    ) -> Option<bool> {
        let (mover, windows) = (self.mover(), &self.plies[self.ply].windows[ATTACKER]);
        let (position, search) = (self.real_position.as_ref()?, self.safe_pairings.as_mut()?);
        let estimator = &mut self.estimator;
        estimator.evaluate(windows, mover);
        let is_searched = mover == DEFENDER && !matches!(visit_kind, Visit::Again);
        let rank = || {
            let mut blocks = Vec::from_iter(moves & windows.cells());
            blocks.sort_by(|&a, &b| estimator.block_cost(a).total_cmp(&estimator.block_cost(b)));
            blocks
        };
        let block =
            if is_searched { search.find_block(position, &self.layout, moves, rank) } else { None };
        if block.is_some() && !matches!(visit_kind, Visit::Root) {
            return Some(true);
        }
        for cell in moves {
            let square = self.layout.points[cell].into();
            let numbers = if block == Some(cell) {
                ProofNumbers::decided(false)
            } else if mover == DEFENDER {
                let faults = search.faults_after(cell).filter(|_| is_searched);
                let threats = position.threats_at(square, position.to_move());
                estimator.after_block_with_fouls(cell, faults, threats)
            } else {
                estimator.after_attack_with_fouls(cell)
            };
            let key = position.key_after(square) ^ scatter(KEY_SEED + mover as u64);
            children.push(Child { cell: Some(cell), key, numbers });
        }
        None
    }
}
