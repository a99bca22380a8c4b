//! One row of the command palette.

use crate::ui::actions::Action;
use crate::ui::tui::input::Input;
use crate::ui::tui::setup::NamedGame;

/// What picking an entry does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Runs an action with the text that was typed after its word, which may be empty.
    Do(Action, String),
    /// Sends the screen a move, or a step of an opening.
    Send(Input),
    /// Hands the typed line to the screen, which parses it itself.
    Line,
    Start(&'static NamedGame),
    /// Starts the same game on a board of this width and height.
    Resize(usize, usize),
}

pub struct Entry {
    pub command: Command,
    pub title: String,
    /// The name of the key that does the same without the palette. It is empty if there is none.
    pub key: String,
    /// The explanation that is shown while the entry is selected.
    pub about: &'static str,
}
