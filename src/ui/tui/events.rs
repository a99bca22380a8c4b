//! The one channel that the loop sleeps on: keys, signals and the reports of jobs.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, MouseEventKind};

use super::burst;
use crate::sys::waker::Waker;

/// The most events between two frames, so that a flood of them cannot keep the screen stale.
const BATCH: usize = 256;

pub enum Event {
    Input(event::Event),
    /// The characters of one key, or of several that came at once.
    Keys(String),
    Report,
    #[cfg(unix)]
    Signal(i32),
    /// The terminal has gone away.
    Closed,
}

pub struct Events {
    sender: Sender<Event>,
    receiver: Receiver<Event>,
}

impl Events {
    pub fn new() -> Events {
        let (sender, receiver) = channel();
        Events { sender, receiver }
    }

    pub fn waker(&self) -> Waker {
        let sender = self.sender.clone();
        Arc::new(move || drop(sender.send(Event::Report)))
    }

    /// Blocks for an event, without a limit if there is no `patience`.
    pub(super) fn next(&self, patience: Option<Duration>) -> Option<Event> {
        self.receiver.recv_timeout(patience.unwrap_or(Duration::MAX)).ok()
    }

    pub(super) fn waiting(&self) -> impl Iterator<Item = Event> {
        self.receiver.try_iter().take(BATCH)
    }

    /// Reads input on a thread of its own: crossterm's `read` may never return once the terminal
    /// has gone.
    pub(super) fn read_terminal(&self) {
        let sender = self.sender.clone();
        thread::spawn(move || {
            let is_motion = |input: &event::Event| {
                matches!(input, event::Event::Mouse(mouse)
                    if matches!(mouse.kind, MouseEventKind::Moved | MouseEventKind::Drag(_)))
            };
            while let Ok((text, input)) = burst::read() {
                let keys = (!text.is_empty()).then_some(Event::Keys(text));
                let input = input.filter(|input| !is_motion(input)).map(Event::Input);
                if keys.into_iter().chain(input).any(|event| sender.send(event).is_err()) {
                    return;
                }
            }
            drop(sender.send(Event::Closed));
        });
        #[cfg(unix)]
        self.watch_for_hangup();
    }

    /// Where SIGHUP is ignored or goes to another process, only the terminal itself tells.
    #[cfg(unix)]
    fn watch_for_hangup(&self) {
        use rustix::event::{PollFd, PollFlags, poll};
        let sender = self.sender.clone();
        thread::spawn(move || {
            // Standard input may be a pipe that held a record.
            let terminal = io::stdout();
            let mut watched = [PollFd::new(&terminal, PollFlags::HUP)];
            while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
            // Some systems cannot poll a terminal, and say so at once with another flag.
            if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
                drop(sender.send(Event::Closed));
            }
        });
    }

    #[cfg(unix)]
    pub(super) fn catch_signals(&self) -> io::Result<()> {
        use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
        let caught = [SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ];
        let mut signals = signal_hook::iterator::Signals::new(caught)?;
        let sender = self.sender.clone();
        thread::spawn(move || {
            // A limit on file size is a full disk by another name: the write fails, and play goes on.
            for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
                drop(sender.send(Event::Signal(signal)));
            }
        });
        Ok(())
    }

    #[cfg(not(unix))]
    pub(super) fn catch_signals(&self) -> io::Result<()> {
        Ok(())
    }
}
