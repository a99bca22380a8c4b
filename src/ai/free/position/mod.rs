//! The board of the searches and the solver. Besides the stones, it holds the shapes and the
//! threats of each free square, and updates them incrementally as moves are made and taken back.

mod forcing;
mod lines;
mod placed;
mod shape;
mod square;
mod tables;
#[cfg(test)]
mod tests;
mod threats;
mod update;

pub use forcing::{Blocks, Defences};
pub use lines::Lines;
pub use placed::{PlacedStone, SPAN_REACH};
pub use shape::{FREE, Shape, Star, WALL, WinCondition, stone};
pub use square::{SQUARES, STRIDE, Square, SquareList, SquareSet, each_direction, steps_to};
pub use threats::Threats;

use crate::ai::assumptions::Assumptions;
use crate::ai::vector::{self, Vectors};
use crate::engine::grid::{Cell, Grid};
use crate::engine::{Game, Point, Rules, Side, fouls};
use crate::sys::hashing::scatter;

/// A position, with everything that the searches need to read threats off it quickly.
///
/// The two large arrays come first, so that their rows start on cache lines.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Position {
    /// For each square, X's shapes in the low half and O's in the high; zero if the square is not
    /// free.
    stars: [u32; SQUARES],
    /// For each square, X's threats in the low byte and O's in the high.
    threats: [u16; SQUARES],
    rules: Rules,
    assumptions: Assumptions,
    /// What wins for X, and for O.
    goals: [WinCondition; 2],
    /// The maximum distance along a line at which a stone can change a square's shape.
    reach: usize,
    vectors: Vectors,
    /// The shapes for every stretch of a line, or `None` if k is too large for a table.
    shape_table: Option<&'static [u8]>,
    /// Without a shape table, a cache of recent stretches, each with the entry that a table would
    /// hold.
    recent_shapes: Vec<(u64, u8)>,
    /// For X and for O, the threats that each combination of four shapes makes.
    threat_tables: [&'static tables::ThreatTable; 2],
    lines: Lines,
    /// The union of `threats` over the board.
    summary: u16,
    free: SquareSet,
    /// The squares of the board that hold a stone or a wall.
    stones: SquareSet,
    free_count: usize,
    to_move: Side,
    /// The Zobrist key of the rules, the stones and the side to move.
    key: u64,
    /// The undo stack. Entries from `ply` on are spare, so that a move seldom allocates.
    history: Vec<PlacedStone>,
    /// The number of moves made since the position was built.
    ply: usize,
}

/// Returns the Zobrist key of the content `cell` on `square`.
pub const fn cell_key(square: Square, cell: u8) -> u64 {
    scatter((square.index() * 4 + cell as usize) as u64)
}

const O_TO_MOVE_KEY: u64 = scatter(4 * SQUARES as u64);

impl Position {
    /// Builds the position of `game`, which must not be over.
    pub fn new(game: &Game) -> Position {
        let rules = game.rules();
        let goals = Side::BOTH.map(|side| WinCondition::new(rules, side));
        let reach = goals[0].reach().max(goals[1].reach());
        let to_move = game.turn();
        // One transposition table serves every board, so the key includes the rules.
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
            threat_tables: Side::BOTH.map(|side| tables::threats(rules.rule().fouls(side))),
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
        self.assumptions.network.map(|network| network.heads[self.to_move.index()])
    }

    pub fn to_move(&self) -> Side {
        self.to_move
    }

    pub fn key(&self) -> u64 {
        self.key
    }

    /// Returns the key that `make(square)` would give.
    pub fn key_after(&self, square: Square) -> u64 {
        self.key ^ cell_key(square, stone(self.to_move)) ^ O_TO_MOVE_KEY
    }

    /// Returns the key after `moves`, without making them.
    pub fn key_after_line(&self, moves: &[Point]) -> u64 {
        let sides = [self.to_move, self.to_move.opponent()].into_iter().cycle();
        let keys = moves.iter().zip(sides).map(|(&it, side)| cell_key(it.into(), stone(side)));
        keys.fold(self.key, |key, stone| key ^ stone ^ O_TO_MOVE_KEY)
    }

    /// Returns the moves made since this position was built.
    pub fn history(&self) -> &[PlacedStone] {
        &self.history[..self.ply]
    }

    pub fn free(&self) -> SquareSet {
        self.free
    }

    /// Returns the squares of the board that hold a stone or a wall.
    #[inline(always)]
    pub fn stones(&self) -> &SquareSet {
        &self.stones
    }

    /// Returns whether shapes come from a table, which makes moves several times cheaper.
    pub fn is_tabulated(&self) -> bool {
        self.shape_table.is_some()
    }

    pub fn free_count(&self) -> usize {
        self.free_count
    }

    /// Returns the free squares near the stones, or the centre of an empty board.
    #[inline(always)]
    pub fn candidates(&self) -> SquareSet {
        if self.stones.is_empty() {
            return [Square::from(self.rules.centre())].into_iter().collect();
        }
        self.stones.surroundings() & self.free
    }

    /// Returns what is on `square`: `FREE`, `WALL` or a side's `stone`.
    #[inline(always)]
    pub fn content(&self, square: Square) -> u8 {
        self.lines.content(square)
    }

    pub fn lines(&self) -> &Lines {
        &self.lines
    }

    /// Returns the shapes that a stone of `side` on `square` would make in the four directions.
    #[inline(always)]
    pub fn star(&self, square: Square, side: Side) -> Star {
        Star((self.stars[square.index()] >> (16 * side.index())) as u16)
    }

    /// Returns the threats that a stone of `side` on `square` would make.
    #[inline(always)]
    pub fn threats_at(&self, square: Square, side: Side) -> Threats {
        Threats((self.threats[square.index()] >> (8 * side.index())) as u8)
    }

    /// Returns every threat that `side` could make somewhere on the board.
    #[inline(always)]
    pub fn threats_of(&self, side: Side) -> Threats {
        Threats((self.summary >> (8 * side.index())) as u8)
    }

    /// Returns the squares where a stone of `side` would make any of the threats in `flags`.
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

    /// Returns whether the side to move may play this free square.
    #[inline(always)]
    pub fn is_legal(&self, square: Square) -> bool {
        !self.threats_at(square, self.to_move).has(Threats::MAYBE_FOUL)
            || fouls::foul(self, self.rules.rule(), self.to_move, square.point()).is_none()
    }

    pub fn legal_moves(&self) -> impl Iterator<Item = Square> {
        self.free.iter().filter(|&square| self.is_legal(square))
    }

    /// Returns whether the game is drawn because the side to move has no legal move.
    #[inline(always)]
    pub fn has_no_legal_move(&self) -> bool {
        self.free_count == 0
            || (self.threats_of(self.to_move).has(Threats::MAYBE_FOUL)
                && self.legal_moves().next().is_none())
    }
}

impl Grid for Position {
    fn cell(&self, point: Point) -> Cell {
        [Cell::Free, Cell::Stone(Side::X), Cell::Stone(Side::O), Cell::Wall]
            [usize::from(self.content(point.into()))]
    }
}
