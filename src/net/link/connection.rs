//! Messages over one private channel, until it is cut. A thread reads and a thread writes, so that
//! its owner never waits for the network.

use std::io;
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::handshake::Channel;
use super::{Message, Waker, frame};
use crate::net::shared_game::LogError;

/// An end that has nothing to say sends an empty message this often.
const HEARTBEAT: Duration = Duration::from_secs(2);
/// After so long without a byte, the link counts as cut.
const SILENCE: Duration = Duration::from_secs(6);
/// Text is padded to a multiple of this, so that its length tells nothing of a move.
const BLOCK: usize = 64;
/// Messages are read no faster than this, but for a burst that holds the longest log.
const BETWEEN_MESSAGES: Duration = Duration::from_millis(10);
const BURST: u32 = 1000;
const READ_AHEAD: usize = 256;
const TO_SAY_GOODBYE: Duration = Duration::from_millis(500);

/// How a connection ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    Lost,
    /// By a message that makes no sense.
    LogError,
}

/// Dropping it closes the connection, after what has been sent.
pub struct Connection {
    outgoing: Sender<Message>,
    incoming: Receiver<Result<Message, Cut>>,
}

impl Connection {
    /// If the link is cut meanwhile, [`Connection::receive`] says so.
    pub fn send(&self, message: Message) {
        let _ = self.outgoing.send(message);
    }

    /// What has come, if anything has.
    pub fn receive(&self) -> Option<Result<Message, Cut>> {
        self.incoming.try_recv().ok()
    }

    /// Says goodbye, and gives that a moment to arrive: the program may be about to end.
    pub fn leave(self) {
        self.send(Message::Bye);
        drop(self.outgoing);
        let deadline = Instant::now() + TO_SAY_GOODBYE;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(Ok(_)) = self.incoming.recv_timeout(left)
        {}
    }
}

/// A channel in use, as other threads see it.
pub(super) struct Live {
    channel: Channel,
    frames_read: AtomicU64,
    has_ended: AtomicBool,
}

impl Live {
    pub fn new(channel: Channel) -> Arc<Live> {
        Arc::new(Live { channel, frames_read: 0.into(), has_ended: false.into() })
    }

    /// A number that grows for as long as the other end is there; `None` once it has ended.
    pub fn pulse(&self) -> Option<u64> {
        (!self.has_ended.load(Ordering::SeqCst)).then(|| self.frames_read.load(Ordering::SeqCst))
    }

    pub fn has_spoken(&self) -> bool {
        self.frames_read.load(Ordering::SeqCst) > 0
    }

    pub fn end(&self) {
        self.has_ended.store(true, Ordering::SeqCst);
        let _ = self.stream().shutdown(Shutdown::Both);
    }

    fn stream(&self) -> &TcpStream {
        &self.channel.stream
    }

    /// Hands the connection over, and reads on this thread until it ends.
    pub fn serve(self: Arc<Live>, wake: &Waker, hand_over: impl FnOnce(Connection)) {
        let ((outgoing, to_write), (was_read, incoming)) = (channel(), sync_channel(READ_AHEAD));
        let writer = Arc::clone(&self);
        let started = (self.stream().set_read_timeout(Some(SILENCE)))
            .and(self.stream().set_write_timeout(Some(SILENCE)))
            .and_then(|()| thread::Builder::new().spawn(move || writer.write(&to_write)));
        hand_over(Connection { outgoing, incoming });
        wake();
        let cut = started.map_or(Cut::Lost, |_| self.read(&was_read, wake));
        self.end();
        let _ = was_read.send(Err(cut));
        wake();
    }

    fn read(&self, was_read: &SyncSender<Result<Message, Cut>>, wake: &Waker) -> Cut {
        let (mut heard, mut pace, mut text) =
            (Instant::now(), Throttle::default(), [0; frame::LONGEST]);
        loop {
            let nonce = self.frames_read.load(Ordering::SeqCst);
            let frame = frame::read(self.stream()).ok();
            // Anyone on the way could have changed a frame, so that is no fault of the friend's.
            let opened =
                frame.and_then(|it| self.channel.noise.read_message(nonce, &it, &mut text).ok());
            let Some(length) = opened.filter(|_| self.pulse().is_some()) else {
                return Cut::Lost;
            };
            let since = std::mem::replace(&mut heard, Instant::now()).elapsed();
            self.frames_read.fetch_add(1, Ordering::SeqCst);
            match Message::decode(&text[..length]).map(|it| it.map(|it| was_read.send(Ok(it)))) {
                Ok(None) => {}
                Ok(Some(Ok(()))) => wake(),
                Ok(Some(Err(_))) => return Cut::Lost,
                Err(LogError) => return Cut::LogError,
            }
            thread::sleep(pace.pause(since));
        }
    }

    fn write(&self, to_write: &Receiver<Message>) {
        for nonce in 0.. {
            let text = match to_write.recv_timeout(HEARTBEAT) {
                Ok(message) => message.to_string(),
                Err(RecvTimeoutError::Timeout) => String::new(),
                Err(RecvTimeoutError::Disconnected) => break,
            };
            if self.write_frame(nonce, text).is_err() {
                return self.end();
            }
        }
        // The reader goes on until the other end closes too, or a reset could discard the goodbye.
        let _ = self.stream().shutdown(Shutdown::Write);
        self.has_ended.store(true, Ordering::SeqCst);
    }

    fn write_frame(&self, nonce: u64, text: String) -> io::Result<()> {
        let (mut padded, mut sealed) = (text.into_bytes(), [0; frame::LONGEST]);
        padded.resize(padded.len().next_multiple_of(BLOCK), b' ');
        let length = self.channel.noise.write_message(nonce, &padded, &mut sealed);
        frame::write(self.stream(), &sealed[..length.map_err(io::Error::other)?])
    }
}

/// The limit on the rate of messages.
#[derive(Default)]
pub(super) struct Throttle {
    /// How far they are ahead of it.
    lead: Duration,
}

impl Throttle {
    /// How long to stop reading, after a message that came so long after the last.
    pub fn pause(&mut self, since: Duration) -> Duration {
        self.lead = self.lead.saturating_sub(since) + BETWEEN_MESSAGES;
        self.lead.saturating_sub(BETWEEN_MESSAGES * BURST)
    }
}
