//! One module for each file format.
//!
//! Most have the same functions: `find` locates the format's marker, `starts` splits a file into
//! games, and `read` parses one game into a `Parsed`. A writable format also has `write`. To read a
//! new format, add its module here and a variant to `TextFormat` in `input/detect.rs`.

pub(crate) mod columns;
pub(crate) mod competition;
pub(crate) mod database;
pub(crate) mod diagram;
pub(crate) mod footnote;
pub(crate) mod link;
pub(crate) mod move_list;
pub(crate) mod openings;
pub(crate) mod playok;
pub(crate) mod proof;
pub(crate) mod psq;
pub(crate) mod renlib;
pub(crate) mod renlib_write;
pub(crate) mod sgf;
pub(crate) mod shown;
pub(crate) mod svg;
pub(crate) mod yixin;
