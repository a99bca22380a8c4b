//! The errors of reading a record.

use std::{fmt, io};

use crate::engine::{IllegalMove, Rule, RulesError, SetupError, Side};
use crate::sys::printable::{in_words, printable};

/// An error from reading a record. It displays the line or move number, if known, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// The line number, counted from 1.
    pub(crate) line: Option<usize>,
    /// The number of the move, counted from 1.
    pub(crate) turn: Option<usize>,
    /// The byte offset in a binary file, counted from 0.
    pub(crate) byte: Option<u32>,
    pub(crate) kind: ReadErrorKind,
    /// Whether the text may have been decoded wrongly.
    pub(crate) doubts_encoding: bool,
}

/// A copy of an [`io::Error`] that can be cloned and compared. The message omits the OS error code,
/// and any temporary file's name that follows the code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message)]
pub struct SystemError {
    pub kind: io::ErrorKind,
    pub message: String,
}

impl From<&io::Error> for SystemError {
    fn from(error: &io::Error) -> SystemError {
        let text = error.to_string();
        let message = text.split_once(" (os error").map_or(&*text, |(message, _)| message);
        SystemError { kind: error.kind(), message: printable(message) }
    }
}

/// The cause of a [`ReadError`]. Text quoted from the file has passed through `excerpt`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ReadErrorKind {
    #[error("{0}")]
    Io(SystemError),
    #[error("it is larger than the limit of 16 MiB")]
    TooLarge,
    #[error("variations are nested deeper than the limit of 4096 levels")]
    TooDeep,
    #[error(
        "it holds no game: expected SGF, psq, RenLib, PlayOK, Yixin, XML, \
         a diagram or a move list such as h8 i9"
    )]
    NoGame,
    #[error("the text ends before this '[' is closed")]
    Unclosed,
    #[error("unexpected \"{0}\"")]
    Unexpected(String),
    #[error("\"{0}\" is not a move")]
    NotAMove(String),
    #[error("\"{0}\" is off the board")]
    OffBoard(String),
    #[error("\"{0}\" is not a board size")]
    NotASize(String),
    #[error("{0} has a value that makes no sense: \"{1}\"")]
    BadValue(String, String),
    #[error("{0} is given twice, with different values")]
    Contradiction(String),
    #[error(
        "the rule \"{0}\" is not supported; --rule reads it as {rules}",
        rules = in_words(&Rule::ALL.map(Rule::name), "or")
    )]
    UnknownRule(String),
    #[error("{0} moves twice in a row")]
    OutOfTurn(Side),
    #[error("stones are added or removed after play has begun")]
    LateSetup,
    #[error("these moves do not make the board above them")]
    NotTheBoard,
    #[error("the file ends too soon")]
    CutOff,
    #[error("more follows the end of the tree")]
    PastTheEnd,
    #[error("this row has {0} points, but the first has {1}")]
    UnevenRow(usize, usize),
    #[error("a row of the board is missing")]
    MissingRow,
    #[error("the rows' numbers do not reach 1: this is only part of a board")]
    PartOfBoard,
    #[error("turn {0} starts in the wrong place: a move before it is missing, or one too many")]
    TurnOutOfPlace(usize),
    #[error("there is no game {0}: the last is {1}")]
    NoSuchGame(usize, usize),
    #[error("there are more moves than the {0} that the file announces")]
    PastTheCount(usize),
    #[error("this is a game of Go; --rule reads it all the same")]
    Go,
    #[error("there is a column 0, but columns count from 1")]
    ColumnZero,
    #[error("\"{0}\" looks like columns, which --rule gravity reads")]
    Columns(String),
    #[error("the pairs of numbers may be points or offsets; --pairs says which")]
    AmbiguousPairs,
    #[error("the link is damaged or cut off")]
    BadLink,
    #[error("the link only names a game on the site, and has none of its moves")]
    LinkWithoutMoves,
    #[error("it is a picture, not a game record")]
    Picture,
    #[error("it is not a proof; solve --proof writes one")]
    NotAProof,
    #[error("the proof is in another version of the format")]
    ProofVersion,
    #[error("this line of the proof is damaged")]
    BadProofLine,
    #[error("the gzip data is damaged")]
    BadGzip,
    #[error("it unpacks to more than the limit of 1 GiB")]
    TooLargeUnpacked,
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

impl ReadErrorKind {
    /// Returns the cause that one of this crate's readers wrapped in an I/O error, or else the
    /// system's message.
    pub(crate) fn of_io(error: &io::Error) -> ReadErrorKind {
        let ours = error.get_ref().and_then(|inner| inner.downcast_ref::<ReadErrorKind>());
        ours.cloned().unwrap_or_else(|| ReadErrorKind::Io(error.into()))
    }

    /// Returns whether the file may be valid but holds a kind of game that this program cannot
    /// play.
    pub(crate) fn is_unsupported(&self) -> bool {
        matches!(
            self,
            ReadErrorKind::UnknownRule(_)
                | ReadErrorKind::Go
                | ReadErrorKind::Rules(_)
                | ReadErrorKind::LateSetup
                | ReadErrorKind::OutOfTurn(_)
        )
    }

    /// Makes an error on the line of `text` that contains the byte at `offset`.
    pub(crate) fn at(self, text: &str, offset: usize) -> ReadError {
        let breaks = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        ReadError { line: Some(breaks + 1), ..self.without_location() }
    }

    /// Makes an error at a byte offset in a binary file.
    pub(crate) fn at_byte(self, offset: usize) -> ReadError {
        ReadError { byte: Some(offset as u32), ..self.without_location() }
    }

    /// Makes an error that names no place in the file.
    pub(crate) fn without_location(self) -> ReadError {
        ReadError { line: None, turn: None, byte: None, kind: self, doubts_encoding: false }
    }
}

impl ReadError {
    /// Moves the error to the line of `text` that contains the byte at `offset`.
    pub(crate) fn on_line_of(self, text: &str, offset: usize) -> ReadError {
        ReadError { turn: self.turn, ..self.kind.at(text, offset) }
    }

    /// Sets the error's move number from the move's index, which counts from 0.
    pub(crate) fn in_move(self, index: usize) -> ReadError {
        ReadError { turn: Some(index + 1), ..self }
    }
}

/// Converts an I/O error that prevented a file from being read to its end.
pub(crate) fn io_read_error(error: io::Error) -> ReadError {
    ReadErrorKind::of_io(&error).without_location()
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.turn) {
            (Some(line), Some(turn)) => write!(f, "line {line}, move {turn}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, Some(turn)) => write!(f, "move {turn}: ")?,
            (None, None) => self.byte.map_or(Ok(()), |byte| write!(f, "byte {byte}: "))?,
        }
        self.kind.fmt(f)
    }
}

impl std::error::Error for ReadError {}
