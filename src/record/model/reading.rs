//! The result of reading a file: a record, and remarks on how it was read.

use super::error::{ReadError, ReadErrorKind};
use super::format::Format;
use super::limits::MAX_NESTING;
use super::record::Record;
use crate::engine::tree::Tree;
use crate::engine::{Rules, Side};

/// A record, with details of how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The game that was read: by default, the file's first.
    pub record: Record,
    /// The format detected from the file's content.
    pub format: Format,
    /// Guesses and repairs that the user should be told about.
    pub remarks: Vec<Remark>,
    /// How many games the file holds.
    pub(crate) games: usize,
}

impl Reading {
    /// Makes the reading of a file with one game and no remarks.
    pub(crate) fn of(record: Record, format: Format) -> Reading {
        Reading { record, format, remarks: Vec::new(), games: 1 }
    }

    /// Attaches the whole game tree, whose main line is the record's game. Fails if the variations
    /// are nested too deeply.
    pub(crate) fn annotate(&mut self, tree: Tree) -> Result<(), ReadError> {
        let census = tree.stats();
        if census.nesting >= MAX_NESTING {
            return Err(ReadErrorKind::TooDeep.without_location());
        }
        self.remarks
            .extend((census.unplayable > 0).then_some(Remark::Unplayable(census.unplayable)));
        self.record.annotated = Some(tree);
        Ok(())
    }
}

/// A guess or repair that was made while reading a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark {
    /// The file holds several games, and the first was read. The field is the number of games.
    FirstOf(usize),
    /// Play continues after a win under the default rules, so other rules that fit the moves were
    /// used. The field holds them.
    Inferred(Rules),
    /// Text above or below the moves was skipped. The string is the start of that text.
    Skipped(String),
    /// The file does not reliably declare its encoding, and the named encoding was guessed.
    Guessed(&'static str),
    /// Some bytes are invalid in the named encoding, and were replaced.
    Undecodable(&'static str),
    /// An SGF breaks the grammar at the quoted text, and was read as it seems to be meant.
    Mended(String),
    /// An SGF lacks its last parenthesis, so it may have been cut short.
    Unclosed,
    /// The quoted move is outside an SGF's nodes, and was left out.
    StrayMove(String),
    /// Each line of a move list was read as a separate game. The field is the error from reading
    /// them as one.
    NotOneGame(ReadError),
    /// Some variations break the rules, and are preserved as written. The field is their number.
    Unplayable(usize),
    /// The moves stop without the expected result, so they may have been cut short. The field is
    /// the number of the line where they stop.
    NoResult(usize),
    /// A diagram does not say which letter is Black, so the letter in the field was assumed.
    Black(char),
    /// A diagram numbers its rows from the top. It was not flipped, so its points have different
    /// names in this program.
    RowsFromTop,
    /// The last move was on a taken point. It was left out, and its player forfeits the game. The
    /// field is the move's number.
    TakenPoint(usize),
    /// The game stops where the side in the field may not block a four, so that side has lost.
    ForbiddenBlock(Side),
    /// The file says that the game was won, but not by which side.
    NoWinner,
    /// The quoted result was not understood.
    UnknownResult(String),
    /// The quoted SGF property has an invalid value, and was left out.
    Ignored(String),
    /// Several lines of a move list were read as one game, though each could be a separate game.
    /// The field is the number of lines.
    Joined(usize),
    /// Pairs of numbers were read as offsets from the centre, but might count from a corner.
    TakenForOffsets,
    /// A proof has too many lines to hold as a tree, so its deeper side lines were left out.
    PartOfProof,
    /// The file is a proof that this side wins. Reading it does not check it.
    Proof(Side),
}
