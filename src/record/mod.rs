//! Game records: SGF, Piskvork's psq and move lists, from bytes to a [`Record`] and back.
//!
//! ```
//! use inarow::record::{self, Format, Overrides};
//!
//! let reading = record::read(b"(;SZ[15]PB[Ada];B[hh];W[ig])", Overrides::default())?;
//! assert_eq!(reading.record.names[0], "Ada");
//! assert_eq!(record::write(&reading.record, Format::Moves).text, "h8 i9\n");
//! # Ok::<(), record::ReadError>(())
//! ```

mod decode;
mod error;
mod file;
pub(crate) mod list;
mod overrides;
mod parsed;
mod psq;
mod read;
mod sgf;
pub(crate) mod shown;
#[cfg(test)]
mod tests;
mod write;

use std::collections::BTreeMap;
use std::path::Path;

pub use error::ReadError;
pub(crate) use error::{Cause, SystemError};
pub(crate) use file::{read_file, read_text, write_file};
pub use overrides::Overrides;
pub(crate) use parsed::{checked_size, from_top_left, to_top_left};
pub(crate) use read::extra;
pub use read::{Reading, Remark, read};
pub(crate) use write::as_moves;
pub use write::{Loss, Written, write};

use crate::engine::{Game, Point, Side};

/// A game, with what a file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The board, the rule and the moves.
    pub game: Game,
    /// The names of X and O; empty when unknown.
    pub names: [String; 2],
    /// When it was played, as the file spells it; empty when unknown.
    pub date: String,
    /// The result of a game that did not end on the board.
    pub ending: Option<Ending>,
    /// An SGF's private properties, whose names start with X. `XK` holds k and is not among them.
    pub(crate) extras: BTreeMap<String, String>,
    /// Notes on the position after so many moves. They are written to SGF, and never read.
    pub(crate) comments: BTreeMap<usize, Comment>,
}

impl Record {
    /// A record that says nothing but the game.
    pub fn new(game: Game) -> Record {
        Record {
            game,
            names: Default::default(),
            date: String::new(),
            ending: None,
            extras: BTreeMap::new(),
            comments: BTreeMap::new(),
        }
    }

    /// The winner, on the board or off it.
    pub(crate) fn winner(&self) -> Option<Side> {
        self.game.outcome().winner().or_else(|| self.ending?.winner())
    }
}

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

/// A note on a position, and lines that could have been played from it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Comment {
    pub text: String,
    pub variations: Vec<Variation>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variation {
    /// Goes with the first move.
    pub text: String,
    pub moves: Vec<Point>,
}

/// A way to write a game down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Smart Game Format, which holds all of a [`Record`].
    Sgf,
    /// The format of Piskvork and Gomocup: a size, moves and names.
    Psq,
    /// Points in order of play, such as `h8 i9`.
    Moves,
}

impl Format {
    /// The format that a file's extension asks for.
    pub(crate) fn of_path(path: &Path) -> Option<Format> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "sgf" => Some(Format::Sgf),
            "psq" => Some(Format::Psq),
            "txt" => Some(Format::Moves),
            _ => None,
        }
    }
}

/// Foreign text as one line that cannot steer a terminal or reorder what stands beside it.
pub(crate) fn printable(text: &str) -> String {
    let harmless = |character: char| match character {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{61c}' | '\u{200e}' | '\u{200f}' => '?',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '?',
        _ if character.is_control() => '?',
        _ => character,
    };
    text.chars().map(harmless).collect()
}

/// The start of foreign text, short and harmless enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    clipped(text, 60)
}

/// As [`printable`], cut short after so many characters.
pub(crate) fn clipped(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}
