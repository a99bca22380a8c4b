//! The bitboard layout of a board, and the bit operations that find moves, windows and threats.
//!
//! Cells are numbered column by column from the bottom. Each column has an unused sentinel bit on
//! top, so that no line runs from one column into the next. A window is k consecutive cells in a
//! line, and is represented by its first cell. A disc is a stone.

use super::bitboard::Bitboard;
use crate::ai::assumptions::Assumptions;
use crate::engine::{Game, Point, Rules, Side};

/// A position: the discs of the side to move (`own`) and of its opponent (`other`).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Discs<B> {
    pub own: B,
    pub other: B,
}

impl<B: Bitboard> Discs<B> {
    #[inline(always)]
    pub fn all(self) -> B {
        self.own | self.other
    }

    /// Returns the position after the side to move plays `cell`, from the view of the next mover.
    #[inline(always)]
    pub fn after(self, cell: B) -> Discs<B> {
        Discs { own: self.other, other: self.own | cell }
    }
}

/// The constant masks for one board.
#[derive(Clone, Copy)]
pub struct Layout<B: Bitboard> {
    rules: Rules,
    /// All cells of the board.
    pub cells: B,
    /// The cells of each column.
    pub columns: B::Columns<B>,
    /// The bottom row.
    bottom: B,
    /// The unused bit above each column.
    sentinels: B,
    /// The top row and every second row below it.
    pub top_rows: B,
    /// Whether the rule opts into proofs by the follow-up strategy (claimeven).
    pub may_follow_up: bool,
}

