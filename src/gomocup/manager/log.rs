//! The log of the dialogue with outside engines: one file, to which every thread adds whole lines.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use jiff::Timestamp;

use crate::record::printable;
use crate::sys::mutex::lock;

/// The maximum number of lines of standard error that are logged between two commands. Nothing else
/// limits that stream, so without this an engine could fill the disk.
const MAX_ERROR_LINES: usize = 10_000;

/// Where a line of the log comes from.
#[derive(Clone, Copy)]
pub enum Source {
    /// The manager sent the line to the engine.
    Manager,
    /// The engine printed the line on its standard output.
    Output,
    /// The engine printed the line on its standard error.
    Errors,
    /// The line is the manager's remark about the engine.
    Remark,
}

/// A log file that all the engines of a match share.
#[derive(Clone)]
pub struct DialogueLog(Arc<Mutex<io::Result<File>>>);

impl DialogueLog {
    /// Opens or creates the file. New lines go after any that it already has.
    pub fn open(path: &Path) -> io::Result<DialogueLog> {
        let file = File::options().create(true).append(true).open(path)?;
        Ok(DialogueLog(Arc::new(Mutex::new(Ok(file)))))
    }

    /// Returns the log for one engine, whose lines carry `name`.
    pub fn of_engine(&self, name: &str) -> EngineLog {
        let (game, error_lines) = Default::default();
        EngineLog { file: self.clone(), name: printable(name), game, error_lines }
    }

    /// Returns the error that ended the logging, if there was one.
    pub fn failure(&self) -> Option<io::Error> {
        lock(&self.0).as_ref().err().map(|error| io::Error::new(error.kind(), error.to_string()))
    }

    /// Writes a line after the time. The clock is read under the lock, so the times are in order.
    fn write(&self, line: &str) {
        let mut state = lock(&self.0);
        if let Ok(file) = &mut *state
            && let Err(error) = file.write_all(format!("{:.3} {line}\n", Timestamp::now()).as_ref())
        {
            *state = Err(error);
        }
    }
}

/// One engine's access to the log. Its clones serve the threads that read and write the pipes.
#[derive(Clone)]
pub struct EngineLog {
    file: DialogueLog,
    name: String,
    /// The number of the game that the engine is playing, or 0 before its first game.
    game: Arc<AtomicUsize>,
    /// The lines of standard error since the last command.
    error_lines: Arc<AtomicUsize>,
}

impl EngineLog {
    pub fn set_game(&self, number: usize) {
        self.game.store(number, Ordering::Relaxed);
    }

    /// Adds `text` as one printable line, unless it is empty.
    pub(super) fn add(&self, source: Source, text: &str) {
        let sign = match source {
            _ if text.is_empty() => return,
            Source::Manager => {
                self.error_lines.store(0, Ordering::Relaxed);
                "<-"
            }
            Source::Output => "->",
            Source::Errors => match self.error_lines.fetch_add(1, Ordering::Relaxed) {
                ..MAX_ERROR_LINES => "!>",
                MAX_ERROR_LINES => return self.add(Source::Remark, "standard error is cut short"),
                _ => return,
            },
            Source::Remark => "--",
        };
        let game = self.game.load(Ordering::Relaxed);
        self.file.write(&format!("#{game} {} {sign} {}", self.name, printable(text)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the lines that `write` logs, without their times.
    fn logged(write: impl FnOnce(&DialogueLog)) -> Vec<String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        write(&DialogueLog::open(file.path()).unwrap());
        let without_time = |line: &str| {
            let (time, rest) = line.split_once(' ').unwrap();
            assert!(time.parse::<Timestamp>().is_ok(), "{line}");
            rest.to_owned()
        };
        std::fs::read_to_string(file.path()).unwrap().lines().map(without_time).collect()
    }

    #[test]
    fn an_engine_cannot_forge_a_line_or_control_a_terminal() {
        let lines = logged(|log| {
            let engine = log.of_engine("ada");
            engine.set_game(7);
            engine.add(Source::Manager, "BEGIN");
            engine.add(Source::Output, "");
            engine.add(Source::Output, "MESSAGE \x1b[2J\n#1 bo > 1,1");
        });
        assert_eq!(lines, ["#7 ada <- BEGIN", "#7 ada -> MESSAGE ?[2J #1 bo > 1,1"]);
    }

    #[test]
    fn endless_standard_error_is_cut_short_until_the_next_command() {
        let lines = logged(|log| {
            let engine = log.of_engine("ada");
            (0..2 * MAX_ERROR_LINES).for_each(|_| engine.add(Source::Errors, "y"));
            engine.add(Source::Manager, "END");
            engine.add(Source::Errors, "bye");
        });
        let expected = ["#0 ada -- standard error is cut short", "#0 ada <- END", "#0 ada !> bye"];
        assert_eq!(lines[MAX_ERROR_LINES..], expected);
    }
}
