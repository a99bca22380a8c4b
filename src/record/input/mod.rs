//! Reading: loads a file, detects its format, splits it into games and reads the wanted ones.

pub(crate) mod collection;
pub(crate) mod contents;
pub(crate) mod detect;
pub(crate) mod file;
pub(crate) mod findings;
pub(crate) mod gzip;
pub(crate) mod read;
pub(crate) mod size;
pub(crate) mod stream;
