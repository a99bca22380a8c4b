//! The three ways into the study screen. Every tool works in each. They differ in what a few keys
//! do, and in how much the screen shows at first.

use crate::ui::actions::Scope::{self, *};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// A record stands in for the game in progress. A move plays on from it, as a new game.
    Replay,
    /// The analysis is on, and a move is only tried.
    Analysis,
    /// The comments, the move numbers and the next moves are shown, and undo reverses an edit.
    Study,
}

impl Mode {
    /// Returns the same scopes in each mode, but in an order that gives the mode's keys their turn.
    pub fn scopes(self) -> Vec<Scope> {
        match self {
            Mode::Replay => {
                vec![Replay, Home, FullScreen, Study, StudyScreen, Analysis, Everywhere]
            }
            Mode::Analysis => vec![Analysis, FullScreen, Study, StudyScreen, Replay, Everywhere],
            Mode::Study => vec![Study, StudyScreen, FullScreen, Analysis, Replay, Everywhere],
        }
    }
}