impl<B: Bitboard> Layout<B> {
    pub fn new(rules: Rules) -> Layout<B> {
        let shortcuts = Assumptions::of(rules.rule()).shortcuts;
        let (none, may_follow_up) = (B::NONE, shortcuts.follow_up);
        let columns = B::columns(none);
        let mut layout = Layout {
            rules,
            cells: none,
            columns,
            bottom: none,
            sentinels: none,
            top_rows: none,
            may_follow_up,
        };
        layout.cells = layout.select(|_| true);
        layout.bottom = layout.select(|point| point.row() == 0);
        layout.sentinels = layout.bottom << rules.height() as u32;
        layout.top_rows = layout.select(|point| (rules.height() - point.row()) % 2 == 1);
        for column in 0..rules.width() {
            layout.columns.as_mut()[column] = layout.select(|point| point.column() == column);
        }
        layout
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Returns the cells whose points satisfy `is_wanted`.
    pub fn select(&self, is_wanted: impl Fn(Point) -> bool) -> B {
        let wanted = self.rules.points().filter(|&point| is_wanted(point));
        wanted.fold(B::NONE, |cells, point| cells | self.cell(point))
    }

    pub fn cell(&self, point: Point) -> B {
        B::bit(point.column() as u32 * self.stride() + point.row() as u32)
    }

    /// Returns the point of the lowest cell in `cells`.
    pub fn point(&self, cells: B) -> Point {
        Point::clamped(self.column(cells), (cells.first() % self.stride()) as usize)
    }

    /// Returns the column of the lowest cell in `cells`.
    #[inline(always)]
    pub fn column(&self, cells: B) -> usize {
        (cells.first() / self.stride()) as usize
    }

    /// Returns the distance in columns from `cell` to the nearer side of the board.
    #[inline(always)]
    pub fn centrality(&self, cell: B) -> u32 {
        let column = self.column(cell);
        column.min(self.rules.width() - 1 - column) as u32
    }

    /// Returns the cells that have at least `above` rows above them.
    #[inline(always)]
    pub fn low_rows(&self, above: u32) -> B {
        match (self.rules.height() as u32).saturating_sub(above) {
            0 => B::NONE,
            rows => (self.bottom << rows).minus(self.bottom),
        }
    }

    pub fn discs(&self, game: &Game, mover: Side) -> Discs<B> {
        let of = |side| self.select(|point| game.stone(point) == Some(side));
        Discs { own: of(mover), other: of(mover.opponent()) }
    }

    pub fn free_count(&self, discs: Discs<B>) -> u32 {
        (self.cells ^ discs.all()).count()
    }

    /// Returns the number of bits per column.
    #[inline(always)]
    fn stride(&self) -> u32 {
        if B::IS_BYTEWISE { 8 } else { self.rules.height() as u32 + 1 }
    }

    /// Returns k, the length of a winning line.
    #[inline(always)]
    pub fn win(&self) -> usize {
        if B::IS_BYTEWISE { 4 } else { self.rules.win() }
    }

    /// Returns the shifts that move a cell one step up, across, and along each diagonal.
    #[inline(always)]
    pub fn steps(&self) -> [u32; 4] {
        [1, self.stride(), self.stride() - 1, self.stride() + 1]
    }

    /// Returns the cells on which a dropped disc would land.
    #[inline(always)]
    pub fn playable(&self, taken: B) -> B {
        (taken << 1 | self.bottom) & (self.cells ^ taken)
    }

    /// Returns `cells` and every cell above any of them.
    #[inline(always)]
    pub fn with_cells_above(&self, cells: B) -> B {
        (self.sentinels.minus(cells) | cells) & self.cells
    }

    /// Returns all cells of each column that contains one of `cells`.
    #[inline(always)]
    pub fn whole_columns(&self, cells: B) -> B {
        let marked = !self.sentinels.minus(cells) & self.sentinels;
        marked.minus(marked >> self.rules.height() as u32)
    }

    /// Returns the first cell of each window in direction `step` that lies entirely within `cells`.
    #[inline(always)]
    pub fn windows(&self, cells: B, step: u32) -> B {
        if B::IS_BYTEWISE {
            let pairs = cells & cells >> step;
            return pairs & pairs >> (2 * step);
        }
        (1..self.win()).fold(cells, |starts, _| starts & starts >> step)
    }

    /// Returns the first cells of the windows in direction `step` that contain any of `cells`. The
    /// result may also include cells that start no window.
    #[inline(always)]
    pub fn windows_through(&self, cells: B, step: u32) -> B {
        if B::IS_BYTEWISE {
            let pairs = cells | cells >> step;
            return pairs | pairs >> (2 * step);
        }
        (1..self.win()).fold(cells, |starts, _| starts | starts >> step)
    }

    /// Returns every cell of the windows in direction `step` whose first cells are `starts`.
    #[inline(always)]
    pub fn window_cells(&self, starts: B, step: u32) -> B {
        if B::IS_BYTEWISE {
            let pairs = starts | starts << step;
            return pairs | pairs << (2 * step);
        }
        (1..self.win()).fold(starts, |cells, _| cells | cells << step)
    }

    /// Returns the cells covered by windows that lie within `cells`: first for all directions, and
    /// second for the non-vertical directions only.
    #[inline(always)]
    pub fn in_windows(&self, cells: B) -> (B, B) {
        let [up, sideways @ ..] = self.steps();
        let mut found = B::NONE;
        for step in sideways {
            found = found | self.window_cells(self.windows(cells, step), step);
        }
        (found | self.window_cells(self.windows(cells, up), up), found)
    }

    /// Returns the free cells that would complete a line of `discs`, whether or not they are
    /// playable yet.
    #[inline(always)]
    pub fn winning_cells(&self, discs: B, taken: B) -> B {
        let [up, sideways @ ..] = self.steps();
        let mut found = B::NONE;
        if B::IS_BYTEWISE {
            found = discs << up & discs << (2 * up) & discs << (3 * up);
            for step in sideways {
                let before = discs << step & discs << (2 * step);
                let after = discs >> step & discs >> (2 * step);
                found = found
                    | before & (discs << (3 * step) | discs >> step)
                    | after & (discs >> (3 * step) | discs << step);
            }
        } else {
            for step in self.steps() {
                found = found
                    | self.window_cells(self.nearly_full_windows(discs, self.cells, step)[1], step);
            }
        }
        found & (self.cells ^ taken)
    }

    /// Returns the first cells of the windows within `room` that `discs` fill completely, fill
    /// except for at most one cell, and fill except for at most two cells.
    #[inline(always)]
    pub fn nearly_full_windows(&self, mut discs: B, mut room: B, step: u32) -> [B; 3] {
        let mut starts = [discs, room, room];
        for _ in 1..self.win() {
            (discs, room) = (discs >> step, room >> step);
            let [none, one, two] = starts;
            starts = [none & discs, one & discs | none & room, two & discs | one & room];
        }
        starts
    }

    /// Returns the moves with which the side to move wins immediately.
    pub fn winning_moves(&self, discs: Discs<B>) -> B {
        self.playable(discs.all()) & self.winning_cells(discs.own, discs.all())
    }

    /// Returns the rows whose parity favours the side to move. Once the rest of the board is full,
    /// zugzwang gives that side its winning cells in these rows.
    #[inline(always)]
    pub fn rows_of_mover(&self, discs: Discs<B>) -> B {
        if self.free_count(discs) % 2 == 1 { self.top_rows } else { !self.top_rows }
    }

    /// Returns the moves that allow the opponent no immediate win. `threats` are the opponent's
    /// winning cells.
    #[inline(always)]
    pub fn safe_moves(&self, taken: B, threats: B) -> B {
        let playable = self.playable(taken);
        let blocks = playable & threats;
        let moves = if blocks.any() { blocks } else { playable };
        if blocks.has_several() { B::NONE } else { moves & !(threats >> 1) }
    }

    /// Returns `cells` mirrored from left to right if `B` has one byte per column. Other types
    /// return `cells` unchanged, because mirroring them is slow.
    #[inline(always)]
    pub fn mirrored_if_bytewise(&self, cells: B) -> B {
        if B::IS_BYTEWISE {
            cells.swap_bytes() >> (64 - 8 * self.rules.width() as u32)
        } else {
            cells
        }
    }

    /// Encodes `discs` and the height of every column in one bitboard, by adding the bit just above
    /// each column's top disc.
    #[inline(always)]
    pub fn encode(&self, discs: B, taken: B) -> B {
        discs | (taken << 1 | self.bottom) ^ taken
    }
}
