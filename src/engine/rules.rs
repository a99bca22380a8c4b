use std::fmt;

use super::{Point, Side};

/// Which lines win, and which points may be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// A line of k or more wins.
    #[default]
    Freestyle,
    /// Only a line of exactly k wins.
    Exact,
    /// Five in a row, where X may not make an overline, two fours or two threes.
    Renju,
    /// A stone falls to the lowest free point of its column, and a line of k or more wins.
    Gravity,
}

impl Rule {
    pub(crate) const ALL: [Rule; 4] = [Rule::Freestyle, Rule::Exact, Rule::Renju, Rule::Gravity];

    /// The word for the rule in flags and files.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Rule::Freestyle => "freestyle",
            Rule::Exact => "exact",
            Rule::Renju => "renju",
            Rule::Gravity => "gravity",
        }
    }

    pub(crate) fn from_name(name: &str) -> Option<Rule> {
        Rule::ALL.into_iter().find(|rule| rule.name() == name)
    }

    /// Whether a line longer than k wins for `side`.
    pub(crate) const fn overline_wins(self, side: Side) -> bool {
        matches!((self, side), (Rule::Freestyle | Rule::Gravity, _) | (Rule::Renju, Side::O))
    }

    /// Whether `side` has forbidden moves.
    pub(crate) const fn restricts(self, side: Side) -> bool {
        matches!((self, side), (Rule::Renju, Side::X))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why a size, k and rule do not make a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A side is outside 1 to 26, or both are below 3.
    #[error("a {width}x{height} board: each side must be 1 to 26, and the longer at least 3")]
    Size {
        /// The columns asked for.
        width: usize,
        /// The rows asked for.
        height: usize,
    },
    /// k is below 3 or does not fit on the board.
    #[error("{win} in a row: it must be from 3 to the board's longer side, {longest}")]
    Win {
        /// The k asked for.
        win: usize,
        /// The board's longer side.
        longest: usize,
    },
    /// Renju was asked for with a k other than 5.
    #[error("renju needs five in a row")]
    RenjuNeedsFive,
}

/// A valid board size, line length and rule. The default is tic-tac-toe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    width: u8,
    height: u8,
    win: u8,
    rule: Rule,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules { width: 3, height: 3, win: 3, rule: Rule::Freestyle }
    }
}

impl Rules {
    /// Columns are letters, so there are at most 26.
    pub(crate) const MAX_SIDE: usize = 26;
    pub(crate) const MIN_WIN: usize = 3;
    /// Gravity's usual board.
    pub(crate) const FOUR_IN_A_ROW: Rules =
        Rules { width: 7, height: 6, win: 4, rule: Rule::Gravity };

    /// Each side is 1 to 26, and `win` is from 3 to the longer side.
    pub fn new(width: usize, height: usize, win: usize, rule: Rule) -> Result<Rules, RulesError> {
        let longest = width.max(height);
        if width.min(height) == 0 || !(Self::MIN_WIN..=Self::MAX_SIDE).contains(&longest) {
            return Err(RulesError::Size { width, height });
        }
        if !(Self::MIN_WIN..=longest).contains(&win) {
            return Err(RulesError::Win { win, longest });
        }
        if rule == Rule::Renju && win != 5 {
            return Err(RulesError::RenjuNeedsFive);
        }
        Ok(Rules { width: width as u8, height: height as u8, win: win as u8, rule })
    }

    /// The k that suits a board when none is given.
    pub(crate) fn default_win(width: usize, height: usize, rule: Rule) -> usize {
        match (rule, width.min(height)) {
            (Rule::Renju, _) | (Rule::Freestyle | Rule::Exact, 8..) => 5,
            (Rule::Freestyle | Rule::Exact, ..=3) => 3,
            (Rule::Freestyle | Rule::Exact, _) => 4,
            (Rule::Gravity, _) => width.max(height).clamp(3, 4),
        }
    }

    /// The number of columns.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// How many stones in a row win: the k of k in a row.
    pub const fn win(self) -> usize {
        self.win as usize
    }

    /// The rule in force.
    pub const fn rule(self) -> Rule {
        self.rule
    }

    /// Whether stones fall.
    pub(crate) const fn has_gravity(self) -> bool {
        matches!(self.rule, Rule::Gravity)
    }

    /// Gomoku and renju, on any board.
    pub(crate) const fn is_five_in_a_row(self) -> bool {
        self.win() == 5 && !self.has_gravity()
    }

    /// Whether the point is on the board.
    pub const fn contains(self, point: Point) -> bool {
        point.column() < self.width() && point.row() < self.height()
    }

    /// Every point, row by row from `a1`.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height())
            .flat_map(move |row| (0..self.width()).map(move |column| Point::clamped(column, row)))
    }

    /// The middle point; on an even side, just right of or above the middle.
    pub(crate) const fn centre(self) -> Point {
        Point::clamped(self.width() / 2, self.height() / 2)
    }

    /// How many rotations and mirrors map the board onto itself.
    pub(crate) const fn symmetries(self) -> usize {
        match self.rule {
            Rule::Gravity => 2,
            _ if self.width == self.height => 8,
            _ => 4,
        }
    }

    /// The image of a point on the board under a symmetry below [`Rules::symmetries`]; 0 is the identity.
    pub(crate) fn reflect(self, point: Point, symmetry: usize) -> Point {
        let (mut column, mut row) = (point.column(), point.row());
        if symmetry & 1 != 0 {
            column = self.width() - 1 - column;
        }
        if symmetry & 2 != 0 {
            row = self.height() - 1 - row;
        }
        if symmetry & 4 != 0 {
            (column, row) = (row, column);
        }
        Point::clamped(column, row)
    }
}
