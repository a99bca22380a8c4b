//! Sends and receives messages over one encrypted channel until it closes. One thread reads and
//! another writes, so that the owner never blocks on the network.

use std::io;
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::handshake::Channel;
use super::{Message, frame};
use crate::net::shared_game::LogError;
use crate::sys::waker::Waker;

/// Each end sends an empty message at this interval while it has nothing else to send.
const HEARTBEAT: Duration = Duration::from_secs(2);
/// The connection counts as lost after this long without a byte.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(6);
/// Text is padded to a multiple of this many bytes, so that its length reveals nothing about a
/// move.
const PADDING_BLOCK: usize = 64;
/// The minimum average interval at which messages are read.
const MESSAGE_INTERVAL: Duration = Duration::from_millis(10);
/// How many messages may be read at once before the rate limit applies. The longest log fits in one
/// burst.
const BURST: u32 = 1000;
/// How many received messages may wait for the owner before reading blocks.
const READ_AHEAD: usize = 256;
/// How long to wait for the other end to close after the goodbye message.
const GOODBYE_TIMEOUT: Duration = Duration::from_millis(500);

/// Why a connection ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disconnect {
    /// The connection was closed, timed out or delivered a corrupt frame.
    Lost,
    /// The other end sent a malformed message.
    ProtocolViolation,
}

/// The owner's handle on a connection. Dropping it closes the connection once the queued messages
/// have been sent.
pub struct Connection {
    outgoing: Sender<Message>,
    incoming: Receiver<Result<Message, Disconnect>>,
}

impl Connection {
    /// Queues a message. A lost connection is reported by [`Connection::receive`], not here.
    pub fn send(&self, message: Message) {
        let _ = self.outgoing.send(message);
    }

    /// Returns the next message or the reason for the disconnect, or `None` if nothing has arrived.
    /// It does not block.
    pub fn receive(&self) -> Option<Result<Message, Disconnect>> {
        self.incoming.try_recv().ok()
    }

    /// Sends a goodbye and waits briefly for it to arrive, since the program may be about to exit.
    pub fn leave(self) {
        self.send(Message::Bye);
        drop(self.outgoing);
        let deadline = Instant::now() + GOODBYE_TIMEOUT;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(Ok(_)) = self.incoming.recv_timeout(left)
        {}
    }
}

/// An open channel and its state, shared by the reading, writing and listening threads.
pub(super) struct OpenChannel {
    channel: Channel,
    frames_read: AtomicU64,
    has_ended: AtomicBool,
}

impl OpenChannel {
    pub fn new(channel: Channel) -> Arc<OpenChannel> {
        Arc::new(OpenChannel { channel, frames_read: 0.into(), has_ended: false.into() })
    }

    /// Returns the number of frames read, or `None` once the connection has ended. Heartbeats keep
    /// the number growing while the other end is alive.
    pub fn liveness(&self) -> Option<u64> {
        (!self.has_ended.load(Ordering::SeqCst)).then(|| self.frames_read.load(Ordering::SeqCst))
    }

    pub fn has_received_a_frame(&self) -> bool {
        self.frames_read.load(Ordering::SeqCst) > 0
    }

    pub fn end(&self) {
        self.has_ended.store(true, Ordering::SeqCst);
        let _ = self.stream().shutdown(Shutdown::Both);
    }

    fn stream(&self) -> &TcpStream {
        &self.channel.stream
    }

    /// Starts the writing thread, passes the [`Connection`] to `hand_over`, and then reads on this
    /// thread until the connection ends.
    pub fn serve(self: Arc<OpenChannel>, wake: &Waker, hand_over: impl FnOnce(Connection)) {
        let ((outgoing, to_write), (was_read, incoming)) = (channel(), sync_channel(READ_AHEAD));
        let writer = Arc::clone(&self);
        let started = (self.stream().set_read_timeout(Some(SILENCE_TIMEOUT)))
            .and(self.stream().set_write_timeout(Some(SILENCE_TIMEOUT)))
            .and_then(|()| thread::Builder::new().spawn(move || writer.write(&to_write)));
        hand_over(Connection { outgoing, incoming });
        wake();
        let reason = started.map_or(Disconnect::Lost, |_| self.read(&was_read, wake));
        self.end();
        let _ = was_read.send(Err(reason));
        wake();
    }

    /// Reads, decrypts and forwards messages until the connection ends, and returns why it ended.
    fn read(&self, was_read: &SyncSender<Result<Message, Disconnect>>, wake: &Waker) -> Disconnect {
        let (mut last_frame_at, mut throttle, mut text) =
            (Instant::now(), Throttle::default(), [0; frame::MAX_BYTES]);
        loop {
            let nonce = self.frames_read.load(Ordering::SeqCst);
            let frame = frame::read(self.stream()).ok();
            // Anyone on the network path could have altered a frame, so one that fails to decrypt
            // counts as a lost connection and not as the friend's error.
            let decrypted =
                frame.and_then(|it| self.channel.noise.read_message(nonce, &it, &mut text).ok());
            let Some(length) = decrypted.filter(|_| self.liveness().is_some()) else {
                return Disconnect::Lost;
            };
            let since = std::mem::replace(&mut last_frame_at, Instant::now()).elapsed();
            self.frames_read.fetch_add(1, Ordering::SeqCst);
            match Message::decode(&text[..length]).map(|it| it.map(|it| was_read.send(Ok(it)))) {
                Ok(None) => {}
                Ok(Some(Ok(()))) => wake(),
                Ok(Some(Err(_))) => return Disconnect::Lost,
                Err(LogError) => return Disconnect::ProtocolViolation,
            }
            thread::sleep(throttle.pause(since));
        }
    }

    /// Writes queued messages and heartbeats until the [`Connection`] is dropped or a write fails.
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
        // Reading continues until the other end closes too. Otherwise a TCP reset could discard the
        // goodbye.
        let _ = self.stream().shutdown(Shutdown::Write);
        self.has_ended.store(true, Ordering::SeqCst);
    }

    fn write_frame(&self, nonce: u64, text: String) -> io::Result<()> {
        let (mut padded, mut encrypted) = (text.into_bytes(), [0; frame::MAX_BYTES]);
        padded.resize(padded.len().next_multiple_of(PADDING_BLOCK), b' ');
        let length = self.channel.noise.write_message(nonce, &padded, &mut encrypted);
        frame::write(self.stream(), &encrypted[..length.map_err(io::Error::other)?])
    }
}

/// A leaky-bucket limit on the rate at which messages are read.
#[derive(Default)]
pub(super) struct Throttle {
    /// How much earlier the messages have arrived than the permitted rate allows.
    lead: Duration,
}

impl Throttle {
    /// Counts a message that arrived `since` after the previous one, and returns how long to pause
    /// reading.
    pub fn pause(&mut self, since: Duration) -> Duration {
        self.lead = self.lead.saturating_sub(since) + MESSAGE_INTERVAL;
        self.lead.saturating_sub(MESSAGE_INTERVAL * BURST)
    }
}
