//! `settings.toml`: the choices that the full screen remembers.

mod check;
mod file;
mod skipped;
mod source;
#[cfg(test)]
mod tests;
mod values;

pub use skipped::{SkippedLine, WhySkipped};
pub use values::{Look, Pieces, Settings, Skin};
