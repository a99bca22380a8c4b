//! The game tree of one question, "can the attacker force a win?", cut down by sound reasoning.

use super::cells::Cells;
use super::guess::{Guesser, first_guess, promise};
use super::layout::Layout;
use super::pairing::{self, Pairing};
use super::table::ProofNumbers;
use super::windows::{
    ATTACKER, DEFENDER, WHOLE_POTENTIAL, Windows, drop_twinned, narrow_companions,
};
use crate::ai::assumptions::{Assumptions, FourDefence};
use crate::ai::free::position::Position;
use crate::ai::hashing::scatter;
use crate::engine::{Game, Point, Side};

/// More blocks than this seldom answer a move that the first ones did not.
const MOST_BLOCKS: usize = 6;

/// Which game is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The defender only blocks, and the attacker wins by filling any window. This is a far smaller
    /// game; a defender who holds it holds the real one, but losing it shows nothing.
    BlockingOnly,
    /// The real game.
    Full,
}

pub struct Child {
    /// None where no move is made, but the defender gives up all except blocking.
    pub cell: Option<usize>,
    pub key: u64,
    pub numbers: ProofNumbers,
}

#[derive(Clone, Copy)]
pub enum Arrival {
    /// The root has to name a move that succeeds, so only its failure is decided unsearched.
    Root,
    First,
    Again,
}

#[derive(Clone, Default)]
struct Ply<const WORDS: usize> {
    /// The attacker's and the defender's.
    windows: [Windows<WORDS>; 2],
    /// The symmetries that map the position onto itself, a bit each.
    symmetries: u8,
    mover: usize,
    is_refereed: bool,
}

#[derive(Clone)]
pub struct ProofTree<'a, const WORDS: usize> {
    pub guesser: Guesser<'a>,
    layout: Layout,
    /// Each symmetry of the root, as a map of cells.
    images: Vec<Vec<usize>>,
    /// The real position, for a rule whose windows do not decide the whole game. Moves,
    /// results and keys then come from the position, and no move is left out as dead or dominated.
    referee: Option<Position>,
    /// Whether the defender may play any free point, as blocking strategies assume.
    can_always_block: bool,
    /// Whether a defender who cannot always block may still use a pairing that risks no renju foul.
    foul_free_pairing: bool,
    /// Whether an attacker who has no live window can never win.
    dead_windows_stay_dead: bool,
    plies: Vec<Ply<WORDS>>,
    ply: usize,
    companions: Vec<Cells<WORDS>>,
    pairing: Pairing<WORDS>,
    /// Room for the attacker's windows after a block that is only thought of.
    blocked: Windows<WORDS>,
    /// For each cell, what a move there changes: the key, and each side's promise.
    changes: Vec<(u64, [u64; 2])>,
}

