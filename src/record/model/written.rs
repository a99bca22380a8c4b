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

/// A part of a record that is lost in writing, because the format cannot hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// The board's size is lost. The fields are the record's columns and rows.
    Size(usize, usize),
    /// The number of stones in a row needed to win is lost. The field is that number.
    Win(usize),
    /// The rule is lost. The field is the record's rule.
    Rule(Rule),
    /// The set-up stones, or which side moves first, are lost.
    Setup,
    /// The set-up cannot be written as alternating moves, so the text stops partway through it. The
    /// field is the number of set-up stones written.
    UnevenSetup(usize),
    /// The format has no pass, so the text stops at the first one. The field is the number of
    /// stones written, including set-up stones.
    Pass(usize),
    /// The players' names are lost.
    Names,
    /// The date is lost.
    Date,
    /// A result that the board does not show, such as a resignation, is lost.
    Ending,
    /// The time control and the times of the moves are lost.
    Clock,
    /// The variations are lost, and only the main line is written.
    Variations,
    /// Comments, labels and marks are lost.
    Comments,
    /// Other SGF properties, such as the event or the players' ranks, are lost.
    Properties,
    /// The choices and offers made under an opening rule are lost.
    Opening,
    /// The moves would be read back differently, only by guessing, or not at all.
    Moves,
    /// The variations are nested too deeply, so the text could not be read back at all.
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
