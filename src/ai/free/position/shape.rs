//! Classifies what a stone would make along one line, by counting the windows in which it can win.
//!
//! A window is k cells in a row. It is live for a side if filling it would win for that side.

use crate::engine::{Fouls, Rules, Side};

/// What a new stone makes along one line, weakest first.
///
/// The names are those of five in a row, for any k: a four is one stone short of k, and a three is
/// two short. The diagrams show `!` for the new stone and `|` for a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Shape {
    /// No live window contains the square.
    Dead,
    /// The best window is five or more stones short.
    Far,
    /// The best window is four stones short.
    One,
    /// The best windows are four stones short, and one more stone makes an open two.
    OpenOne,
    /// `|X!...`
    Two,
    /// `.X..!.`: one stone from an open three.
    OpenTwo,
    /// `..X!..`: an open two with more ways to continue.
    WideTwo,
    /// `|XX!..`
    Three,
    /// `.XX.!.`: one stone from an open four.
    OpenThree,
    /// `..XX!..`: an open three with two ways to make an open four.
    WideThree,
    /// `|XXX!.`: a four that one stone can stop. Under caro that includes `O.XXX!..`, since a stone
    /// at the right end leaves only a blocked five.
    Four,
    /// `.XXX!.`
    OpenFour,
    /// `X.X!X.X`: two fours on one line.
    SplitFour,
    /// A winning line.
    Five,
    /// A line longer than five, for a side to which that is a foul.
    Overline,
}

impl Shape {
    pub const ALL: [Shape; 15] = {
        use Shape::*;
        [
            Dead, Far, One, OpenOne, Two, OpenTwo, WideTwo, Three, OpenThree, WideThree, Four,
            OpenFour, SplitFour, Five, Overline,
        ]
    };

    pub(super) fn from_nibble(nibble: u16) -> Shape {
        Shape::ALL.get(usize::from(nibble & 15)).copied().unwrap_or(Shape::Dead)
    }
}

/// One side's shapes on the four lines through a square, packed in four bits for each direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Star(pub u16);

impl Star {
    pub fn shape(self, direction: usize) -> Shape {
        Shape::from_nibble(self.0 >> (4 * direction))
    }

    pub fn shapes(self) -> [Shape; 4] {
        [0, 1, 2, 3].map(|direction| self.shape(direction))
    }

    /// Returns these shapes with the one in `direction` replaced by `shape`.
    pub fn with(self, direction: usize, shape: Shape) -> Star {
        Star(self.0 & !(15 << (4 * direction)) | (shape as u16) << (4 * direction))
    }

    /// Builds a table with an entry for every combination of four shapes, indexed by the bits of a
    /// `Star`.
    pub fn tabulate<T>(entry: impl Fn([Shape; 4]) -> T) -> Box<[T; 1 << 16]> {
        let entries: Box<[T]> = (0..=u16::MAX).map(|bits| entry(Star(bits).shapes())).collect();
        entries.try_into().unwrap_or_else(|_| unreachable!("there is one entry for each u16"))
    }
}

/// The two-bit content of a free cell. Each side's stone sets one of the two bits.
pub const FREE: u8 = 0;
/// The two-bit content of a wall. A wall has both sides' bits, so it blocks both.
pub const WALL: u8 = 3;

/// Returns the two-bit content of a cell with a stone of `side`.
pub const fn stone(side: Side) -> u8 {
    1 << side.index()
}

/// What makes a winning line for one side. A test checks that it agrees with `Rule::window_wins`.
#[derive(Clone, Copy, Debug)]
pub struct WinCondition {
    side: Side,
    /// The k of k in a row.
    length: u32,
    /// Whether a line longer than k fails to win.
    exact: bool,
    /// Whether k stones fail to win if the opponent's stones touch both ends.
    can_be_blocked: bool,
    fouls: Fouls,
}

/// A live window, as masks of a line.
#[derive(Clone, Copy, Default)]
struct Window {
    /// The empty cells.
    gap: u64,
    /// The free cell beyond one end on which a stone of the opponent would block the window,
    /// because the opponent already holds the cell beyond the other end. Only caro has one.
    far_end: u64,
}

/// The bit that stands for the square being classified, in the masks of a line.
const CENTRE: u32 = 32;

