//! Our engine's loop. Input is read on a thread of its own, so that a search can be ended.

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::brain::Brain;
use super::command::{self, Command};
use super::lines::Lines;
use crate::ai::{Level, Stop};

/// A script may send `END` right behind its request, and still wants a considered move.
const LAST_THOUGHTS: Duration = Duration::from_millis(150);
/// Commands that may wait for a search to end.
const BACKLOG: usize = 4096;

/// Answers commands until `END` or the end of input.
pub fn serve(
    input: impl Read + Send + 'static,
    mut output: impl Write,
    level: Level,
    seed: u64,
) -> io::Result<()> {
    let (sender, commands) = mpsc::sync_channel(BACKLOG);
    thread::Builder::new().spawn(move || listen(input, &sender))?;
    let mut brain = Brain::new(level, seed);
    let mut replied = Instant::now();
    for (command, heard, stop) in commands {
        if command == Command::End {
            break;
        }
        // A request that was sent ahead of its turn is not charged for the wait.
        if let Some(reply) = brain.reply(command, heard.max(replied), &stop) {
            output.write_all((reply + "\n").as_bytes())?;
            output.flush()?;
            replied = Instant::now();
        }
    }
    Ok(())
}

/// Each command carries the flag that the next `YXSTOP` or `END` raises.
fn listen(input: impl Read, commands: &SyncSender<(Command, Instant, Stop)>) {
    let mut lines = Lines::new(input);
    let mut stop = Stop::default();
    while let Some(command) = command::next(&mut lines) {
        let is_last = command == Command::End;
        if command == Command::Stop {
            std::mem::take(&mut stop).request();
        } else if commands.send((command, Instant::now(), stop.clone())).is_err() || is_last {
            thread::sleep(LAST_THOUGHTS);
            return stop.request();
        }
    }
}
