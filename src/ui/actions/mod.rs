//! The one table of everything that a person can ask for, shared by both front ends.
//!
//! Each [`Action`] has its keys, its [`Scope`]s and its conditions in `table.rs`, and its typed
//! words and help in `assets/locales/LANGUAGE/action.toml`. A front end says which scopes it is in,
//! looks up the action for a key or a typed line, and matches on the action. Menus, the footer and
//! the help take their names and keys from the same table.
//!
//! To add an action, add its row and its entry in each language, then handle it where it applies.

mod condition;
mod game;
mod key;
mod lookup;
mod scope;
pub mod study;
mod table;
#[cfg(test)]
mod tests;
mod wording;

pub use game::{NETWORK_SCOPES, game_scopes, opening_step};
pub use key::Key;
pub use lookup::{is_any_word, parse};
pub use scope::Scope;
pub(crate) use table::Action;
