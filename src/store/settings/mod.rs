//! `settings.toml`: the choices that the full screen remembers.

mod check;
mod file;
mod skipped;
mod source;
#[cfg(test)]
mod tests;
mod values;

pub use skipped::{SkipReason, SkippedLine};
pub use values::{Charset, ColourTheme, Graphics, Pieces, Settings};
