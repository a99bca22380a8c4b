//! Another program on the end of two pipes. Nothing that it does can block us, and it does not outlive us.

use std::io::{self, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::lines::{LineReader, split_keyword};

/// How much commentary may come between two replies.
const MOST_CHATTER: usize = 4 << 20;
const UNREAD_LINES: usize = 64;
/// How long the program has to obey `END` before it is killed.
const FAREWELL: Duration = Duration::from_millis(100);

/// `None` once it has been ended.
type Running = Mutex<Option<Child>>;

static ALL: Mutex<Vec<Weak<Running>>> = Mutex::new(Vec::new());

/// Kills every outside engine, whichever thread holds it. For the way out of the program.
pub fn end_engines() {
    lock(&ALL).drain(..).filter_map(|running| running.upgrade()).for_each(|it| kill(&it));
}

pub enum Heard {
    /// A line that is not blank and not commentary.
    Line(String),
    Flood,
    Nothing,
    Closed,
}

pub struct Process {
    child: Arc<Running>,
    input: Sender<String>,
    output: Receiver<Heard>,
}

impl Process {
    pub fn start(program: &str, arguments: &[String]) -> io::Result<Process> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        isolate(&mut command);
        let child = Arc::new(Running::default());
        let (input, unsent) = mpsc::channel();
        let (heard, output) = mpsc::sync_channel(UNREAD_LINES);
        let (report, started) = mpsc::channel();

        // Linux ends the child with the thread that started it, so that is one which lasts as long.
        let slot = Arc::clone(&child);
        thread::Builder::new().spawn(move || match launch(command, &slot, heard) {
            Ok(stdin) => {
                let _ = report.send(Ok(()));
                write_all(stdin, unsent);
            }
            Err(error) => drop(report.send(Err(error))),
        })?;
        let process = Process { child, input, output };
        started.recv().map_err(io::Error::other)??;
        Ok(process)
    }

    /// A program that has gone is noticed when its reply is awaited.
    pub fn send(&self, lines: &[String]) {
        let _ = self.input.send(lines.iter().map(|line| format!("{line}\n")).collect());
    }

    pub fn listen(&self, patience: Duration) -> Heard {
        match self.output.recv_timeout(patience) {
            Ok(heard) => heard,
            Err(RecvTimeoutError::Timeout) => Heard::Nothing,
            Err(RecvTimeoutError::Disconnected) => Heard::Closed,
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send(&["END".to_owned()]);
        let deadline = Instant::now() + FAREWELL;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && matches!(self.listen(left), Heard::Line(_))
        {}
        kill(&self.child);
    }
}

fn launch(
    mut command: Command,
    slot: &Arc<Running>,
    heard: SyncSender<Heard>,
) -> io::Result<ChildStdin> {
    // Held throughout, so that `end_engines` cannot miss a child that is just starting.
    let mut all = lock(&ALL);
    let mut child = command.spawn()?;
    let pipes = child.stdin.take().zip(child.stdout.take());
    *lock(slot) = Some(child);
    all.retain(|running| running.strong_count() > 0);
    all.push(Arc::downgrade(slot));
    let (stdin, stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
    thread::Builder::new().spawn(move || read_all(stdout, &heard))?;
    Ok(stdin)
}

/// Lasts until the `Process` is dropped, even if the pipe breaks.
fn write_all(mut stdin: ChildStdin, unsent: Receiver<String>) {
    for text in unsent {
        let _ = stdin.write_all(text.as_bytes());
    }
}

fn read_all(stdout: ChildStdout, heard: &SyncSender<Heard>) {
    let mut chatter = 0;
    for line in LineReader::new(stdout) {
        match line {
            Ok(line) if !matches!(&*split_keyword(&line).0, "" | "MESSAGE" | "DEBUG") => {
                chatter = 0;
                if heard.send(Heard::Line(line)).is_err() {
                    return;
                }
            }
            Ok(line) if chatter < MOST_CHATTER => chatter += line.len() + 1,
            _ => return drop(heard.send(Heard::Flood)),
        }
    }
}

fn kill(running: &Running) {
    let Some(mut child) = lock(running).take() else { return };
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
    }
    let _ = child.kill();
    let _ = child.wait();
}

/// A process group of its own keeps Ctrl-C from it, and lets us end whatever it starts.
#[cfg(unix)]
fn isolate(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    command.process_group(0);
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Signal, set_parent_process_death_signal};
        let die_with_us = || {
            let _ = set_parent_process_death_signal(Some(Signal::KILL));
            Ok(())
        };
        // SAFETY: between fork and exec the closure makes one system call; it neither allocates nor locks.
        unsafe { command.pre_exec(die_with_us) };
    }
}

#[cfg(not(unix))]
fn isolate(_: &mut Command) {}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
