//! Reads the bytes of a Unix terminal.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::os::fd::{AsFd, AsRawFd};
use std::time::Duration;

use filedescriptor::{POLLIN, pollfd};

use super::decoder::Decoder;
use super::incoming::Incoming;

/// The terminal's input.
pub struct Source {
    terminal: File,
    decoder: Decoder,
    decoded: VecDeque<Incoming>,
}

impl Source {
    /// Opens standard input, or the controlling terminal if standard input supplied a record.
    pub fn open() -> io::Result<Source> {
        let terminal = match io::stdin() {
            input if input.is_terminal() => input.as_fd().try_clone_to_owned()?.into(),
            _ => File::open("/dev/tty")?,
        };
        Ok(Source { terminal, decoder: Decoder::default(), decoded: VecDeque::new() })
    }

    /// Waits for input. Returns `None` if `timeout` passes first, and fails once the terminal has
    /// closed.
    pub fn next(&mut self, timeout: Option<Duration>) -> io::Result<Option<Incoming>> {
        while self.decoded.is_empty() {
            match self.read(timeout) {
                Ok(true) => {}
                Ok(false) => return Ok(None),
                Err(why)
                    if matches!(why.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) => {}
                Err(why) => return Err(why),
            }
        }
        Ok(self.decoded.pop_front())
    }

    /// Decodes the bytes that arrive within `timeout`. Returns whether any did.
    fn read(&mut self, timeout: Option<Duration>) -> io::Result<bool> {
        // The system's own `poll` cannot watch `/dev/tty` on macOS.
        let mut watched = [pollfd { fd: self.terminal.as_raw_fd(), events: POLLIN, revents: 0 }];
        match filedescriptor::poll(&mut watched, timeout) {
            Ok(0) => return Ok(false),
            Ok(_) => {}
            Err(filedescriptor::Error::Poll(why) | filedescriptor::Error::Io(why)) => {
                return Err(why);
            }
            Err(why) => return Err(io::Error::other(why)),
        }
        let mut bytes = [0; 1024];
        let count = self.terminal.read(&mut bytes)?;
        if count == 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        self.decoded.extend(self.decoder.decode(&bytes[..count], count == bytes.len()));
        Ok(true)
    }
}
