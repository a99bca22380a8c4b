//! The lines in and the lines out.

use std::io::{self, Write};

use super::Keyboard;
use crate::store::StoreError;
use crate::ui::text::{self, Lang};

pub struct Console<W> {
    pub keyboard: Keyboard,
    pub output: W,
    pub lang: Lang,
    /// For screen readers: it tells of threats, and prints the board only when asked.
    pub is_quiet: bool,
}

impl<W: Write> Console<W> {
    pub fn report(&mut self, trouble: Option<StoreError>) -> io::Result<()> {
        trouble.map_or(Ok(()), |trouble| self.print(text::notice::trouble(self.lang, &trouble)))
    }

    pub(super) fn print(&mut self, line: impl AsRef<str>) -> io::Result<()> {
        writeln!(self.output, "{}", line.as_ref())?;
        self.output.flush()
    }
}
