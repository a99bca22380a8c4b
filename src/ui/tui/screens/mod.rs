//! The screens. Each one implements [`screen::Screen`] and imports no other; only `stack` knows
//! them all.

mod course;
mod custom_game;
mod file_games;
mod game;
mod game_list;
mod games;
mod help;
mod insights;
mod join;
mod lobby;
mod opponents;
mod play_friend;
mod puzzles;
mod reader;
mod review;
mod screen;
mod settings;
mod stack;
mod study;

use screen::{Flow, Screen, with_shared};
pub use stack::Screens;
