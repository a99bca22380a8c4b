//! The game tree for one query, "can the attacker force a win?": the path from the root, with its
//! moves and keys. `expansion` and `with_fouls` choose the moves of each node.

mod expansion;
mod with_fouls;

use super::cells::Cells;
use super::estimate::{WorkEstimator, initial_numbers};
use super::layout::Layout;
use super::pairing::Pairing;
use super::safe_pairing::SafePairingSearch;
use super::table::ProofNumbers;
use super::windows::{ATTACKER, DEFENDER, Windows};
use crate::ai::assumptions::Assumptions;
use crate::ai::free::position::Position;
use crate::engine::grid::{Cell, Grid};
use crate::engine::{Game, Point, Side};
use crate::sys::hashing::scatter;

/// The game that the solver searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The Maker-Breaker game: the defender only blocks, and the attacker wins by filling any
    /// window. This game is far smaller. A defender who holds it also holds the real game, but
    /// losing it proves nothing.
    BlockingOnly,
    /// The real game, for a defender who has fouls and so cannot block everywhere. The search
    /// expects the defender to hold, and ends wherever it finds a pairing that risks no foul.
    SafePairings,
    /// The real game.
    Full,
}

impl Method {
    /// Returns the points that get a cell number, which are normally the free points. On a board of
    /// up to 64 points all are numbered, so that searches from different roots share table keys.
    pub fn numbered_points(self, game: &Game) -> Vec<Point> {
        let points = || game.rules().points();
        let numbers_all = self == Method::SafePairings || points().count() <= u64::BITS as usize;
        points().filter(|&point| numbers_all || game.cell(point) == Cell::Free).collect()
    }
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
    /// Whether the defender may play any free point, as the blocking game assumes.
    can_always_block: bool,
    /// Whether an attacker who has no live window can never win.
    dead_windows_stay_dead: bool,
    plies: Vec<Ply<WORDS>>,
    ply: usize,
    /// For each cell, the cells that lie in every window containing that cell.
    dominators: Vec<Cells<WORDS>>,
    pairing: Pairing<WORDS>,
    /// `None` unless the method is [`Method::SafePairings`].
    safe_pairings: Option<SafePairingSearch<WORDS>>,
    /// A buffer for the attacker's windows after a trial block.
    blocked: Windows<WORDS>,
    /// A buffer for the change that a move on each cell makes to the key and to each role's total
    /// window weight.
    changes: Vec<(u64, [u64; 2])>,
}

impl<const WORDS: usize> ProofTree<'_, WORDS> {
    /// Creates the tree for `game`, in which the side to move must have no immediate win.
    pub fn new(game: &Game, attacker: Side, method: Method) -> Self {
        let (rules, layout) = (game.rules(), Layout::new(method.numbered_points(game)));
        let (images, cells) = (layout.images(game), layout.points.len());
        let windows = |side| layout.windows(game, side);
        let defender =
            if method == Method::Full { windows(attacker.opponent()) } else { Windows::default() };
        let shortcuts = Assumptions::of(rules.rule()).shortcuts;
        let uses_position = method != Method::BlockingOnly && !shortcuts.windows_decide_the_game;
        let root = Ply {
            windows: [windows(attacker), defender],
            symmetries: (1 << images.len()) - 1,
            mover: if game.to_move() == Some(attacker) { ATTACKER } else { DEFENDER },
            uses_position,
        };
        ProofTree {
            real_position: uses_position.then(|| Position::new(game)),
            can_always_block: shortcuts.can_always_block[attacker.opponent().index()],
            dead_windows_stay_dead: shortcuts.dead_windows_stay_dead,
            plies: vec![root],
            ply: 0,
            dominators: vec![Cells::ALL; cells],
            pairing: Pairing::new(cells, layout.partners(game)),
            safe_pairings: (method == Method::SafePairings)
                .then(|| SafePairingSearch::new(game, &layout, attacker.opponent())),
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
}

const fn window_seed(role: usize) -> u64 {
    scatter(2 + role as u64)
}