impl WinCondition {
    pub fn new(rules: Rules, side: Side) -> WinCondition {
        let rule = rules.rule();
        WinCondition {
            side,
            length: rules.win() as u32,
            exact: !rule.overline_wins(side),
            can_be_blocked: !rule.blocked_line_wins(side),
            fouls: rule.fouls(side),
        }
    }

    /// Returns the maximum distance along a line at which a cell can change a shape.
    pub fn reach(self) -> usize {
        self.length as usize - usize::from(!self.exact && !self.can_be_blocked)
    }

    /// Returns the shape at a free square. `cell_at(steps)` gives the content at that offset along
    /// the line.
    pub fn shape(self, cell_at: impl Fn(isize) -> u8) -> Shape {
        let (mut own, mut room) = (1u64 << CENTRE, 1u64 << CENTRE);
        let mut blockers = 0;
        for sign in [-1, 1] {
            for steps in (1..=self.reach() as isize).map(|distance| sign * distance) {
                let (cell, bit) = (cell_at(steps), 1 << (CENTRE as isize + steps));
                if cell & stone(self.side.opponent()) != 0 {
                    blockers |= if self.can_be_blocked && cell != WALL { bit } else { 0 };
                    break;
                }
                room |= bit;
                own |= if cell == FREE { 0 } else { bit };
            }
        }
        self.classify(own, room, blockers)
    }

    /// Returns the shape, given masks of the side's `own` stones (the new one included), of the
    /// unblocked `room` around the square, and of the opponent's stones at the ends of that room if
    /// they are `blockers` of a line between them.
    fn classify(self, own: u64, room: u64, blockers: u64) -> Shape {
        let run = (own >> CENTRE).trailing_ones() + (own << (64 - CENTRE)).leading_ones();
        if self.fouls == Fouls::Renju && run > self.length {
            return Shape::Overline;
        }
        // These are the live windows that lack the fewest stones.
        let mut best = [Window::default(); Rules::MAX_SIDE];
        let (mut count, mut fewest) = (0, u32::MAX);
        for start in CENTRE + 1 - self.length..=CENTRE {
            let window = ((1u64 << self.length) - 1) << start;
            let flanks = (window << 1 | window >> 1) & !window;
            if window & !room != 0 || (self.exact && own & flanks != 0) || flanks & !blockers == 0 {
                continue;
            }
            let gap = window & !own;
            if gap.count_ones() < fewest {
                (count, fewest) = (0, gap.count_ones());
            }
            if gap.count_ones() == fewest {
                let far_end = if flanks & blockers == 0 { 0 } else { flanks & room & !own };
                best[count] = Window { gap, far_end };
                count += 1;
            }
        }
        let best = &best[..count];
        match fewest {
            u32::MAX => Shape::Dead,
            0 => Shape::Five,
            1 => self.four(best),
            2 => [Shape::Three, Shape::OpenThree, Shape::WideThree][pivots(best).min(2)],
            3 => [Shape::Two, Shape::OpenTwo, Shape::WideTwo][pivots(best).div_ceil(2).min(2)],
            4 => [Shape::One, Shape::OpenOne][pivots(best).min(1)],
            _ => Shape::Far,
        }
    }

    /// Returns the kind of four that has these `windows`, each of which lacks one stone.
    fn four(self, windows: &[Window]) -> Shape {
        let winning = windows.iter().fold(0, |all, it| all | it.gap);
        let blocks = windows.iter().fold(u64::MAX, |all, it| all & (it.gap | it.far_end));
        match winning >> winning.trailing_zeros() {
            _ if blocks != 0 => Shape::Four,
            ends if ends == 1 | 1 << self.length => Shape::OpenFour,
            _ => Shape::SplitFour,
        }
    }
}

/// Counts the cells that are shared by two `windows` whose gaps differ in only one cell. Filling
/// such cells leads to two ways to win, unless a stone in one gap would block the other window too.
fn pivots(windows: &[Window]) -> usize {
    let mut shared = 0;
    for (at, first) in windows.iter().enumerate() {
        for second in &windows[..at] {
            if (first.gap ^ second.gap).count_ones() == 2
                && (first.gap | second.gap) & (first.far_end | second.far_end) == 0
            {
                shared |= first.gap & second.gap;
            }
        }
    }
    shared.count_ones() as usize
}
