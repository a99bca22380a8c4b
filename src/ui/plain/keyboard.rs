//! Lines of input, read on a thread of their own so that a flag can fall while nobody types.

use std::io::{self, BufRead, Read};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use crate::sys::waker::Waker;
use crate::ui::text::typed;

/// No move or comment is this long, so the rest of a longer line is skipped and not stored.
const LONGEST: u64 = 16 << 10;
const READ_AHEAD: usize = 64;

pub enum Typed {
    Line(String),
    NothingYet,
    End,
}

pub struct Keyboard(Receiver<io::Result<String>>);

impl Keyboard {
    pub fn new(input: impl BufRead + Send + 'static) -> Keyboard {
        Keyboard::waking(input, Arc::new(|| ()))
    }

    /// For a loop that waits for more than lines. It is woken by each, and by their end.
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

    /// Waits for a line, without a limit if there is no `patience`, and narrows it.
    pub fn next(&self, patience: Option<Duration>) -> io::Result<Typed> {
        Ok(match self.next_verbatim(patience)? {
            Typed::Line(line) => Typed::Line(typed::narrow(&line)),
            other => other,
        })
    }

    pub fn next_verbatim(&self, patience: Option<Duration>) -> io::Result<Typed> {
        match self.0.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Ok(line) => line.map(Typed::Line),
            Err(RecvTimeoutError::Timeout) => Ok(Typed::NothingYet),
            Err(RecvTimeoutError::Disconnected) => Ok(Typed::End),
        }
    }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(LONGEST).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() as u64 == LONGEST && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        // The part that was read must not pass for the whole.
        bytes.extend(b"...");
    }
    Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
}
