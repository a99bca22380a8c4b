//! A board's size, its k and its rule, checked to make a playable game.

use super::{Placement, Point, Rule};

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
    /// Freestyle gomoku on 15x15.
    pub(crate) const GOMOKU: Rules = Rules { width: 15, height: 15, win: 5, rule: Rule::Freestyle };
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
        if rule.description().needs_five && win != 5 {
            return Err(RulesError::RenjuNeedsFive);
        }
        Ok(Rules { width: width as u8, height: height as u8, win: win as u8, rule })
    }

    /// The k that suits a board when none is given.
    pub(crate) fn default_win(width: usize, height: usize, rule: Rule) -> usize {
        match (rule.placement(), width.min(height)) {
            _ if rule.description().needs_five => 5,
            (Placement::Free, ..=3) => 3,
            (Placement::Free, 4..8) => 4,
            (Placement::Free, 8..) => 5,
            (Placement::Gravity, _) => width.max(height).clamp(3, 4),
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

    /// Where a stone may be placed.
    pub(crate) const fn placement(self) -> Placement {
        self.rule.placement()
    }

    /// Whether stones fall.
    pub(crate) const fn has_gravity(self) -> bool {
        matches!(self.placement(), Placement::Gravity)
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
        match self.placement() {
            Placement::Gravity => 2,
            Placement::Free if self.width == self.height => 8,
            Placement::Free => 4,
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
