//! Plain mode's input and output.

use std::io::{self, Write};

use super::keyboard::Keyboard;
use crate::store::StoreError;
use crate::ui::text::{self, Lang};

pub struct Console<W> {
    pub keyboard: Keyboard,
    pub output: W,
    pub lang: Lang,
    /// Whether the output is for a screen reader: threats are announced, and the board is printed
    /// only on request.
    pub is_quiet: bool,
    /// Whether both the input and the output are a terminal, so that a person is reading.
    pub is_at_terminal: bool,
}

impl<W: Write> Console<W> {
    /// Prints a storage error, if there is one.
    pub fn report(&mut self, error: Option<StoreError>) -> io::Result<()> {
        error.map_or(Ok(()), |error| self.print(text::notice::store_error(self.lang, &error)))
    }

    /// Rings the terminal's bell.
    pub(super) fn ring(&mut self) -> io::Result<()> {
        self.output.write_all(b"\x07").and_then(|()| self.output.flush())
    }

    pub(super) fn print(&mut self, line: impl AsRef<str>) -> io::Result<()> {
        writeln!(self.output, "{}", line.as_ref())?;
        self.output.flush()
    }
}
