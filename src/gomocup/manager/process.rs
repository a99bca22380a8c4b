//! Runs an outside engine as a child process. Its pipes are served by threads, so it cannot block
//! this program, and it is killed when no longer needed.

use std::io::{self, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::log::{EngineLog, Source};
use super::stderr_tail::StderrTail;
use super::thoughts::Thoughts;
use crate::gomocup::lines::{LineReader, split_keyword};
use crate::sys::mutex::lock;

/// The protocol requires a manager to end its lines with CR LF, and some engines depend on that.
const LINE_END: &str = "\r\n";
/// The maximum bytes of `MESSAGE`, `DEBUG` and blank lines between two other lines.
const MAX_MESSAGE_BYTES: usize = 4 << 20;
/// The number of output lines that may wait to be read.
const MAX_UNREAD_LINES: usize = 64;
/// How long the engine may take to save its files after `END`, before it is killed.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);

/// The handles needed to end the child process, from any thread.
struct Running {
    /// The child process, or `None` once it has been ended.
    child: Mutex<Option<Child>>,
    input: Sender<String>,
    /// When `END` was sent.
    end_sent_at: OnceLock<Instant>,
}

impl Running {
    /// Sends `END` unless it was already sent, and returns the deadline for the child to exit.
    fn send_end(&self) -> Instant {
        let send = || {
            let _ = self.input.send(format!("END{LINE_END}"));
            Instant::now()
        };
        *self.end_sent_at.get_or_init(send) + EXIT_TIMEOUT
    }

    /// Sends `END`, waits until the child exits or the deadline passes, and kills whatever is left.
    fn end(&self) {
        let (deadline, mut slot) = (self.send_end(), lock(&self.child));
        let Some(mut child) = slot.take() else { return };
        while matches!(child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        kill(child);
    }
}

/// Every outside engine that may still be running.
static RUNNING_ENGINES: Mutex<Vec<Weak<Running>>> = Mutex::new(Vec::new());

/// Ends every outside engine, whichever thread owns it. Call this before the program exits.
pub fn end_engines() {
    let mut all = lock(&RUNNING_ENGINES);
    let running: Vec<_> = all.drain(..).filter_map(|running| running.upgrade()).collect();
    for engine in &running {
        engine.send_end();
    }
    running.iter().for_each(|engine| engine.end());
}

/// The result of waiting for the engine's output.
pub enum Output {
    /// A line other than a blank one, a `MESSAGE` or a `DEBUG`.
    Line(String),
    /// The engine printed an overlong line or too many messages.
    Flood,
    /// No line arrived within the timeout.
    Nothing,
    /// The engine closed its output.
    Closed,
}

/// An outside engine's process. Dropping it ends the process.
pub struct Process {
    running: Arc<Running>,
    output: Receiver<Output>,
    errors: Arc<StderrTail>,
    thoughts: Arc<Mutex<Thoughts>>,
}

impl Process {
    pub fn start(mut command: Command, log: &Option<EngineLog>) -> io::Result<Process> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        isolate(&mut command);
        crate::sys::proxy::restore_for(&mut command);
        let (input, unsent) = mpsc::channel();
        let (line_sender, output) = mpsc::sync_channel(MAX_UNREAD_LINES);
        let (report, started) = mpsc::channel();
        let running = Running { child: Mutex::default(), input, end_sent_at: OnceLock::new() };
        let (errors, thoughts) = Default::default();
        let process = Process { running: running.into(), output, errors, thoughts };

        // Linux kills the child when the thread that spawned it exits, so spawn it from the writer
        // thread, which lives as long as the `Process`.
        let (slot, errors) = (Arc::clone(&process.running), Arc::clone(&process.errors));
        let thoughts = Arc::clone(&process.thoughts);
        let [sent, printed, complained] =
            [Source::Manager, Source::Output, Source::Errors].map(|source| logger(log, source));
        let read = move |stdout| read_all(stdout, &line_sender, &thoughts, printed);
        let read_errors = move |stderr| errors.follow(stderr, complained);
        thread::Builder::new().spawn(move || match launch(command, slot, read, read_errors) {
            Ok(stdin) => {
                let _ = report.send(Ok(()));
                write_all(stdin, unsent, sent);
            }
            Err(error) => drop(report.send(Err(error))),
        })?;
        started.recv().map_err(io::Error::other)??;
        Ok(process)
    }

    /// Queues lines for the engine. If the engine has exited, that shows when its reply is awaited.
    pub fn send(&self, lines: &[String]) {
        let text = lines.iter().map(|line| format!("{line}{LINE_END}")).collect();
        let _ = self.running.input.send(text);
    }

    /// Returns the last few lines of the engine's standard error.
    pub fn stderr_tail(&self) -> String {
        self.errors.last_lines()
    }

    /// Returns what the engine has said about its search since the last call.
    pub fn take_thoughts(&self) -> Thoughts {
        std::mem::take(&mut lock(&self.thoughts))
    }

    /// Waits up to `timeout` for the engine's next line.
    pub fn receive(&self, timeout: Duration) -> Output {
        match self.output.recv_timeout(timeout) {
            Ok(output) => output,
            Err(RecvTimeoutError::Timeout) => Output::Nothing,
            Err(RecvTimeoutError::Disconnected) => Output::Closed,
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.running.end();
    }
}

/// Returns a function that adds a line from `source` to the log, if there is a log.
fn logger(log: &Option<EngineLog>, source: Source) -> impl Fn(&str) + Send + use<> {
    let log = log.clone();
    move |line| log.iter().for_each(|log| log.add(source, line))
}

/// Spawns the child and the threads that read its output, and returns its standard input.
fn launch(
    mut command: Command,
    slot: Arc<Running>,
    read: impl FnOnce(ChildStdout) + Send + 'static,
    read_errors: impl FnOnce(ChildStderr) + Send + 'static,
) -> io::Result<ChildStdin> {
    // Hold the lock throughout, so that `end_engines` cannot miss a child that is just starting.
    let mut all = lock(&RUNNING_ENGINES);
    let mut child = command.spawn()?;
    let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
    *lock(&slot.child) = Some(child);
    all.retain(|running| running.strong_count() > 0);
    all.push(Arc::downgrade(&slot));
    let ((stdin, stdout), stderr) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
    thread::Builder::new().spawn(move || read(stdout))?;
    thread::Builder::new().spawn(move || read_errors(stderr))?;
    Ok(stdin)
}

/// Writes queued text to the child. Runs until the `Process` is dropped, even if the pipe breaks.
fn write_all(mut stdin: ChildStdin, unsent: Receiver<String>, log: impl Fn(&str)) {
    for text in unsent {
        text.lines().for_each(&log);
        let _ = stdin.write_all(text.as_bytes());
    }
}

/// Forwards the child's lines, except for blank lines and messages, until it closes or floods its
/// output. The messages go to `thoughts`.
fn read_all(
    stdout: ChildStdout,
    line_sender: &SyncSender<Output>,
    thoughts: &Mutex<Thoughts>,
    log: impl Fn(&str),
) {
    let mut message_bytes = 0;
    for line in LineReader::new(stdout) {
        line.iter().for_each(|line| log(line));
        match line {
            Ok(line) if !matches!(&*split_keyword(&line).0, "" | "MESSAGE" | "DEBUG") => {
                message_bytes = 0;
                if line_sender.send(Output::Line(line)).is_err() {
                    return;
                }
            }
            Ok(line) if message_bytes < MAX_MESSAGE_BYTES => {
                message_bytes += line.len() + 1;
                lock(thoughts).read(&line);
            }
            _ => return drop(line_sender.send(Output::Flood)),
        }
    }
}

/// Kills the child, on Unix with its whole process group, and reaps it.
fn kill(mut child: Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
    }
    let _ = child.kill();
    let _ = child.wait();
}

/// Gives the child its own process group, so that Ctrl-C does not reach it and its own children can
/// be killed with it. On Linux the child also dies with this program.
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
        // SAFETY: between fork and exec the closure makes one system call; it neither allocates nor
        // locks.
        unsafe { command.pre_exec(die_with_us) };
    }
}

#[cfg(not(unix))]
fn isolate(_: &mut Command) {}
