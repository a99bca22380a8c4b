//! Reads keys, clicks and replies from the terminal.
//!
//! On Unix, crossterm's reader would turn the terminal's replies about images into key presses, so
//! `unix` reads the bytes and `decoder` sorts them. Elsewhere the terminal is never asked.

#[cfg(unix)]
mod decoder;
mod incoming;
#[cfg(unix)]
mod unix;

pub use incoming::Incoming;
#[cfg(unix)]
pub use unix::Source;

/// The console's input.
#[cfg(not(unix))]
pub struct Source;

#[cfg(not(unix))]
impl Source {
    pub fn open() -> std::io::Result<Source> {
        Ok(Source)
    }

    /// Waits for input. Returns `None` if `timeout` passes first.
    pub fn next(
        &mut self,
        timeout: Option<std::time::Duration>,
    ) -> std::io::Result<Option<Incoming>> {
        let is_ready = timeout.map_or(Ok(true), crossterm::event::poll)?;
        is_ready.then(|| crossterm::event::read().map(Incoming::Event)).transpose()
    }
}
