//! The game tree for one query, "can the attacker force a win?": move generation, sound pruning and
//! static proofs.

use super::cells::Cells;
use super::estimate::{WorkEstimator, initial_numbers, window_weight};
use super::layout::Layout;
use super::pairing::{self, Pairing};
use super::table::ProofNumbers;
use super::windows::{
    ATTACKER, DEFENDER, WHOLE_POTENTIAL, Windows, find_dominators, remove_twinned_windows,
};
use crate::ai::assumptions::Assumptions;
use crate::ai::free::position::{Blocks, Position};
use crate::engine::{Game, Point, Side};
use crate::sys::hashing::scatter;

/// The maximum number of blocks tried when refuting attacks by a pairing. Further blocks seldom
/// refute another attack.
const MAX_BLOCKS: usize = 6;

/// The game that the solver searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The Maker-Breaker game: the defender only blocks, and the attacker wins by filling any
    /// window. This game is far smaller. A defender who holds it also holds the real game, but
    /// losing it proves nothing.
    BlockingOnly,
    /// The real game.
    Full,
}

/// A move, with the table key and the proof numbers of the position that it leads to.
pub struct Child {
    /// The move, or `None` for the switch from the real game to the blocking game.
    pub cell: Option<usize>,
    pub key: u64,
    pub numbers: ProofNumbers,
}

/// The kind of visit to a node, which decides the static proofs to try.
#[derive(Clone, Copy)]
pub enum Visit {
    /// The node is the root. It must name a successful move, so only a failure is decided
    /// statically.
    Root,
    /// The node is not in the table.
    First,
    /// The node is in the table, so the expensive static proofs have already failed.
    Again,
}

/// The state at one node on the path from the root.
#[derive(Clone, Default)]
struct Ply<const WORDS: usize> {
    /// The attacker's and the defender's live windows.
    windows: [Windows<WORDS>; 2],
    /// One bit for each of the root's symmetries that also maps this position onto itself.
    symmetries: u8,
    /// The role of the side to move: `ATTACKER` or `DEFENDER`.
    mover: usize,
    /// Whether this node takes its moves, results and keys from the real position.
    uses_position: bool,
}

/// The path from the root to the current node. The search walks the tree by making and unmaking
/// moves.
#[derive(Clone)]
pub struct ProofTree<'a, const WORDS: usize> {
    pub estimator: WorkEstimator<'a>,
    layout: Layout,
    /// Each symmetry of the root, as a map from cell to cell.
    images: Vec<Vec<usize>>,
    /// The real position, for a rule whose windows do not decide the whole game. Moves, results and
    /// keys then come from this position, and no move is pruned as dead or dominated.
    real_position: Option<Position>,
    /// Whether the defender may play any free point, as blocking strategies assume.
    can_always_block: bool,
    /// Whether a defender who cannot always block may still use a pairing that risks no renju foul.
    foul_free_pairing: bool,
    /// Whether an attacker who has no live window can never win.
    dead_windows_stay_dead: bool,
    plies: Vec<Ply<WORDS>>,
    ply: usize,
    /// For each cell, the cells that lie in every window containing that cell.
    dominators: Vec<Cells<WORDS>>,
    pairing: Pairing<WORDS>,
    /// A buffer for the attacker's windows after a trial block.
    blocked: Windows<WORDS>,
    /// A buffer for the change that a move on each cell makes to the key and to each role's total
    /// window weight.
    changes: Vec<(u64, [u64; 2])>,
}

