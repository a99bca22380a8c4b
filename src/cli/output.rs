//! What commands print, and how they are interrupted.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::anyhow;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::{consts::TERM_SIGNALS, flag};

use crate::ai::Stop;
use crate::record::{Output, ReadError, WriteError};
use crate::sys::atomic_file;
use crate::ui::text::{self, Lang, safe};

/// A mistake on the command line that only shows once the flags are taken together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

/// A line on standard output. Unlike `println!`, it does not panic when the reader has gone.
pub fn print(line: impl std::fmt::Display) -> anyhow::Result<()> {
    let mut stdout = io::stdout().lock();
    Ok(writeln!(stdout, "{line}").and_then(|()| stdout.flush())?)
}

/// A line on standard error.
pub fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "inarow: {message}");
}

/// A bar on standard error, or a spinner if the length is unknown. It shows only on a terminal.
pub fn progress(length: Option<usize>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length as u64), "[{bar:24}] {pos}/{len} {elapsed} {msg}"),
        None => (ProgressBar::new_spinner(), "{elapsed} {msg}"),
    };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| bar.style());
    let bar = bar.with_style(style.progress_chars("=> "));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}

/// A flag that Ctrl-C or SIGTERM raises, so that a command can end in good order.
pub fn interruption() -> io::Result<Stop> {
    let stop = Stop::default();
    for &signal in TERM_SIGNALS {
        flag::register(signal, stop.flag())?;
    }
    Ok(stop)
}

/// Writes a file, and warns of what it lacks.
pub fn save(path: &Path, output: &Output, force: bool, lang: Lang) -> anyhow::Result<()> {
    atomic_file::sweep_beside(path);
    output.write(force).map_err(|why| unwritten(path, &why, lang))?;
    text::record::omissions(lang, output).iter().for_each(|line| warn(&about(path, line)));
    Ok(())
}

pub fn unwritten(path: &Path, why: &WriteError, lang: Lang) -> anyhow::Error {
    anyhow!(about(path, &text::record::write_error(lang, why)))
}

/// A message about a file.
pub fn about(file: &Path, message: &str) -> String {
    format!("{}: {message}", safe(&file.to_string_lossy()))
}

pub fn unreadable(file: &Path, error: &ReadError, lang: Lang) -> anyhow::Error {
    anyhow!(about(file, &text::record::error(lang, error)))
}

/// What the system said of a file.
pub fn failed(file: &Path, error: &io::Error, lang: Lang) -> anyhow::Error {
    anyhow!(about(file, &text::record::system_error(lang, &error.into())))
}
