//! The channel that the main loop waits on, for keys, signals and reports from background jobs.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, MouseEventKind};

use super::burst;
use super::graphics::Reply;
use super::source::{Incoming, Source};
use crate::sys::waker::Waker;

/// The maximum number of events handled between two frames, so that a flood of events cannot stop
/// the screen from updating.
const MAX_BATCH: usize = 256;

pub enum Event {
    /// A terminal event other than text: a special key, a click, a paste or a resize.
    Input(event::Event),
    /// The text of one key, or of several keys that arrived in a burst.
    Keys(String),
    /// The terminal's reply to a question about images.
    Reply(Reply),
    /// A background job or a network connection has something to be polled.
    Report,
    #[cfg(unix)]
    Signal(i32),
    /// The terminal has been closed or disconnected.
    Closed,
}

impl Event {
    /// Whether the event is a key, a paste or a click, and so shows that the user is looking.
    pub(super) fn is_from_user(&self) -> bool {
        match self {
            Event::Keys(_) => true,
            Event::Input(event) => {
                event.is_key() || event.is_paste() || super::input::is_click(event)
            }
            _ => false,
        }
    }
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

    /// Returns a function with which another thread wakes the main loop.
    pub fn waker(&self) -> Waker {
        let sender = self.sender.clone();
        Arc::new(move || drop(sender.send(Event::Report)))
    }

    /// Waits for an event. Returns `None` if `timeout` passes first.
    pub(super) fn next(&self, timeout: Option<Duration>) -> Option<Event> {
        self.receiver.recv_timeout(timeout.unwrap_or(Duration::MAX)).ok()
    }

    /// Returns a batch of the events that have already arrived, without blocking.
    pub(super) fn pending(&self) -> impl Iterator<Item = Event> {
        self.receiver.try_iter().take(MAX_BATCH)
    }

    /// Starts a thread that reads the terminal until it closes.
    pub(super) fn read_terminal(&self) -> io::Result<()> {
        let (sender, mut source) = (self.sender.clone(), Source::open()?);
        thread::spawn(move || {
            while let Ok((text, other)) = burst::read(&mut source) {
                let keys = (!text.is_empty()).then_some(Event::Keys(text));
                let other = other.and_then(|incoming| match incoming {
                    Incoming::Event(event::Event::Mouse(mouse))
                        if matches!(
                            mouse.kind,
                            MouseEventKind::Moved | MouseEventKind::Drag(_)
                        ) =>
                    {
                        None
                    }
                    Incoming::Event(input) => Some(Event::Input(input)),
                    Incoming::Reply(reply) => Some(Event::Reply(reply)),
                });
                if keys.into_iter().chain(other).any(|event| sender.send(event).is_err()) {
                    return;
                }
            }
            drop(sender.send(Event::Closed));
        });
        Ok(())
    }

    /// Starts a thread that turns signals into events.
    #[cfg(unix)]
    pub(super) fn catch_signals(&self) -> io::Result<()> {
        use signal_hook::consts::signal::*;
        let caught = [SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ];
        let mut signals = signal_hook::iterator::Signals::new(caught)?;
        let sender = self.sender.clone();
        thread::spawn(move || {
            // Ignore SIGXFSZ, so that exceeding the file size limit acts like a full disk: the
            // write fails and play continues.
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
