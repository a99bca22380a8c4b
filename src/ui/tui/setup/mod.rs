//! The choices that make up a new game, which the menu, the palette and three screens edit.

mod board_choice;
mod board_value;
mod choices;
mod sizes;

pub use board_choice::BoardChoice;
pub use board_value::BoardValue;
pub use choices::Setup;
pub use sizes::{resized, step_size};

pub use crate::ui::named_games::{NAMED_GAMES, NamedGame};
