//! Reads lines of input on a thread of its own, so that a clock can run out while nobody types.

use std::io::{self, BufRead, Read};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use crate::sys::waker::Waker;
use crate::ui::text::typed;

/// The maximum length of a line. The rest of a longer line is skipped, since no move or comment
/// needs it.
const MAX_LINE_BYTES: u64 = 16 << 10;
/// The number of lines that are buffered before the reading thread waits.
const READ_AHEAD: usize = 64;

/// The result of waiting for a line.
pub enum Typed {
    Line(String),
    /// The timeout passed without a line.
    NothingYet,
    /// The input has ended.
    End,
}

pub struct Keyboard(Receiver<io::Result<String>>);

impl Keyboard {
    pub fn new(input: impl BufRead + Send + 'static) -> Keyboard {
        Keyboard::waking(input, Arc::new(|| ()))
    }

    /// Starts reading, and calls `waker` after each line and at the end of the input. This is for a
    /// loop that also waits for other events.
    pub fn waking(mut input: impl BufRead + Send + 'static, waker: Waker) -> Keyboard {
        let (sender, lines) = sync_channel(READ_AHEAD);
        std::thread::spawn(move || {
            let mut read = std::iter::from_fn(|| read_line(&mut input).transpose());
            let _ = read.try_for_each(|line| sender.send(line).map(|()| waker()));
            drop(sender);
            waker();
        });
        Keyboard(lines)
    }

    /// Waits for a line and passes it through [`typed::normalise`]. A `timeout` of `None` waits
    /// without a limit.
    pub fn next(&self, timeout: Option<Duration>) -> io::Result<Typed> {
        Ok(match self.next_verbatim(timeout)? {
            Typed::Line(line) => Typed::Line(typed::normalise(&line)),
            other => other,
        })
    }

    /// Waits for a line, and returns it as typed. A `timeout` of `None` waits without a limit.
    pub fn next_verbatim(&self, timeout: Option<Duration>) -> io::Result<Typed> {
        match self.0.recv_timeout(timeout.unwrap_or(Duration::MAX)) {
            Ok(line) => line.map(Typed::Line),
            Err(RecvTimeoutError::Timeout) => Ok(Typed::NothingYet),
            Err(RecvTimeoutError::Disconnected) => Ok(Typed::End),
        }
    }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        // Spoil the line, so that its start is not taken for a move.
        bytes.extend(b"...");
    }
    Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
}
