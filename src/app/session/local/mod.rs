//! Games at this computer, between people at the keyboard, levels and outside engines.

mod clocks;
mod computer_turn;
mod computers;
mod ladder;
mod play;
mod replaced_game;
mod state;

pub use state::LocalSession;
