//! How a game ends, on the board or off it.

use crate::engine::{Game, Outcome, Side};

/// A result that the board does not show. The side is the winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The loser resigned.
    Resignation(Side),
    /// The loser ran out of time.
    Time(Side),
    /// The loser broke the rules of the match.
    Forfeit(Side),
    /// The record names a winner and no reason.
    Win(Side),
    /// The players or an arbiter called it a draw.
    Draw,
}

impl Ending {
    /// Returns the winner, or `None` for a draw.
    pub(crate) fn winner(self) -> Option<Side> {
        match self {
            Ending::Resignation(side)
            | Ending::Time(side)
            | Ending::Forfeit(side)
            | Ending::Win(side) => Some(side),
            Ending::Draw => None,
        }
    }
}

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Finish {
    /// The winner, or `None` in a draw.
    pub winner: Option<Side>,
    /// How the game ended off the board, or `None` if the board shows the result.
    pub ending: Option<Ending>,
}

impl Finish {
    /// Returns the game's result, or `None` if the game is unfinished. A result on the board
    /// overrides `ending`. This is the only definition of a finished game.
    pub fn of(game: &Game, ending: Option<Ending>) -> Option<Finish> {
        match game.outcome() {
            Outcome::Continue => ending.map(|it| Finish { winner: it.winner(), ending }),
            on_board => Some(Finish { winner: on_board.winner(), ending: None }),
        }
    }
}