impl<const WORDS: usize> ProofTree<'_, WORDS> {
    /// Creates the tree for `game`, in which the side to move must have no immediate win.
    pub fn new(game: &Game, attacker: Side, method: Method) -> Self {
        let (rules, layout) = (game.rules(), Layout::new(game));
        let (images, cells) = (layout.images(game), layout.points.len());
        let windows = |side| layout.windows(game, side);
        let defender =
            if method == Method::Full { windows(attacker.opponent()) } else { Windows::default() };
        let shortcuts = Assumptions::of(rules.rule()).shortcuts;
        let uses_position = method == Method::Full && !shortcuts.windows_decide_the_game;
        let root = Ply {
            windows: [windows(attacker), defender],
            symmetries: (1 << images.len()) - 1,
            mover: if game.to_move() == Some(attacker) { ATTACKER } else { DEFENDER },
            uses_position,
        };
        ProofTree {
            real_position: uses_position.then(|| Position::new(game)),
            can_always_block: shortcuts.can_always_block[attacker.opponent().index()],
            foul_free_pairing: shortcuts.foul_free_pairing && attacker == Side::O,
            dead_windows_stay_dead: shortcuts.dead_windows_stay_dead,
            plies: vec![root],
            ply: 0,
            dominators: vec![Cells::ALL; cells],
            pairing: Pairing::new(cells, layout.partners(game)),
            blocked: Windows::default(),
            estimator: WorkEstimator::new(cells),
            changes: vec![(0, [0; 2]); cells],
            layout,
            images,
        }
    }

    pub fn point(&self, cell: usize) -> Point {
        self.layout.points[cell]
    }

    #[cfg(feature = "train")]
    pub fn attackers_windows(&self) -> &Windows<WORDS> {
        &self.plies[self.ply].windows[ATTACKER]
    }

    /// Returns whether the current node belongs to the blocking game.
    #[inline(always)]
    pub fn is_blocking(&self) -> bool {
        let Ply { windows, uses_position, .. } = &self.plies[self.ply];
        windows[DEFENDER].0.is_empty() && !uses_position
    }

    pub fn mover(&self) -> usize {
        self.plies[self.ply].mover
    }

    fn real_position(&self) -> Option<&Position> {
        self.real_position.as_ref().filter(|_| self.plies[self.ply].uses_position)
    }

    /// Plays `cell`, or switches to the blocking game if `cell` is `None`.
    #[inline(always)]
    pub fn make(&mut self, cell: Option<usize>) {
        let mover = self.mover();
        self.ply += 1;
        if self.plies.len() == self.ply {
            self.plies.push(Ply::default());
        }
        let (earlier, later) = self.plies.split_at_mut(self.ply);
        let (before, after) = (&earlier[self.ply - 1], &mut later[0]);
        let Some(cell) = cell else {
            after.windows[ATTACKER].0.clone_from(&before.windows[ATTACKER].0);
            after.windows[DEFENDER].0.clear();
            (after.symmetries, after.mover, after.uses_position) =
                (before.symmetries, mover, false);
            return;
        };
        (after.mover, after.uses_position) = (1 - mover, before.uses_position);
        after.windows[mover].fill(&before.windows[mover], cell);
        after.windows[1 - mover].block(&before.windows[1 - mover], cell);
        let fixing =
            self.images.iter().enumerate().map(|(at, image)| u8::from(image[cell] == cell) << at);
        after.symmetries = before.symmetries & fixing.sum::<u8>();
        if let Some(position) = self.real_position.as_mut().filter(|_| after.uses_position) {
            position.make(self.layout.points[cell].into());
        }
    }

    pub fn unmake(&mut self) {
        if let Some(position) =
            self.real_position.as_mut().filter(|_| self.plies[self.ply].uses_position)
        {
            position.unmake();
        }
        self.ply -= 1;
    }

    /// Returns the child that switches to the blocking game, if the attacker is to move and the
    /// defender might hold that game.
    #[inline(always)]
    pub fn blocking_only(&self) -> Option<Child> {
        let Ply { windows: [attacker, _], mover: ATTACKER, .. } = &self.plies[self.ply] else {
            return None;
        };
        if !self.can_always_block
            || self.is_blocking()
            || attacker.0.iter().any(|window| window.len() < 2)
        {
            return None;
        }
        let hashes = attacker.0.iter().map(|window| window.hash(window_seed(ATTACKER)));
        let key = hashes.fold(scatter(DEFENDER as u64), u64::wrapping_add);
        Some(Child {
            cell: None,
            key,
            numbers: initial_numbers([attacker.potential(), 0], ATTACKER),
        })
    }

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
        let [attacker, _] = &self.plies[self.ply].windows;
        if self.can_always_block
            && attacker.potential() << u8::from(attacker_moves) < WHOLE_POTENTIAL
        {
            return true;
        }
        if !attacker_moves || !self.pairing.find(attacker) {
            return false;
        }
        let squares = || {
            self.pairing.cells().into_iter().map(|cell| self.layout.points[cell].into()).collect()
        };
        self.can_always_block
            || self
                .real_position()
                .filter(|_| self.foul_free_pairing)
                .is_some_and(|position| pairing::is_free_of_fouls(position, &squares()))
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

const fn window_seed(role: usize) -> u64 {
    scatter(2 + role as u64)
}
