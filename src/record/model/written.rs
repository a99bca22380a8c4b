//! The result of writing a record: its text, and what the format could not hold.

use crate::engine::Rule;

/// A record written as text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The content of the file.
    pub text: String,
    /// What would be missing or different if the text were read back.
    pub losses: Vec<Loss>,
}

/// Something in a record that a format cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// The columns and rows.
    Size(usize, usize),
    /// The number of stones in a row.
    Win(usize),
    /// The rule.
    Rule(Rule),
    /// The set-up stones, or the side that moves first.
    Setup,
    /// A set-up that cannot be written as alternating moves. Everything after this many of its
    /// stones is lost.
    UnevenSetup(usize),
    /// A pass. Everything after this many moves is lost.
    Pass(usize),
    /// The players' names.
    Names,
    /// The date.
    Date,
    /// A result that the board does not show.
    Ending,
    /// The clock, and the times of the moves.
    Clock,
    /// Every line but the main one.
    Variations,
    /// Comments, labels and marks.
    Comments,
    /// Other SGF properties, such as the event or the players' ranks.
    Properties,
    /// The choices and offers made under an opening rule.
    Opening,
    /// The moves, which would be read back differently or not at all.
    Moves,
    /// The whole tree, whose variations are nested too deeply to be read.
    Nesting,
}

impl Loss {
    /// Returns whether this loss would make the file read back as a different game, or not at all.
    /// Such a file is never saved.
    pub(crate) fn changes_the_game(self) -> bool {
        use Loss::{Clock, Comments, Date, Names, Properties, Variations};
        !matches!(self, Names | Date | Clock | Variations | Comments | Properties)
    }
}
