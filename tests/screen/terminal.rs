//! Runs a program in a pseudo-terminal, and emulates the screen that a user would see.

use std::num::NonZeroU16;
use std::os::fd::BorrowedFd;
use std::path::Path;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};

pub const INAROW: &str = env!("CARGO_BIN_EXE_inarow");
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
const TIMEOUT: Duration = Duration::from_secs(60);

/// Builds a command that runs `program` in `home`, which is also where `inarow` stores its files.
pub fn command(home: &Path, program: &str, arguments: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(shell_words::split(arguments).unwrap());
    command.cwd(home);
    command.env("INAROW_HOME", home);
    command.env("TERM", "xterm-256color");
    command.env("LC_ALL", "C.UTF-8");
    for name in ["LANGUAGE", "NO_COLOR", "COLORTERM", "TMUX", "STY", "ZELLIJ"] {
        command.env_remove(name);
    }
    command
}

/// A program in a pseudo-terminal. Dropping it kills the program.
pub struct Terminal {
    /// The terminal's end of the pseudo-terminal, or `None` once it has been closed.
    master: Option<Box<dyn MasterPty + Send>>,
    child: Box<dyn Child + Send + Sync>,
    parser: vt100::Parser,
    /// Every byte that the program has printed.
    pub printed: Vec<u8>,
}

impl Terminal {
    /// Starts `inarow` with these arguments in a terminal of 80x24.
    pub fn open(home: &Path, arguments: &str) -> Terminal {
        Terminal::run(command(home, INAROW, arguments))
    }

    pub fn run(command: CommandBuilder) -> Terminal {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let child = pty.slave.spawn_command(command).unwrap();
        Terminal {
            master: Some(pty.master),
            child,
            parser: vt100::Parser::default(),
            printed: Vec::new(),
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn shows(&self, words: &str) -> bool {
        self.screen().contents().contains(words)
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn send(&mut self, keys: &str) -> &mut Terminal {
        let mut rest = keys.as_bytes();
        while !rest.is_empty() {
            rest = &rest[rustix::io::write(self.fd(), rest).unwrap()..];
        }
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Terminal {
        kill_process(Pid::from_raw(self.pid() as i32).unwrap(), signal).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Terminal {
        self.parser.set_size(NonZeroU16::new(rows).unwrap(), NonZeroU16::new(cols).unwrap());
        self.master.as_ref().unwrap().resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn close(&mut self) -> &mut Terminal {
        self.master = None;
        self
    }

    /// Reads what the program prints within 10 ms. Returns whether it printed anything.
    pub fn read(&mut self) -> bool {
        let (mut bytes, wait) = ([0; 1 << 14], Timespec { tv_sec: 0, tv_nsec: 10_000_000 });
        if self.master.is_some() {
            if poll(&mut [PollFd::new(&self.fd(), PollFlags::IN)], Some(&wait)) == Ok(0) {
                return false;
            }
            if let Ok(count @ 1..) = rustix::io::read(self.fd(), &mut bytes) {
                self.parser.process(&bytes[..count]);
                self.printed.extend(&bytes[..count]);
                return true;
            }
        }
        std::thread::sleep(Duration::from_millis(10));
        false
    }

    /// Reads output until `condition` holds. Panics with the screen's contents after [`TIMEOUT`].
    #[track_caller]
    pub fn until(&mut self, mut condition: impl FnMut(&mut Terminal) -> bool) -> &mut Terminal {
        let started = Instant::now();
        while !condition(self) {
            assert!(started.elapsed() < TIMEOUT, "waited in vain at\n{}", self.screen().contents());
            self.read();
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> &mut Terminal {
        self.until(|terminal| terminal.shows(words))
    }

    #[track_caller]
    pub fn wait_for_output(&mut self) -> &mut Terminal {
        let before = self.printed.len();
        self.until(|terminal| terminal.printed.len() > before)
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        self.until(|terminal| terminal.child.try_wait().unwrap().is_some());
        while self.read() {}
        self.child.wait().unwrap()
    }

    /// Returns whether the terminal's modes are back to those that a shell expects.
    pub fn is_restored(&self) -> bool {
        let (screen, modes) = (self.screen(), tcgetattr(self.fd()).unwrap().local_modes);
        modes.contains(LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG)
            && !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }

    /// Returns the terminal's descriptor. It is borrowed because a duplicate would keep the
    /// terminal from closing.
    fn fd(&self) -> BorrowedFd<'_> {
        let fd = self.master.as_ref().unwrap().as_raw_fd().unwrap();
        // SAFETY: `master` keeps the descriptor open for as long as `self` is borrowed.
        unsafe { BorrowedFd::borrow_raw(fd) }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::KILL).close();
            let _ = self.child.wait();
        }
    }
}
