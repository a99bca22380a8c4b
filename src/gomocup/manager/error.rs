//! The ways in which an outside engine can fail.

use std::time::Duration;

use crate::engine::IllegalMove;
use crate::record::SystemError;

/// The reason why an outside engine gave no move. Every string is short and printable.
#[derive(Clone, Debug, PartialEq, Eq)]
// RENAME: EngineError
pub enum Fault {
    /// The program could not be started.
    NotStarted(SystemError),
    /// The protocol cannot express the game's rule. Only gravity is such a rule.
    // RENAME: UnsupportedRule
    NoGravity,
    /// The engine was asked for an opening step that `SWAP2BOARD` does not cover.
    // RENAME: UnsupportedOpening
    CannotOpen,
    Exited,
    /// The engine printed no answer within this time.
    // RENAME: Timeout
    Silent(Duration),
    /// The engine's clock ran out.
    OutOfTime,
    /// The engine printed too much without replying.
    Flooded,
    /// The engine answered with this `ERROR` or `UNKNOWN` line.
    Refused(String),
    /// The engine gave no valid reply in time, and this was its last line.
    // RENAME: InvalidReply
    Garbled(String),
    /// This reply has too many or too few points for the opening step.
    // RENAME: WrongPointCount
    Misfit(String),
    /// The engine played these coordinates, which are off the board.
    OffBoard(String),
    Illegal(IllegalMove),
    /// The caller requested a stop, and the engine did not reply soon enough.
    Stopped,
}

/// An outside engine's error, with details that may explain it.
#[derive(Clone, Debug, PartialEq, Eq)]
// RENAME: EngineFailure
pub struct Failure {
    // RENAME: error
    pub fault: Fault,
    /// The command that the engine refused or did not answer, such as `START`. Empty for other
    /// errors.
    pub request: String,
    /// The end of the engine's standard error, as one printable line; often empty.
    // RENAME: stderr_tail
    pub last_words: String,
    /// Whether the engine failed before it had accepted the board, and so never began to play.
    pub is_at_start: bool,
}

impl From<Fault> for Failure {
    fn from(error: Fault) -> Failure {
        Failure {
            fault: error,
            request: String::new(),
            last_words: String::new(),
            is_at_start: false,
        }
    }
}
