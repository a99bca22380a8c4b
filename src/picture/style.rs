//! The three kinds of board that can be drawn, and where their star points are.

use crate::engine::{Placement, Point, Rules};

/// How a board and its pieces are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardStyle {
    /// The letters X and O, in boxes if there is room.
    Letters,
    /// Black and white stones on the intersections of lines, as in go.
    Stones,
    /// Red and yellow discs in an upright frame, for gravity.
    Rack,
}

impl BoardStyle {
    /// Returns the style in which people play a game with these rules.
    pub fn usual(rules: Rules) -> BoardStyle {
        match rules.placement() {
            Placement::Gravity => BoardStyle::Rack,
            Placement::Free if rules.rule().description().is_played_on_paper => BoardStyle::Letters,
            Placement::Free if rules.win() >= 5 => BoardStyle::Stones,
            Placement::Free => BoardStyle::Letters,
        }
    }

    /// Returns whether a board with these rules is a sheet of squared paper in this style.
    pub fn is_squared_paper(self, rules: Rules) -> bool {
        self == BoardStyle::Letters && rules.rule().description().is_played_on_paper
    }

    /// Returns the label of a point's column: a number on a rack, and otherwise a letter.
    pub fn column_name(self, point: Point) -> String {
        match self {
            BoardStyle::Rack => (point.column() + 1).to_string(),
            BoardStyle::Letters | BoardStyle::Stones => point.letter().to_string(),
        }
    }
}

/// Returns whether `point` is a star point, as on a go board: the centre, or a point near a corner.
/// Boards smaller than 9x9 have none.
pub fn is_star(rules: Rules, point: Point) -> bool {
    let (width, height, column, row) = (rules.width(), rules.height(), point.column(), point.row());
    let inset = match width.min(height) {
        ..9 => return false,
        9..13 => 2,
        _ => 3,
    };
    let is_inset = |at: usize, count: usize| at == inset || at + inset + 1 == count;
    (is_inset(column, width) && is_inset(row, height))
        || (2 * column + 1, 2 * row + 1) == (width, height)
}
