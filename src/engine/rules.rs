//! A validated combination of board size, line length k and rule, and the board's geometry.

use super::point::{self, Point};
use super::{Placement, Rule};

/// The reason why a size, k and rule are not a valid game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The width or height is outside 1 to 26, or both are below 3.
    #[error("a {width}x{height} board: each side must be 1 to 26, and the longer at least 3")]
    Size {
        /// The requested number of columns.
        width: usize,
        /// The requested number of rows.
        height: usize,
    },
    /// k is below 3 or does not fit on the board.
    #[error("{win} in a row: it must be from 3 to the board's longer side, {longest}")]
    Win {
        /// The requested k.
        win: usize,
        /// The board's longer side.
        longest: usize,
    },
    /// Renju was requested with a k other than 5.
    #[error("renju needs five in a row")]
    RenjuNeedsFive,
    /// Omok was requested with a k other than 5.
    #[error("omok needs five in a row")]
    OmokNeedsFive,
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
    /// The maximum width and height of a board.
    pub(crate) const MAX_SIDE: usize = point::MAX_SIDE;
    /// The minimum k.
    pub(crate) const MIN_WIN: usize = 3;
    /// Freestyle gomoku on 15x15.
    pub(crate) const GOMOKU: Rules = Rules { width: 15, height: 15, win: 5, rule: Rule::Freestyle };
    /// Four in a row with gravity on the usual 7x6 board.
    pub(crate) const FOUR_IN_A_ROW: Rules =
        Rules { width: 7, height: 6, win: 4, rule: Rule::Gravity };

    /// Validates and creates the rules. The width and height must be 1 to 26, and `win` must be
    /// from 3 to the longer of the two.
    pub fn new(width: usize, height: usize, win: usize, rule: Rule) -> Result<Rules, RulesError> {
        let longest = width.max(height);
        if width.min(height) == 0 || !(Self::MIN_WIN..=Self::MAX_SIDE).contains(&longest) {
            return Err(RulesError::Size { width, height });
        }
        if !(Self::MIN_WIN..=longest).contains(&win) {
            return Err(RulesError::Win { win, longest });
        }
        if rule.needs_five() && win != 5 {
            return Err(match rule {
                Rule::Omok => RulesError::OmokNeedsFive,
                _ => RulesError::RenjuNeedsFive,
            });
        }
        Ok(Rules { width: width as u8, height: height as u8, win: win as u8, rule })
    }

    /// Returns the k to use for a board when the user gives none.
    pub(crate) fn default_win(width: usize, height: usize, rule: Rule) -> usize {
        match (rule.placement(), width.min(height)) {
            _ if rule.needs_five() => 5,
            _ if rule.is_usually_five() => width.max(height).clamp(3, 5),
            (Placement::Free, ..=3) => 3,
            (Placement::Free, 4..8) => 4,
            (Placement::Free, 8..) => 5,
            (Placement::Gravity, _) => width.max(height).clamp(3, 4),
        }
    }

    /// Returns the number of columns.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// Returns the number of rows.
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// Returns how many stones in a row win: the k of k in a row.
    pub const fn win(self) -> usize {
        self.win as usize
    }

    /// Returns the rule variant.
    pub const fn rule(self) -> Rule {
        self.rule
    }

    /// Returns where the rule lets a stone be placed.
    pub(crate) const fn placement(self) -> Placement {
        self.rule.placement()
    }

    /// Returns whether `point` is on the board.
    pub const fn contains(self, point: Point) -> bool {
        point.column() < self.width() && point.row() < self.height()
    }

    /// Returns every point of the board, row by row from `a1`.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height())
            .flat_map(move |row| (0..self.width()).map(move |column| Point::clamped(column, row)))
    }

    /// Returns the middle point. With an even width or height, that is the point just right of or
    /// above the middle.
    pub(crate) const fn centre(self) -> Point {
        Point::clamped(self.width() / 2, self.height() / 2)
    }

    /// Returns the number of rotations and reflections that map the game onto itself, including the
    /// identity.
    pub(crate) const fn symmetries(self) -> usize {
        match self.placement() {
            Placement::Gravity => 2,
            Placement::Free if self.width == self.height => 8,
            Placement::Free => 4,
        }
    }

    /// Returns the image of `point` under a symmetry, numbered below [`Rules::symmetries`]. Bit 0
    /// mirrors the columns, bit 1 mirrors the rows and bit 2 transposes, so 0 is the identity.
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
