//! Our engine's loop. Input is read on a thread of its own, so that a search can be ended.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::brain::{Brain, Call};
use super::instruction::{self, Instruction};
use super::lines::LineReader;
use crate::ai::{Level, Stop};

/// A script may send `END` right behind its request, and still wants a considered move.
const LAST_THOUGHTS: Duration = Duration::from_millis(150);
/// A script may close its end right behind its requests, but so does a manager that has died.
const UNATTENDED: Duration = Duration::from_millis(1500);
/// How often the wait for such a request looks whether it has been answered.
const GLANCE: Duration = Duration::from_millis(10);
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
    thread::Builder::new().spawn(move || listen(input, sender))?;
    let mut brain = Brain::new(level, seed);
    let mut replied = Instant::now();
    for (instruction, heard, stop) in commands {
        if instruction == Instruction::End {
            break;
        }
        let mut say =
            |line: String| output.write_all((line + "\n").as_bytes()).and_then(|()| output.flush());
        // Nobody is left to search for once a message cannot be written.
        let aside = &mut |line| say(line).unwrap_or_else(|_| stop.request());
        // A request that was sent ahead of its turn is not charged for the wait.
        let call = &mut Call { asked: heard.max(replied), stop: &stop, say: aside };
        if let Some(reply) = brain.reply(instruction, call) {
            say(reply)?;
            replied = Instant::now();
        }
        stop.request();
    }
    Ok(())
}

/// Each instruction carries a flag. `STOP`, `END` or the end of input raises it to end a search, and
/// so does [`serve`] once it is done with the instruction.
fn listen(input: impl Read, commands: SyncSender<(Instruction, Instant, Stop)>) {
    let mut lines = LineReader::new(input);
    let mut pending = VecDeque::<Stop>::new();
    while let Some(instruction) = instruction::next(&mut lines) {
        while pending.pop_front_if(|stop| stop.is_requested()).is_some() {}
        if instruction == Instruction::Stop {
            pending.drain(..).for_each(|stop| stop.request());
            continue;
        }
        let (is_last, stop) = (instruction == Instruction::End, Stop::default());
        pending.push_back(stop.clone());
        if commands.send((instruction, Instant::now(), stop)).is_err() || is_last {
            thread::sleep(LAST_THOUGHTS);
            return pending.iter().for_each(Stop::request);
        }
    }
    drop(commands);
    for stop in pending {
        let deadline = Instant::now() + UNATTENDED;
        while !stop.is_requested() && Instant::now() < deadline {
            thread::sleep(GLANCE);
        }
        stop.request();
    }
}
