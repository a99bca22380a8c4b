//! Every sentence that a person reads, in each language.
//!
//! [`Lang`] looks a sentence up by its key, and `say!` also fills its placeholders. A sentence
//! about a side or a move takes a [`Wording`] instead, which names them after the board on view.
//! The other modules here turn the program's values into sentences, one module for each subject.

pub mod argument;
pub mod coach;
pub mod command;
pub mod course;
pub mod engine;
pub mod explorer;
mod foreign;
pub mod friend;
pub mod game;
mod gravity;
mod hint;
pub mod insights;
mod lang;
pub mod levels;
pub mod matches;
pub mod message;
pub mod notice;
pub mod obstacle;
pub mod opening;
mod placement;
pub mod practice;
pub mod proof;
pub mod question;
pub mod rating;
pub mod record;
mod refusal;
mod remark;
pub mod reminder;
pub mod review;
mod sentences;
pub mod series;
pub mod study;
mod table;
pub mod teaching;
#[cfg(test)]
mod tests;
pub mod typed;
mod wording;
pub mod worksheet;

pub use argument::Cell;
pub use foreign::safe;
pub use hint::{game_hint, move_hint};
pub(crate) use lang::say;
pub use lang::{Lang, locale_is_utf8};
pub use placement::PlacementText;
pub use wording::{Naming, Wording};
