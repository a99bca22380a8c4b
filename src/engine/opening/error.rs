//! The reasons why an action is refused during an opening.

use super::Task;
use crate::engine::{IllegalMove, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningError {
    /// The point is not a legal move in the game.
    Illegal(IllegalMove),
    /// The action does not fit the current step, which requires the task `.0`.
    WrongAction(Task),
    /// The point `.0` is outside the central square with side length `.1`.
    OutsideSquare(Point, usize),
    /// The first point makes the same shape, up to symmetry, as the second point, which has already
    /// been offered.
    SameShape(Point, Point),
    /// The selected point is not one of the offered fifth moves.
    NotOffered(Point),
    /// No opening is in progress.
    Over,
}

impl From<IllegalMove> for OpeningError {
    fn from(error: IllegalMove) -> OpeningError {
        OpeningError::Illegal(error)
    }
}
