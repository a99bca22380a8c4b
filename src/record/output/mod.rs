//! Writing: converts a record to text, checks that it reads back, and saves it without destroying
//! other games.

pub(crate) mod existing;
pub(crate) mod file;
pub(crate) mod origin;
pub(crate) mod web_page;
pub(crate) mod write;
