//! The full screen.
//!
//! `run` has the event loop, `app` turns terminal events into inputs, and `screens` holds the
//! screens. The screens share a [`Context`], and ask for each other through the `queue`. The other
//! modules are widgets that several screens use.

mod advice;
mod animation;
mod app;
mod banner;
mod board;
mod burst;
mod canvas;
mod chat;
mod choice_list;
mod column_letter;
mod columns;
mod commands;
mod context;
mod events;
mod footer;
mod form;
mod graphics;
mod guide;
mod input;
mod loading;
mod menu;
mod messages;
mod modes;
mod move_values;
mod moves;
mod output;
mod palette;
mod prompt;
mod queue;
mod reminders;
mod retry;
mod run;
mod screens;
mod setup;
mod side_panel;
mod source;
mod terminal;
#[cfg(test)]
mod tests;
mod themes;
mod unused_key;
mod walkthrough;

pub use app::FirstScreen;
pub use context::{Context, Environment};
pub use events::Events;
pub use graphics::is_in_multiplexer;
pub use messages::Tone;
pub use palette::ColourDepth;
pub use queue::FileGames;
pub use run::run;
