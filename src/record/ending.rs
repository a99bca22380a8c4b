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
    /// `None` in a draw.
    pub winner: Option<Side>,
    /// `None` if the board shows it.
    pub ending: Option<Ending>,
}

impl Finish {
    /// The one definition of "finished": the board says so, or else there is an ending.
    pub fn of(game: &Game, ending: Option<Ending>) -> Option<Finish> {
        match game.outcome() {
            Outcome::Continue => ending.map(|it| Finish { winner: it.winner(), ending }),
            on_board => Some(Finish { winner: on_board.winner(), ending: None }),
        }
    }
}
