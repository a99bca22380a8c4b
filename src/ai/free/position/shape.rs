//! What a stone would make along one line, derived from the win rule by counting windows.

use crate::engine::{Fouls, Rules, Side};

/// Named as for five in a row: a four is one stone short of k, a three is two short.
/// The diagrams show `!` for the new stone and `|` for a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Shape {
    /// No winning line can pass here.
    Dead,
    /// Five or more stones short.
    Far,
    One,
    OpenOne,
    /// `|X!...`
    Two,
    /// `.X..!.`: one stone from an open three.
    OpenTwo,
    /// `..X!..`: an open two with more ways on.
    WideTwo,
    /// `|XX!..`
    Three,
    /// `.XX.!.`: one stone from an open four.
    OpenThree,
    /// `..XX!..`: an open three with two ways on.
    WideThree,
    /// `|XXX!.`
    Four,
    /// `.XXX!.`
    OpenFour,
    /// `X.X!X.X`: two fours on one line.
    SplitFour,
    Five,
    /// Longer than five, for X under renju.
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

/// One side's shapes at a square, a nibble for each direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Star(pub u16);

impl Star {
    pub fn shape(self, direction: usize) -> Shape {
        Shape::from_nibble(self.0 >> (4 * direction))
    }

    pub fn shapes(self) -> [Shape; 4] {
        [0, 1, 2, 3].map(|direction| self.shape(direction))
    }

    pub fn with(self, direction: usize, shape: Shape) -> Star {
        Star(self.0 & !(15 << (4 * direction)) | (shape as u16) << (4 * direction))
    }

    /// A table with an entry for every star, indexed by its bits.
    pub fn tabulate<T>(entry: impl Fn([Shape; 4]) -> T) -> Box<[T; 1 << 16]> {
        let entries: Box<[T]> = (0..=u16::MAX).map(|bits| entry(Star(bits).shapes())).collect();
        entries.try_into().unwrap_or_else(|_| unreachable!("there is one entry for each u16"))
    }
}

/// A cell's content in two bits. A wall has both, so it blocks both sides.
pub const FREE: u8 = 0;
pub const WALL: u8 = 3;

pub const fn stone(side: Side) -> u8 {
    1 << side.index()
}

/// What makes a winning line for one side.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    side: Side,
    length: u32,
    exact: bool,
    has_renju_fouls: bool,
}

/// The bit of the square in question, in masks of a line.
const CENTRE: u32 = 32;

impl Goal {
    pub fn new(rules: Rules, side: Side) -> Goal {
        let rule = rules.rule();
        Goal {
            side,
            length: rules.win() as u32,
            exact: !rule.overline_wins(side),
            has_renju_fouls: match rule.fouls(side) {
                Fouls::None => false,
                Fouls::Renju => true,
            },
        }
    }

    /// Returns whether the side is forbidden overlines, double fours and double threes.
    pub fn has_renju_fouls(self) -> bool {
        self.has_renju_fouls
    }

    /// How many steps away a cell can still change a shape.
    pub fn reach(self) -> usize {
        self.length as usize - usize::from(!self.exact)
    }

    /// The shape at a free square, where `cell_at(steps)` reads its line.
    pub fn shape(self, cell_at: impl Fn(isize) -> u8) -> Shape {
        let (mut own, mut room) = (1u64 << CENTRE, 1u64 << CENTRE);
        for sign in [-1, 1] {
            for steps in (1..=self.reach() as isize).map(|distance| sign * distance) {
                let cell = cell_at(steps);
                if cell & stone(self.side.opponent()) != 0 {
                    break;
                }
                let bit = 1 << (CENTRE as isize + steps);
                room |= bit;
                own |= if cell == FREE { 0 } else { bit };
            }
        }
        self.classify(own, room)
    }

    fn classify(self, own: u64, room: u64) -> Shape {
        let run = (own >> CENTRE).trailing_ones() + (own << (64 - CENTRE)).leading_ones();
        if self.has_renju_fouls && run > self.length {
            return Shape::Overline;
        }
        // The stones that each of the fullest live windows lacks.
        let mut gaps = [0u64; Rules::MAX_SIDE];
        let (mut count, mut fewest) = (0, u32::MAX);
        for start in CENTRE + 1 - self.length..=CENTRE {
            let window = ((1u64 << self.length) - 1) << start;
            let flanks = (window << 1 | window >> 1) & !window;
            if window & !room != 0 || (self.exact && own & flanks != 0) {
                continue;
            }
            let gap = window & !own;
            if gap.count_ones() < fewest {
                (count, fewest) = (0, gap.count_ones());
            }
            if gap.count_ones() == fewest {
                gaps[count] = gap;
                count += 1;
            }
        }
        let gaps = &gaps[..count];
        match fewest {
            u32::MAX => Shape::Dead,
            0 => Shape::Five,
            1 => self.four(gaps.iter().fold(0, |all, gap| all | gap)),
            2 => [Shape::Three, Shape::OpenThree, Shape::WideThree][pivots(gaps).min(2)],
            3 => [Shape::Two, Shape::OpenTwo, Shape::WideTwo][pivots(gaps).div_ceil(2).min(2)],
            4 => [Shape::One, Shape::OpenOne][pivots(gaps).min(1)],
            _ => Shape::Far,
        }
    }

    fn four(self, winning: u64) -> Shape {
        match winning >> winning.trailing_zeros() {
            1 => Shape::Four,
            ends if ends == 1 | 1 << self.length => Shape::OpenFour,
            _ => Shape::SplitFour,
        }
    }
}

/// How many cells serve two windows that differ in one missing stone: filling such cells ends in
/// two ways to win.
fn pivots(gaps: &[u64]) -> usize {
    let mut shared = 0;
    for (at, first) in gaps.iter().enumerate() {
        for second in &gaps[..at] {
            if (first ^ second).count_ones() == 2 {
                shared |= first & second;
            }
        }
    }
    shared.count_ones() as usize
}
