//! Another program on the end of two pipes. Nothing that it does can block us, and it does not outlive us.

use std::io::{self, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::lines::{LineReader, split_keyword};
use super::tail::Tail;

/// The protocol has a manager end its lines with CR LF, and some engines depend on it.
const LINE_END: &str = "\r\n";
/// How much commentary may come between two replies.
const MOST_CHATTER: usize = 4 << 20;
const UNREAD_LINES: usize = 64;
/// How long the program has to save its files after `END`, before it is killed.
const FAREWELL: Duration = Duration::from_secs(1);

/// What it takes to end the program, from any thread.
struct Running {
    /// `None` once it has been ended.
    child: Mutex<Option<Child>>,
    input: Sender<String>,
    told_to_end: OnceLock<Instant>,
}

impl Running {
    /// Returns when its time is up.
    fn tell_to_end(&self) -> Instant {
        let tell = || {
            let _ = self.input.send(format!("END{LINE_END}"));
            Instant::now()
        };
        *self.told_to_end.get_or_init(tell) + FAREWELL
    }

    fn end(&self) {
        let (deadline, mut slot) = (self.tell_to_end(), lock(&self.child));
        let Some(mut child) = slot.take() else { return };
        while matches!(child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        kill(child);
    }
}

static ALL: Mutex<Vec<Weak<Running>>> = Mutex::new(Vec::new());

/// Ends every outside engine, whichever thread holds it. For the way out of the program.
pub fn end_engines() {
    let mut all = lock(&ALL);
    let running: Vec<_> = all.drain(..).filter_map(|running| running.upgrade()).collect();
    for engine in &running {
        engine.tell_to_end();
    }
    running.iter().for_each(|engine| engine.end());
}

pub enum Heard {
    /// A line that is not blank and not commentary.
    Line(String),
    Flood,
    Nothing,
    Closed,
}

pub struct Process {
    running: Arc<Running>,
    output: Receiver<Heard>,
    errors: Arc<Tail>,
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Process> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        isolate(&mut command);
        let (input, unsent) = mpsc::channel();
        let (heard, output) = mpsc::sync_channel(UNREAD_LINES);
        let (report, started) = mpsc::channel();
        let running = Running { child: Mutex::default(), input, told_to_end: OnceLock::new() };
        let process = Process { running: running.into(), output, errors: Arc::default() };

        // Linux ends the child with the thread that started it, so that is one which lasts as long.
        let (slot, errors) = (Arc::clone(&process.running), Arc::clone(&process.errors));
        thread::Builder::new().spawn(move || match launch(command, slot, heard, errors) {
            Ok(stdin) => {
                let _ = report.send(Ok(()));
                write_all(stdin, unsent);
            }
            Err(error) => drop(report.send(Err(error))),
        })?;
        started.recv().map_err(io::Error::other)??;
        Ok(process)
    }

    /// A program that has gone is noticed when its reply is awaited.
    pub fn send(&self, lines: &[String]) {
        let text = lines.iter().map(|line| format!("{line}{LINE_END}")).collect();
        let _ = self.running.input.send(text);
    }

    /// The end of its standard error.
    pub fn last_words(&self) -> String {
        self.errors.last_words()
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
        self.running.end();
    }
}

fn launch(
    mut command: Command,
    slot: Arc<Running>,
    heard: SyncSender<Heard>,
    errors: Arc<Tail>,
) -> io::Result<ChildStdin> {
    // Held throughout, so that `end_engines` cannot miss a child that is just starting.
    let mut all = lock(&ALL);
    let mut child = command.spawn()?;
    let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
    *lock(&slot.child) = Some(child);
    all.retain(|running| running.strong_count() > 0);
    all.push(Arc::downgrade(&slot));
    let ((stdin, stdout), stderr) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
    thread::Builder::new().spawn(move || read_all(stdout, &heard))?;
    thread::Builder::new().spawn(move || errors.follow(stderr))?;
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

fn kill(mut child: Child) {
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
