//! The ways in which an outside engine can fail.

use std::time::Duration;

use crate::engine::IllegalMove;
use crate::record::SystemError;

/// The reason why an outside engine gave no move. Every string is short and printable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineError {
    /// The program could not be started.
    NotStarted(SystemError),
    /// The protocol cannot express the game's rule. Gravity and omok are such rules.
    UnsupportedRule,
    /// The engine was asked for an opening step that `SWAP2BOARD` does not cover.
    UnsupportedOpening,
    Exited,
    /// The engine printed no answer within this time.
    Timeout(Duration),
    /// The engine's clock ran out.
    OutOfTime,
    /// The engine printed too much without replying.
    Flooded,
    /// The engine answered with this `ERROR` or `UNKNOWN` line.
    Refused(String),
    /// The engine gave no valid reply in time, and this was its last line.
    InvalidReply(String),
    /// This reply has too many or too few points for the opening step.
    WrongPointCount(String),
    /// The engine played these coordinates, which are off the board.
    OffBoard(String),
    Illegal(IllegalMove),
    /// The caller requested a stop, and the engine did not reply soon enough.
    Stopped,
}

/// An outside engine's error, with details that may explain it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineFailure {
    pub error: EngineError,
    /// The command that the engine refused or did not answer, such as `START`. Empty for other
    /// errors.
    pub request: String,
    /// The end of the engine's standard error, as one printable line; often empty.
    pub stderr_tail: String,
    /// Whether the engine failed before it had accepted the board, and so never began to play.
    pub is_at_start: bool,
}

impl From<EngineError> for EngineFailure {
    fn from(error: EngineError) -> EngineFailure {
        EngineFailure {
            error,
            request: String::new(),
            stderr_tail: String::new(),
            is_at_start: false,
        }
    }
}
