//! Smart Game Format.

mod read;
mod scan;
mod write;

pub(super) use read::{read, root_property};
pub(super) use scan::find;
pub(super) use write::write;

/// Our private property for k, which SGF lacks.
const WIN: &str = "XK";