impl<const WORDS: usize> ProofTree<'_, WORDS> {
    /// The side to move must have no win at once.
    pub fn new(game: &Game, attacker: Side, method: Method) -> Self {
        let (rules, layout) = (game.rules(), Layout::new(game));
        let (images, cells) = (layout.images(game), layout.points.len());
        let windows = |side| layout.windows(game, side);
        let defender =
            if method == Method::Full { windows(attacker.opponent()) } else { Windows::default() };
        // `window_moves` answers a four only on its winning cell.
        let Assumptions { shortcuts, four_defence: FourDefence::OnWinningPoint, .. } =
            Assumptions::of(rules.rule());
        let is_refereed = method == Method::Full && !shortcuts.windows_decide_the_game;
        let root = Ply {
            windows: [windows(attacker), defender],
            symmetries: (1 << images.len()) - 1,
            mover: if game.to_move() == Some(attacker) { ATTACKER } else { DEFENDER },
            is_refereed,
        };
        ProofTree {
            referee: is_refereed.then(|| Position::new(game)),
            can_always_block: shortcuts.can_always_block[attacker.opponent().index()],
            foul_free_pairing: shortcuts.foul_free_pairing && attacker == Side::O,
            dead_windows_stay_dead: shortcuts.dead_windows_stay_dead,
            plies: vec![root],
            ply: 0,
            companions: vec![Cells::ALL; cells],
            pairing: Pairing::new(cells, layout.partners(game)),
            blocked: Windows::default(),
            guesser: Guesser::new(cells),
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

    /// Whether the defender can only block from here on.
    #[inline(always)]
    pub fn is_blocking(&self) -> bool {
        let Ply { windows, is_refereed, .. } = &self.plies[self.ply];
        windows[DEFENDER].0.is_empty() && !is_refereed
    }

    pub fn mover(&self) -> usize {
        self.plies[self.ply].mover
    }

    fn referee(&self) -> Option<&Position> {
        self.referee.as_ref().filter(|_| self.plies[self.ply].is_refereed)
    }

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
            (after.symmetries, after.mover, after.is_refereed) = (before.symmetries, mover, false);
            return;
        };
        (after.mover, after.is_refereed) = (1 - mover, before.is_refereed);
        after.windows[mover].fill(&before.windows[mover], cell);
        after.windows[1 - mover].block(&before.windows[1 - mover], cell);
        let fixing =
            self.images.iter().enumerate().map(|(at, image)| u8::from(image[cell] == cell) << at);
        after.symmetries = before.symmetries & fixing.sum::<u8>();
        if let Some(position) = self.referee.as_mut().filter(|_| after.is_refereed) {
            position.make(self.layout.points[cell].into());
        }
    }

    pub fn unmake(&mut self) {
        if let Some(position) = self.referee.as_mut().filter(|_| self.plies[self.ply].is_refereed) {
            position.unmake();
        }
        self.ply -= 1;
    }

    /// The smaller game in which the defender only blocks from here on, if it might hold that.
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
        Some(Child { cell: None, key, numbers: first_guess([attacker.potential(), 0], ATTACKER) })
    }

    /// Fills `children` with the moves worth trying, or says whether the mover gets its way: a win
    /// for the attacker, anything else for the defender.
    #[inline(always)]
    pub fn expand(&mut self, arrival: Arrival, children: &mut Vec<Child>) -> Option<bool> {
        let moves = if self.referee().is_some() {
            self.refereed_moves(arrival)
        } else {
            self.window_moves(arrival)
        };
        let mut moves = match moves {
            Ok(moves) => moves,
            Err(succeeds) => return Some(succeeds),
        };
        let may_end = match arrival {
            Arrival::Root => self.mover() == ATTACKER,
            Arrival::First => true,
            Arrival::Again => false,
        };
        if may_end && self.blocker_holds() {
            return Some(self.mover() == DEFENDER);
        }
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
        if self.is_blocking() {
            self.guesser.read(&self.plies[self.ply].windows[ATTACKER], self.plies[self.ply].mover);
            if self.mover() == ATTACKER {
                moves = self.unanswered(moves);
            }
        }
        self.list_children(moves, children);
        None
    }

    fn refereed_moves(&self, arrival: Arrival) -> Result<Cells<WORDS>, bool> {
        let Some(position) = self.referee() else { return Err(false) };
        let mut squares = position.free();
        if !matches!(arrival, Arrival::Root) {
            if position.plain_win().is_some() {
                return Err(true);
            }
            let has_no_window = self.plies[self.ply].windows[ATTACKER].0.is_empty();
            if position.is_exhausted() || (has_no_window && self.dead_windows_stay_dead) {
                return Err(self.mover() == DEFENDER);
            }
            squares = match position.must_block() {
                Some((_, true)) => return Err(false),
                Some((block, false)) => [block].into_iter().collect(),
                None => position.defences().map_or(squares, |defences| defences.squares),
            };
        }
        Ok(squares
            .iter()
            .filter(|&square| position.is_legal(square))
            .map(|square| self.layout.cell(square))
            .collect())
    }

    #[inline(always)]
    fn window_moves(&mut self, arrival: Arrival) -> Result<Cells<WORDS>, bool> {
        let (mover, is_root) = (self.mover(), matches!(arrival, Arrival::Root));
        let windows = &mut self.plies[self.ply].windows;
        let (own, theirs) = (windows[mover].pressure(), windows[1 - mover].pressure());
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
            narrow_companions(windows, &mut self.companions);
        } else {
            drop_twinned(windows, &mut self.companions);
        }
        if windows[ATTACKER].0.is_empty() {
            return Err(mover == DEFENDER);
        }
        let mut moves = windows[ATTACKER].cells() | windows[DEFENDER].cells();
        if !theirs.forks.is_empty() {
            moves = moves & (windows[1 - mover].fork_stoppers(theirs.forks) | own.fours);
        }
        // A cell is no better than one that lies in all of its windows.
        for cell in moves {
            if !((self.companions[cell] - Cells::only(cell)) & moves).is_empty() {
                moves = moves - Cells::only(cell);
            }
        }
        Ok(moves)
    }

    /// Whether the defender can keep every window from being filled by a fixed strategy.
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
                .referee()
                .filter(|_| self.foul_free_pairing)
                .is_some_and(|position| pairing::is_free_of_fouls(position, &squares()))
    }

    /// The attacker's moves, less those that the defender answers with one block and a pairing.
    /// The block is tried first, so that one pairing answers every move that it can do without.
    #[inline(always)]
    fn unanswered(&mut self, mut moves: Cells<WORDS>) -> Cells<WORDS> {
        let mut blocks = moves;
        for _ in 0..MOST_BLOCKS {
            let rating = |&cell: &usize| self.guesser.of_block(cell);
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
        let mut promises = [0; 2];
        self.changes.fill((0, [0; 2]));
        for role in [ATTACKER, DEFENDER] {
            let seed = window_seed(role);
            for &window in &windows[role].0 {
                let (hash, share) = (window.hash(seed), promise(role, window.len()));
                key = key.wrapping_add(hash);
                promises[role] += share;
                for cell in window & moves {
                    let shrunk =
                        if role == mover { (window - Cells::only(cell)).hash(seed) } else { 0 };
                    let (key_change, shares) = &mut self.changes[cell];
                    *key_change = key_change.wrapping_add(shrunk).wrapping_sub(hash);
                    shares[role] +=
                        if role == mover { promise(role, window.len() - 1) - share } else { share };
                }
            }
        }
        for cell in moves {
            let (key_change, shares) = self.changes[cell];
            let key = match self.referee() {
                Some(position) => {
                    position.key_after(self.layout.points[cell].into()) ^ scatter(mover as u64)
                }
                None => key.wrapping_add(key_change),
            };
            let after = [ATTACKER, DEFENDER].map(|role| {
                if role == mover {
                    promises[role] + shares[role]
                } else {
                    promises[role] - shares[role]
                }
            });
            let numbers = if self.is_blocking() {
                self.guesser.after(cell)
            } else {
                first_guess(after, 1 - mover)
            };
            children.push(Child { cell: Some(cell), key, numbers });
        }
    }
}

const fn window_seed(role: usize) -> u64 {
    scatter(2 + role as u64)
}
