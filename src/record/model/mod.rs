//! The types that describe a record and the results of reading and writing one. They depend only on
//! `engine`.

mod conventions;
mod ending;
mod error;
mod format;
mod limits;
mod origin;
mod overrides;
mod reading;
mod record;
mod written;

pub(crate) use crate::sys::printable::{clipped, excerpt, in_words, printable};
pub(crate) use conventions::{COLUMN_RULE, Conventions, as_moves};
pub use ending::Ending;
pub(crate) use ending::Finish;
pub use error::ReadError;
pub(crate) use error::{ReadErrorKind, SystemError, io_read_error};
pub use format::Format;
pub(crate) use limits::{MAX_FILE_BYTES, MAX_NESTING, MAX_OWN_FILE_BYTES};
pub(crate) use origin::{ORIGIN, Origin, SOURCE};
pub use overrides::Overrides;
pub(crate) use overrides::{Pairs, USUAL_SIDES};
pub use reading::{Reading, Remark};
pub use record::Record;
pub(crate) use record::{IMPOSED, START};
pub use written::{Loss, Written};
