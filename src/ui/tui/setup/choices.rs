//! A game's board, opening, clock and players, as the user has chosen them.

use crate::engine::opening::Start;
use crate::engine::{Rules, Side};
use crate::net::shared_game::Terms;
use crate::referee::Contest;
use crate::referee::player::Player;

#[derive(Clone, PartialEq, Eq)]
pub struct Setup {
    pub terms: Terms,
    /// The players of X and O.
    pub players: [Player; 2],
    /// The user's own side. The opponent has the other.
    pub you: Side,
}

impl Setup {
    /// Creates a setup in which the user is the only person among `players`. With two people or
    /// none, the user has the side `usual`.
    pub fn new(terms: Terms, players: [Player; 2], usual: Side) -> Setup {
        let you = match players.each_ref().map(Player::is_human) {
            [true, false] => Side::X,
            [false, true] => Side::O,
            _ => usual,
        };
        Setup { terms, players, you }
    }

    pub fn yours(&self) -> &Player {
        &self.players[self.you.index()]
    }

    pub fn opponent(&self) -> &Player {
        &self.players[self.you.opponent().index()]
    }

    /// Returns this setup with another opponent. If the user was watching two computers, they take
    /// their own side back.
    pub fn against(mut self, opponent: Player) -> Setup {
        if !self.yours().is_human() {
            self.players[self.you.index()] = Player::HUMAN;
        }
        self.players[self.you.opponent().index()] = opponent;
        self
    }

    /// Returns this setup with the user on `side`.
    pub fn on_side(mut self, side: Side) -> Setup {
        if std::mem::replace(&mut self.you, side) != side {
            self.players.reverse();
        }
        self
    }

    /// Returns this setup on another board. The opening is dropped if it does not suit that board.
    pub fn on_board(self, rules: Rules, start: Option<Start>) -> Setup {
        let start = start.filter(|start| start.suits(rules));
        Setup { terms: Terms { rules, start, ..self.terms }, ..self }
    }

    /// Undoes a rematch's swap of colours. `usual` holds X and O as the user first chose them.
    pub fn unswapped(self, usual: &[Player; 2]) -> Setup {
        let is_swapped = self.players != *usual && self.players.iter().rev().eq(usual);
        let side = if is_swapped { self.you.opponent() } else { self.you };
        self.on_side(side)
    }

    pub fn contest(&self) -> Contest {
        self.terms.contest(self.players.clone())
    }
}
