//! What commands print, and how they are interrupted.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::anyhow;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::{consts::TERM_SIGNALS, flag};

use crate::ai::Stop;
use crate::draft;
use crate::record::{self, ReadError, Record};
use crate::text::{self, Lang, safe, say};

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

/// Writes a record, and warns of what its format cannot hold.
pub fn save(path: &Path, record: &Record, force: bool, lang: Lang) -> anyhow::Result<()> {
    draft::sweep_beside(path);
    let losses = record::write_file(path, record, force).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => exists(path, lang),
        _ => failed(path, &error, lang),
    })?;
    losses.into_iter().for_each(|loss| warn(&about(path, &text::record::loss(lang, loss))));
    Ok(())
}

pub fn exists(path: &Path, lang: Lang) -> anyhow::Error {
    anyhow!(about(path, &say!(lang, "command.exists")))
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
