//! The two front ends, [`tui`] for the full screen and [`plain`] for lines of text, and what they
//! share.

pub mod actions;
pub mod export;
mod merge;
mod named_games;
pub mod plain;
mod proposal;
pub mod text;
pub mod tui;
pub mod worksheet;
