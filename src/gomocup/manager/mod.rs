//! The manager's side of the protocol, which runs an outside engine. A `Remote` holds a
//! `Connection`, which talks to a `Process`.

mod connection;
mod error;
mod launch;
mod log;
mod options;
mod process;
mod remote;
mod stderr_tail;
mod swap2_reply;
mod thoughts;

pub use error::{EngineError, EngineFailure};
pub use log::{DialogueLog, EngineLog};
pub use options::EngineOptions;
pub use process::end_engines;
pub use remote::Remote;
pub use thoughts::{Assessment, Opinion};
