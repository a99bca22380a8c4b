//! Output, error messages, progress bars and Ctrl-C handling for commands.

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

/// An error in the command line that clap cannot detect, such as flags that contradict each other.
/// It gives exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

/// Prints a line to standard output. Unlike `println!`, it does not panic on a closed pipe.
pub fn print(line: impl std::fmt::Display) -> anyhow::Result<()> {
    let mut stdout = io::stdout().lock();
    Ok(writeln!(stdout, "{line}").and_then(|()| stdout.flush())?)
}

/// Prints a line to standard error, after the program's name.
pub fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "inarow: {message}");
}

/// Starts a progress bar on standard error, or a spinner if `length` is `None`. It is shown only on
/// a terminal.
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

/// Returns a [`Stop`] that Ctrl-C or SIGTERM sets, so that a command can end cleanly.
pub fn interruption() -> io::Result<Stop> {
    let stop = Stop::default();
    for &signal in TERM_SIGNALS {
        flag::register(signal, stop.flag())?;
    }
    Ok(stop)
}

/// Writes a file, and warns about anything that its format could not hold. `force` allows replacing
/// an existing file.
pub fn save(path: &Path, output: &Output, force: bool, lang: Lang) -> anyhow::Result<()> {
    atomic_file::sweep_beside(path);
    output.write(force).map_err(|error| unwritten(path, &error, lang))?;
    text::record::omissions(lang, output).iter().for_each(|line| warn(&about(path, line)));
    Ok(())
}

/// Returns the error to report when a record cannot be written.
pub fn unwritten(path: &Path, error: &WriteError, lang: Lang) -> anyhow::Error {
    anyhow!(about(path, &text::record::write_error(lang, error)))
}

/// Prefixes a message with the name of the file that it is about.
pub fn about(file: &Path, message: &str) -> String {
    format!("{}: {message}", safe(&file.to_string_lossy()))
}

/// Returns the error to report when a record cannot be read.
pub fn unreadable(file: &Path, error: &ReadError, lang: Lang) -> anyhow::Error {
    anyhow!(about(file, &text::record::error(lang, error)))
}

/// Returns the error to report when the operating system fails on a file.
pub fn failed(file: &Path, error: &io::Error, lang: Lang) -> anyhow::Error {
    anyhow!(about(file, &text::record::system_error(lang, &error.into())))
}
