//! The two front ends, [`tui`] for the full screen and [`plain`] for lines of text, and what they
//! share.

pub mod actions;
pub mod export;
mod merge;
pub mod plain;
pub mod text;
pub mod tui;
pub mod worksheet;
