//! The one screen for replaying, analysing and studying: a tree of moves to step through and edit,
//! with the tools in the palette.

mod chooser;
mod commands;
mod editor;
mod keys;
mod list;
mod marks;
mod mode;
mod panels;
mod screen;
mod state;
mod view;

pub use mode::Mode;
pub use state::StudyScreen;
