//! The board as bits: column by column from the bottom, with a spare bit on top of each, so that no
//! line runs from one column into the next.

use super::bits::Bits;
use crate::ai::assumptions::{Assumptions, FourDefence};
use crate::engine::{Game, Point, Rules, Side};

/// The discs of the side to move, and of the other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Discs<B> {
    pub own: B,
    pub other: B,
}

impl<B: Bits> Discs<B> {
    #[inline(always)]
    pub fn all(self) -> B {
        self.own | self.other
    }

    #[inline(always)]
    pub fn after(self, cell: B) -> Discs<B> {
        Discs { own: self.other, other: self.own | cell }
    }
}

#[derive(Clone, Copy)]
pub struct Frame<B: Bits> {
    rules: Rules,
    pub cells: B,
    pub columns: B::Columns<B>,
    bottom: B,
    /// The spare bits.
    rim: B,
    /// The top row, and every second row below it.
    pub top_rows: B,
    /// Whether the rule opts into proofs by the follow-up strategy.
    pub follow_up: bool,
}

impl<B: Bits> Frame<B> {
    pub fn new(rules: Rules) -> Frame<B> {
        // `safe_moves` answers a four only on its winning cell.
        let Assumptions { shortcuts, four_defence: FourDefence::OnWinningPoint, .. } =
            Assumptions::of(rules.rule());
        let (none, follow_up) = (B::NONE, shortcuts.follow_up);
        let columns = B::columns(none);
        let mut frame = Frame {
            rules,
            cells: none,
            columns,
            bottom: none,
            rim: none,
            top_rows: none,
            follow_up,
        };
        frame.cells = frame.select(|_| true);
        frame.bottom = frame.select(|point| point.row() == 0);
        frame.rim = frame.bottom << rules.height() as u32;
        frame.top_rows = frame.select(|point| (rules.height() - point.row()) % 2 == 1);
        for column in 0..rules.width() {
            frame.columns.as_mut()[column] = frame.select(|point| point.column() == column);
        }
        frame
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn select(&self, is_wanted: impl Fn(Point) -> bool) -> B {
        let wanted = self.rules.points().filter(|&point| is_wanted(point));
        wanted.fold(B::NONE, |cells, point| cells | self.cell(point))
    }

    pub fn cell(&self, point: Point) -> B {
        B::bit(point.column() as u32 * self.stride() + point.row() as u32)
    }

    /// Where the lowest of `cells` is.
    pub fn point(&self, cells: B) -> Point {
        Point::clamped(self.column(cells), (cells.first() % self.stride()) as usize)
    }

    #[inline(always)]
    pub fn column(&self, cells: B) -> usize {
        (cells.first() / self.stride()) as usize
    }

    /// How many columns a cell is from the nearer side.
    #[inline(always)]
    pub fn centrality(&self, cell: B) -> u32 {
        let column = self.column(cell);
        column.min(self.rules.width() - 1 - column) as u32
    }

    /// The rows with at least so many above them.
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

    pub fn free(&self, discs: Discs<B>) -> u32 {
        (self.cells ^ discs.all()).count()
    }

    #[inline(always)]
    fn stride(&self) -> u32 {
        if B::IS_BYTEWISE { 8 } else { self.rules.height() as u32 + 1 }
    }

    #[inline(always)]
    pub fn win(&self) -> usize {
        if B::IS_BYTEWISE { 4 } else { self.rules.win() }
    }

    /// The shifts that step up, across, and along each diagonal.
    #[inline(always)]
    pub fn steps(&self) -> [u32; 4] {
        [1, self.stride(), self.stride() - 1, self.stride() + 1]
    }

    /// The cells on which a disc would land.
    #[inline(always)]
    pub fn playable(&self, taken: B) -> B {
        (taken << 1 | self.bottom) & (self.cells ^ taken)
    }

    /// These cells, and all that are above them.
    #[inline(always)]
    pub fn upwards(&self, cells: B) -> B {
        (self.rim.minus(cells) | cells) & self.cells
    }

    /// The whole of each column that holds one of these cells.
    #[inline(always)]
    pub fn whole_columns(&self, cells: B) -> B {
        let marked = !self.rim.minus(cells) & self.rim;
        marked.minus(marked >> self.rules.height() as u32)
    }

    /// The first cell of each window, a line of k cells, that lies within `cells`.
    #[inline(always)]
    pub fn windows(&self, cells: B, step: u32) -> B {
        if B::IS_BYTEWISE {
            let pairs = cells & cells >> step;
            return pairs & pairs >> (2 * step);
        }
        (1..self.win()).fold(cells, |starts, _| starts & starts >> step)
    }

    /// The first cells of the windows through any of `cells`, and some that start no window.
    #[inline(always)]
    pub fn windows_through(&self, cells: B, step: u32) -> B {
        if B::IS_BYTEWISE {
            let pairs = cells | cells >> step;
            return pairs | pairs >> (2 * step);
        }
        (1..self.win()).fold(cells, |starts, _| starts | starts >> step)
    }

    /// Every cell of the windows with these first cells.
    #[inline(always)]
    pub fn spread(&self, starts: B, step: u32) -> B {
        if B::IS_BYTEWISE {
            let pairs = starts | starts << step;
            return pairs | pairs << (2 * step);
        }
        (1..self.win()).fold(starts, |cells, _| cells | cells << step)
    }

    /// The cells of all the windows that lie within `cells`, and of those that are not upright.
    #[inline(always)]
    pub fn in_windows(&self, cells: B) -> (B, B) {
        let [up, sideways @ ..] = self.steps();
        let mut found = B::NONE;
        for step in sideways {
            found = found | self.spread(self.windows(cells, step), step);
        }
        (found | self.spread(self.windows(cells, up), up), found)
    }

    /// The cells that are not `taken` and would complete a line of `discs`, playable yet or not.
    #[inline(always)]
    pub fn winning(&self, discs: B, taken: B) -> B {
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
                found = found | self.spread(self.short_windows(discs, self.cells, step)[1], step);
            }
        }
        found & (self.cells ^ taken)
    }

    /// The first cells of the windows within `room` that lack none of `discs`, at most one, and at
    /// most two.
    #[inline(always)]
    pub fn short_windows(&self, mut discs: B, mut room: B, step: u32) -> [B; 3] {
        let mut starts = [discs, room, room];
        for _ in 1..self.win() {
            (discs, room) = (discs >> step, room >> step);
            let [none, one, two] = starts;
            starts = [none & discs, one & discs | none & room, two & discs | one & room];
        }
        starts
    }

    /// The moves that win at once.
    pub fn wins(&self, discs: Discs<B>) -> B {
        self.playable(discs.all()) & self.winning(discs.own, discs.all())
    }

    /// The rows in which a winning cell falls to the mover once the rest of the board is full.
    #[inline(always)]
    pub fn rows_of_mover(&self, discs: Discs<B>) -> B {
        if self.free(discs) % 2 == 1 { self.top_rows } else { !self.top_rows }
    }

    /// The moves after which the opponent, who has `threats`, cannot win at once.
    #[inline(always)]
    pub fn safe_moves(&self, taken: B, threats: B) -> B {
        let playable = self.playable(taken);
        let blocks = playable & threats;
        let moves = if blocks.any() { blocks } else { playable };
        if blocks.several() { B::NONE } else { moves & !(threats >> 1) }
    }

    /// The cells from right to left; unchanged where that would be slow.
    #[inline(always)]
    pub fn mirrored_if_quick(&self, cells: B) -> B {
        if B::IS_BYTEWISE {
            cells.swap_bytes() >> (64 - 8 * self.rules.width() as u32)
        } else {
            cells
        }
    }

    /// The columns' heights and which of their discs are among `discs`, in one word.
    #[inline(always)]
    pub fn outline(&self, discs: B, taken: B) -> B {
        discs | (taken << 1 | self.bottom) ^ taken
    }
}
