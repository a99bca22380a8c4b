//! The reasons for which a study refuses a command.

use crate::engine::IllegalMove;

/// Why a command was refused. A refused command changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StudyRefusal {
    Illegal(IllegalMove),
    /// The current line contains a move that breaks the rules, which an imported file may have.
    Unplayable,
    /// The cursor is at the root, so there is no move to delete.
    NoMove,
    /// The current line cannot be promoted, because it is already the main line.
    IsMainLine,
    /// There is no variation or fork to go to.
    NoBranch,
    /// The study has no move of the side that is to be drilled.
    NothingToDrill,
    /// The analysis cannot list that number of moves.
    LinesOutOfRange,
    NothingToUndo,
    NothingToRedo,
}
