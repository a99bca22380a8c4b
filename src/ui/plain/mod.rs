//! Plain mode: the program as lines in and lines out, for pipes and screen readers.

pub mod board;
mod coaching;
mod console;
mod game;
mod help;
mod input;
mod keyboard;
mod menu;
mod message;
mod network;
mod opening;
mod practice;
mod report;
mod review;
mod study;
mod study_lists;
mod study_tools;
#[cfg(test)]
mod tests;
mod typeahead;

pub use console::Console;
pub use game::Plain;
pub use keyboard::Keyboard;
pub use review::ReviewText;
pub use study::PlainStudy;
