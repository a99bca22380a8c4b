//! Expands one node of the solver's tree: move generation, sound pruning and static proofs.

use super::{Child, ProofTree, Visit, window_seed};
use crate::ai::free::position::Blocks;
use crate::ai::free::solver::cells::Cells;
use crate::ai::free::solver::estimate::{initial_numbers, window_weight};
use crate::ai::free::solver::windows::{
    ATTACKER, DEFENDER, WHOLE_POTENTIAL, find_dominators, remove_twinned_windows,
};
use crate::sys::hashing::scatter;

/// The maximum number of blocks tried when refuting attacks by a pairing. Further blocks seldom
/// refute another attack.
const MAX_BLOCKS: usize = 6;

impl<const WORDS: usize> ProofTree<'_, WORDS> {
    /// Fills `children` with the moves worth searching and returns `None`. If the node is decided
    /// statically, returns whether the side to move succeeds: the attacker by winning, the defender
    /// by not losing.
    #[inline(always)]
    pub fn expand(&mut self, visit_kind: Visit, children: &mut Vec<Child>) -> Option<bool> {
        // Step 1: generate the moves, or decide the node by its immediate threats.
        let moves = if self.real_position().is_some() {
            self.position_moves(visit_kind)
        } else {
            self.window_moves(visit_kind)
        };
        let mut moves = match moves {
            Ok(moves) => moves,
            Err(succeeds) => return Some(succeeds),
        };
        // Step 2: try to prove a draw by the Erdős–Selfridge criterion or a pairing strategy.
        let may_decide = match visit_kind {
            Visit::Root => self.mover() == ATTACKER,
            Visit::First => true,
            Visit::Again => false,
        };
        if may_decide && self.blocker_holds() {
            return Some(self.mover() == DEFENDER);
        }
        // Step 3: symmetry pruning.
        for (_, image) in self
            .images
            .iter()
            .enumerate()
            .filter(|(at, _)| self.plies[self.ply].symmetries >> at & 1 != 0)
        {
            moves = moves
                .into_iter()
                .filter(|&cell| image[cell] >= cell || !moves.contains(image[cell]))
                .collect();
        }
        if self.seeks_safe_pairings() {
            return self.expand_with_fouls(visit_kind, moves, children);
        }
        // Step 4: in the blocking game, prune the attacks that a block and a pairing refute.
        if self.is_blocking() {
            self.estimator
                .evaluate(&self.plies[self.ply].windows[ATTACKER], self.plies[self.ply].mover);
            if self.mover() == ATTACKER {
                moves = self.remove_refuted_attacks(moves);
            }
        }
        // Step 5: calculate each child's key and initial proof numbers.
        self.list_children(moves, children);
        None
    }

    /// Returns the moves to search according to the real position, or `Err` with whether the side
    /// to move succeeds.
    fn position_moves(&self, visit_kind: Visit) -> Result<Cells<WORDS>, bool> {
        let Some(position) = self.real_position() else { return Err(false) };
        let mut squares = position.free();
        if !matches!(visit_kind, Visit::Root) {
            if position.static_win().is_some() {
                return Err(true);
            }
            let has_no_window = self.plies[self.ply].windows[ATTACKER].0.is_empty();
            if position.has_no_legal_move() || (has_no_window && self.dead_windows_stay_dead) {
                return Err(self.mover() == DEFENDER);
            }
            squares = match position.must_block() {
                Some(Blocks::TooLate(_)) => return Err(false),
                Some(blocks) => blocks.attempts(),
                None => position.defences().map_or(squares, |defences| defences.squares),
            };
        }
        Ok(squares
            .iter()
            .filter(|&square| position.is_legal(square))
            .map(|square| self.layout.cell(square))
            .collect())
    }

    /// Returns the moves to search according to the windows, or `Err` with whether the side to move
    /// succeeds.
    #[inline(always)]
    fn window_moves(&mut self, visit_kind: Visit) -> Result<Cells<WORDS>, bool> {
        let (mover, is_root) = (self.mover(), matches!(visit_kind, Visit::Root));
        let windows = &mut self.plies[self.ply].windows;
        let (own, theirs) = (windows[mover].threats(), windows[1 - mover].threats());
        if !own.wins.is_empty() {
            return Err(true);
        }
        match theirs.wins.len() {
            0 if own.forks.is_empty() => {}
            0 if is_root => return Ok(own.forks),
            0 => return Err(true),
            1 => return Ok(theirs.wins),
            _ => return Err(false),
        }
        if is_root {
            find_dominators(windows, &mut self.dominators);
        } else {
            remove_twinned_windows(windows, &mut self.dominators);
        }
        if windows[ATTACKER].0.is_empty() {
            return Err(mover == DEFENDER);
        }
        let mut moves = windows[ATTACKER].cells() | windows[DEFENDER].cells();
        if !theirs.forks.is_empty() {
            moves = moves & (windows[1 - mover].fork_stoppers(theirs.forks) | own.fours);
        }
        // Dominance pruning: a cell is no better than another cell that lies in all of its windows.
        for cell in moves {
            if !((self.dominators[cell] - Cells::only(cell)) & moves).is_empty() {
                moves = moves - Cells::only(cell);
            }
        }
        Ok(moves)
    }

    /// Returns whether the Erdős–Selfridge criterion or a pairing strategy proves that the defender
    /// can block every window.
    #[inline(always)]
    fn blocker_holds(&mut self) -> bool {
        let attacker_moves = self.mover() == ATTACKER;
        let attacker = &self.plies[self.ply].windows[ATTACKER];
        self.can_always_block
            && (attacker.potential() << u8::from(attacker_moves) < WHOLE_POTENTIAL
                || attacker_moves && self.pairing.find(attacker))
    }

    /// Returns the attacker's `moves` without those that the defender refutes by one block and a
    /// pairing. The block is made first, so that one pairing refutes every move on a cell that the
    /// pairing does not need.
    #[inline(always)]
    fn remove_refuted_attacks(&mut self, mut moves: Cells<WORDS>) -> Cells<WORDS> {
        let mut blocks = moves;
        for _ in 0..MAX_BLOCKS {
            let rating = |&cell: &usize| self.estimator.block_cost(cell);
            let Some(block) = blocks.into_iter().min_by(|a, b| rating(a).total_cmp(&rating(b)))
            else {
                break;
            };
            blocks = blocks - Cells::only(block);
            self.blocked.block(&self.plies[self.ply].windows[ATTACKER], block);
            if !self.pairing.find(&self.blocked) {
                break;
            }
            moves = moves & (self.pairing.needed_cells() | Cells::only(block));
            if moves.is_empty() {
                break;
            }
        }
        moves
    }

    #[inline(always)]
    fn list_children(&mut self, moves: Cells<WORDS>, children: &mut Vec<Child>) {
        let mover = self.mover();
        let windows = &self.plies[self.ply].windows;
        // The key is a sum over windows, so positions that differ only in dead cells share it.
        let mut key = scatter(mover as u64);
        let mut weights = [0; 2];
        self.changes.fill((0, [0; 2]));
        for role in [ATTACKER, DEFENDER] {
            let seed = window_seed(role);
            for &window in &windows[role].0 {
                let (hash, share) = (window.hash(seed), window_weight(role, window.len()));
                key = key.wrapping_add(hash);
                weights[role] += share;
                for cell in window & moves {
                    let shrunk =
                        if role == mover { (window - Cells::only(cell)).hash(seed) } else { 0 };
                    let (key_change, shares) = &mut self.changes[cell];
                    *key_change = key_change.wrapping_add(shrunk).wrapping_sub(hash);
                    shares[role] += if role == mover {
                        window_weight(role, window.len() - 1) - share
                    } else {
                        share
                    };
                }
            }
        }
        for cell in moves {
            let (key_change, shares) = self.changes[cell];
            let key = match self.real_position() {
                Some(position) => {
                    position.key_after(self.layout.points[cell].into()) ^ scatter(mover as u64)
                }
                None => key.wrapping_add(key_change),
            };
            let after = [ATTACKER, DEFENDER].map(|role| {
                if role == mover {
                    weights[role] + shares[role]
                } else {
                    weights[role] - shares[role]
                }
            });
            let numbers = if self.is_blocking() {
                self.estimator.after(cell)
            } else {
                initial_numbers(after, 1 - mover)
            };
            children.push(Child { cell: Some(cell), key, numbers });
        }
    }
}
