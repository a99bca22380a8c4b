//! How an outside engine can fail.

use std::time::Duration;

use crate::engine::IllegalMove;
use crate::record::SystemError;

/// Why an outside engine gave no move. Every text is short and printable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It could not be started, for this reason.
    NotStarted(SystemError),
    /// The game has gravity, which the protocol lacks.
    NoGravity,
    /// It was asked for a step of an opening that `SWAP2BOARD` does not cover.
    CannotOpen,
    Exited,
    /// It did not answer in this time.
    Silent(Duration),
    /// Its clock ran out.
    OutOfTime,
    Flooded,
    /// It answered `ERROR` or `UNKNOWN`.
    Refused(String),
    /// Its time ran out, and this was the last thing that it said.
    Garbled(String),
    /// Its reply has too many or too few points for the step of the opening.
    Misfit(String),
    /// It played these coordinates.
    OffBoard(String),
    Illegal(IllegalMove),
    /// We stopped waiting.
    Stopped,
}

/// A fault, with what may explain it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub fault: Fault,
    /// The command that it left unanswered or refused, such as `START`; else empty.
    pub request: String,
    /// The end of the engine's standard error, as one printable line; often empty.
    pub last_words: String,
    /// Whether the engine failed before it had accepted the board, and so never began to play.
    pub is_at_start: bool,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        Failure { fault, request: String::new(), last_words: String::new(), is_at_start: false }
    }
}
