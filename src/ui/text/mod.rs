//! Every sentence that a person reads, in each language.
//!
//! [`Lang`] looks a sentence up by its key, and `say!` also fills its placeholders. The other
//! modules here turn the program's values into sentences, one module for each subject.

pub mod coach;
pub mod command;
pub mod engine;
mod foreign;
pub mod friend;
pub mod game;
mod gravity;
mod hint;
mod lang;
pub mod levels;
pub mod notice;
pub mod opening;
mod placement;
pub mod practice;
pub mod record;
mod refusal;
pub mod reminder;
pub mod review;
mod sentences;
pub mod series;
pub mod study;
#[cfg(test)]
mod tests;
pub mod typed;

pub use foreign::safe;
pub use hint::game_hint;
pub(crate) use lang::say;
pub use lang::{Lang, locale_is_utf8};
pub use placement::PlacementText;
