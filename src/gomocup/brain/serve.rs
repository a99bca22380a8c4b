//! The engine's main loop. Input is read on a separate thread, so that a command can stop a search.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::command::{self, Command};
use super::state::{Brain, CommandContext};
use crate::ai::{Level, Stop};
use crate::gomocup::lines::LineReader;

/// How long a search may continue after `END`. A script may send `END` right after its request, and
/// still wants a reasonable move.
const GRACE_AFTER_END: Duration = Duration::from_millis(150);
/// How long each pending request may take after the end of input. A script that closes its pipe
/// still wants its replies, but the manager may also have died.
const GRACE_AFTER_INPUT: Duration = Duration::from_millis(1500);
/// The interval at which a pending request is checked for completion after the end of input.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// The maximum number of commands that may be queued during a search.
const MAX_QUEUED_COMMANDS: usize = 4096;

/// Runs this program as a Gomocup engine, answering commands until `END` or the end of input.
pub fn serve(
    input: impl Read + Send + 'static,
    mut output: impl Write,
    level: Level,
    seed: u64,
) -> io::Result<()> {
    let (sender, commands) = mpsc::sync_channel(MAX_QUEUED_COMMANDS);
    thread::Builder::new().spawn(move || read_commands(input, sender))?;
    let mut brain = Brain::new(level, seed);
    let mut replied = Instant::now();
    for (command, received, stop) in commands {
        if command == Command::End {
            break;
        }
        let mut print =
            |line: String| output.write_all((line + "\n").as_bytes()).and_then(|()| output.flush());
        // If a message cannot be written, the manager has gone, so stop the search.
        let print_message = &mut |line| print(line).unwrap_or_else(|_| stop.request());
        // The clock does not run while a command waits for the previous reply.
        let context = &mut CommandContext {
            started_at: received.max(replied),
            stop: &stop,
            print: print_message,
        };
        if let Some(reply) = brain.reply(command, context) {
            print(reply)?;
            replied = Instant::now();
        }
        stop.request();
    }
    Ok(())
}

/// Reads commands, and queues each with its arrival time and a stop flag. `STOP`, `END` or the end
/// of input raises the flag to end a search. [`serve`] raises it to mark the command as done.
fn read_commands(input: impl Read, commands: SyncSender<(Command, Instant, Stop)>) {
    let mut lines = LineReader::new(input);
    let mut pending = VecDeque::<Stop>::new();
    while let Some(command) = command::next(&mut lines) {
        while pending.pop_front_if(|stop| stop.is_requested()).is_some() {}
        if command == Command::Stop {
            pending.drain(..).for_each(|stop| stop.request());
            continue;
        }
        let (is_last, stop) = (command == Command::End, Stop::default());
        pending.push_back(stop.clone());
        if commands.send((command, Instant::now(), stop)).is_err() || is_last {
            thread::sleep(GRACE_AFTER_END);
            return pending.iter().for_each(Stop::request);
        }
    }
    drop(commands);
    for stop in pending {
        let deadline = Instant::now() + GRACE_AFTER_INPUT;
        while !stop.is_requested() && Instant::now() < deadline {
            thread::sleep(POLL_INTERVAL);
        }
        stop.request();
    }
}
