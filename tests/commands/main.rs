//! End-to-end tests of the commands: they run the built programs and check output and exit status.

mod basics;
mod caro_and_omok;
mod causes;
mod coach;
#[cfg(unix)]
mod engine_protocol;
#[cfg(unix)]
mod engines;
mod gravity;
mod ladder;
mod matches;
mod message;
#[cfg(target_os = "linux")]
mod namespaces;
mod network;
mod openings;
mod program;
mod proofs;
mod records;
mod reference;
mod relay;
#[cfg(target_os = "linux")]
mod router;
mod saving;
mod searches;
mod study;
#[cfg(unix)]
mod tournament_engines;
mod tournaments;
#[cfg(feature = "train")]
mod train;
mod worksheets;

use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const INAROW: &str = env!("CARGO_BIN_EXE_inarow");
const PBRAIN: &str = env!("CARGO_BIN_EXE_pbrain-inarow");

/// An empty temporary folder in which to run the program, with its own `INAROW_HOME`.
struct Sandbox(TempDir);

impl Sandbox {
    fn new() -> Sandbox {
        Sandbox(TempDir::new().unwrap())
    }

    /// Builds a command that runs `inarow` in this folder. The arguments are split as a shell
    /// would.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(INAROW);
        command.args(shell_words::split(arguments).unwrap()).current_dir(&self.0);
        command.env("INAROW_HOME", self.0.path().join("home")).env("LC_ALL", "C");
        command.env_remove("LANGUAGE");
        command
    }

    fn run(&self, arguments: &str) -> RunResult {
        self.command(arguments).output().unwrap().into()
    }

    /// Runs `inarow` with `input` as its standard input.
    fn run_with(&self, arguments: &str, input: &str) -> RunResult {
        self.write("input", input);
        let input = std::fs::File::open(self.0.path().join("input")).unwrap();
        self.command(arguments).stdin(input).output().unwrap().into()
    }

    /// Runs `inarow` with `--json`, checks that it succeeds, and returns its output.
    fn json(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --json")).json()
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }
}

/// The exit status and the output of one run of the program.
#[derive(Debug)]
struct RunResult {
    status: Option<i32>,
    out: String,
    err: String,
}

impl From<Output> for RunResult {
    fn from(output: Output) -> RunResult {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        RunResult {
            status: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl RunResult {
    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!(self.status, Some(0), "{self:?}");
        serde_json::from_str(&self.out).unwrap()
    }

    /// Checks the exit status, that standard output is empty, and that the error contains `cause`.
    #[track_caller]
    fn assert_fails(&self, status: i32, cause: &str) {
        assert!(self.status == Some(status) && self.out.is_empty(), "{self:?}");
        assert!(self.err.contains(cause), "{self:?}");
    }
}

/// Returns the strings of a JSON list, joined by spaces.
fn joined(list: &Value) -> String {
    let items = list.as_array().unwrap().iter().map(|item| item.as_str().unwrap());
    items.collect::<Vec<_>>().join(" ")
}

fn quoted(text: &str) -> String {
    shell_words::quote(text).into_owned()
}

/// Waits until `condition` holds. Panics after 30 seconds, naming `what` it waited for.
fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    use std::time::{Duration, Instant};
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(30), "never: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
