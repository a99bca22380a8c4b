//! What a line says, before any referee has checked it.

use std::fmt;

use crate::net::shared_game::Terms;
use crate::referee::Act;

/// The random number that tells a game from the user's other games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameId(pub(super) u32);

impl GameId {
    pub(super) const BITS: u32 = 30;

    pub fn random() -> GameId {
        GameId(rand::random_range(0..1 << GameId::BITS))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

/// One thing that a player does. The player is always the one whom the referee awaits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// An act for the referee. A draw offer in this form is sent without a move, so the turn comes
    /// back if the friend declines it.
    Act(Act),
    /// Offers a draw together with the move that follows, which saves two messages.
    OfferWithMove,
}

/// A whole game by message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Transcript {
    pub id: GameId,
    /// The board and the opening. A game by message has no clock.
    pub terms: Terms,
    /// The players' names by seat. A name may be empty.
    pub names: [String; 2],
    pub steps: Vec<Step>,
}
