//! The board as the search and the solver see it: stones, with each free square's shapes and
//! threats kept up to date as moves are made and taken back.

mod forcing;
mod lines;
mod shape;
mod square;
mod tables;
#[cfg(test)]
mod tests;
mod threats;
mod update;

pub use forcing::Defences;
pub use lines::Lines;
pub use shape::{FREE, Goal, Shape, Star, WALL, stone};
pub use square::{SQUARES, STRIDE, Square, SquareList, SquareSet, each_direction};
pub use threats::Threats;
pub use update::{Placed, SPAN_REACH};

use crate::ai::assumptions::Assumptions;
use crate::ai::hashing::scatter;
use crate::ai::vector::{self, Vectors};
use crate::engine::grid::{Cell, Grid};
use crate::engine::{Game, Point, Rules, Side, renju};

#[derive(Clone)]
pub struct Position {
    rules: Rules,
    assumptions: Assumptions,
    goals: [Goal; 2],
    reach: usize,
    vectors: Vectors,
    shape_table: Option<&'static [u8]>,
    /// Without a table, the shapes of stretches met lately, as the table would hold them.
    recent_shapes: Vec<(u64, u8)>,
    threat_tables: [&'static tables::ThreatTable; 2],
    lines: Lines,
    /// X's star in the low half and O's in the high; zero where the square is not free.
    stars: [u32; SQUARES],
    /// X's threats in the low byte and O's in the high.
    threats: [u16; SQUARES],
    /// The union of `threats` over the board.
    summary: u16,
    free: SquareSet,
    stones: SquareSet,
    free_count: usize,
    to_move: Side,
    key: u64,
    /// Entries beyond `ply` are spare, so that a move never allocates.
    history: Vec<Placed>,
    ply: usize,
}

pub const fn cell_key(square: Square, cell: u8) -> u64 {
    scatter((square.index() * 4 + cell as usize) as u64)
}

const O_TO_MOVE_KEY: u64 = scatter(4 * SQUARES as u64);

impl Position {
    /// The game must not be over.
    pub fn new(game: &Game) -> Position {
        let rules = game.rules();
        let goals = Side::BOTH.map(|side| Goal::new(rules, side));
        let reach = goals[0].reach().max(goals[1].reach());
        let to_move = game.turn();
        // One hash table serves every board, so the key tells them apart.
        let board = [rules.width(), rules.height(), rules.win(), rules.rule() as usize];
        let board_key = scatter(board.iter().fold(0, |all, &part| all << 8 | part as u64));
        let mut position = Position {
            rules,
            assumptions: Assumptions::of(rules.rule()),
            goals,
            reach,
            vectors: Vectors::detect(),
            shape_table: tables::shapes(rules, reach),
            recent_shapes: Vec::new(),
            threat_tables: goals.map(|goal| tables::threats(goal.has_renju_fouls())),
            lines: Lines::empty(rules),
            stars: [0; SQUARES],
            threats: [0; SQUARES],
            summary: 0,
            free: SquareSet::default(),
            stones: SquareSet::default(),
            free_count: 0,
            to_move,
            key: board_key ^ if to_move == Side::O { O_TO_MOVE_KEY } else { 0 },
            history: Vec::new(),
            ply: 0,
        };
        for point in rules.points() {
            let square = Square::from(point);
            let cell = match game.cell(point) {
                Cell::Free => FREE,
                Cell::Stone(side) => stone(side),
                Cell::Wall => WALL,
            };
            position.lines.flip(square, cell);
            if cell == FREE {
                position.free.insert(square);
                position.free_count += 1;
            } else {
                position.stones.insert(square);
                position.key ^= cell_key(square, cell);
            }
        }
        for square in position.free.iter() {
            (0..4).for_each(|direction| position.refresh(square, direction));
        }
        position.summary = position.summarise();
        position
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Returns the network head that was trained for the side to move, if the rule has one.
    #[inline(always)]
    pub fn network_head(&self) -> Option<usize> {
        self.assumptions.network_heads.map(|heads| heads[self.to_move.index()])
    }

    pub fn to_move(&self) -> Side {
        self.to_move
    }

    pub fn key(&self) -> u64 {
        self.key
    }

    /// The key that `make(square)` would give.
    pub fn key_after(&self, square: Square) -> u64 {
        self.key ^ cell_key(square, stone(self.to_move)) ^ O_TO_MOVE_KEY
    }

    /// The moves made since this position was built.
    pub fn history(&self) -> &[Placed] {
        &self.history[..self.ply]
    }

    pub fn free(&self) -> SquareSet {
        self.free
    }

    /// Whether shapes come from a table, which makes moves several times cheaper.
    pub fn is_tabulated(&self) -> bool {
        self.shape_table.is_some()
    }

    pub fn free_count(&self) -> usize {
        self.free_count
    }

    /// The free squares near the play, or the centre of an empty board.
    #[inline(always)]
    pub fn candidates(&self) -> SquareSet {
        if self.stones.is_empty() {
            return [Square::from(self.rules.centre())].into_iter().collect();
        }
        self.stones.surroundings() & self.free
    }

    #[inline(always)]
    pub fn content(&self, square: Square) -> u8 {
        self.lines.content(square)
    }

    pub fn lines(&self) -> &Lines {
        &self.lines
    }

    #[inline(always)]
    pub fn star(&self, square: Square, side: Side) -> Star {
        Star((self.stars[square.index()] >> (16 * side.index())) as u16)
    }

    #[inline(always)]
    pub fn threats_at(&self, square: Square, side: Side) -> Threats {
        Threats((self.threats[square.index()] >> (8 * side.index())) as u8)
    }

    /// Everything that `side` could do somewhere on the board.
    #[inline(always)]
    pub fn threats_of(&self, side: Side) -> Threats {
        Threats((self.summary >> (8 * side.index())) as u8)
    }

    /// The squares where `side` would do any of `flags`.
    #[inline(always)]
    pub fn squares_with(&self, side: Side, flags: Threats) -> SquareSet {
        let mut found = SquareSet::default();
        if !self.threats_of(side).has(flags) {
            return found;
        }
        let wanted = u16::from(flags.0) << (8 * side.index());
        let (rows, _) = self.threats.as_chunks::<STRIDE>();
        for (at, row) in rows[..self.rules.height()].iter().enumerate() {
            found.set_row(at, vector::matches(row, wanted));
        }
        found
    }

    /// Whether the side to move may play this free square.
    #[inline(always)]
    pub fn is_legal(&self, square: Square) -> bool {
        !self.threats_at(square, self.to_move).has(Threats::SUSPECT)
            || renju::foul(self, square.point()).is_none()
    }

    pub fn legal_moves(&self) -> impl Iterator<Item = Square> {
        self.free.iter().filter(|&square| self.is_legal(square))
    }

    /// Whether the game is drawn for want of a legal move.
    #[inline(always)]
    pub fn is_exhausted(&self) -> bool {
        self.free_count == 0
            || (self.threats_of(self.to_move).has(Threats::SUSPECT)
                && self.legal_moves().next().is_none())
    }
}

impl Grid for Position {
    fn cell(&self, point: Point) -> Cell {
        [Cell::Free, Cell::Stone(Side::X), Cell::Stone(Side::O), Cell::Wall]
            [usize::from(self.content(point.into()))]
    }
}
