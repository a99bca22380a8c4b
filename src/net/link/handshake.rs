//! The handshake: SPAKE2 derives a strong key from the shared secret, and Noise uses that key to
//! set up an encrypted channel.
//!
//! The host sends nothing that depends on the key until it has checked the guest's proof. So each
//! guess needs its own connection, and is counted.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use snow::{Builder, HandshakeState, StatelessTransportState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::code::Secret;
use super::{Address, LinkError, Token, frame};

/// The version of the wire format. A new rule needs a new version, because a program that lacks the
/// rule would take a game under it for a broken connection.
pub const VERSION: u8 = 3;
const MAGIC: &[u8; 6] = b"inarow";
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
/// The identities of the two ends in SPAKE2.
const GUEST: &[u8] = b"inarow guest";
const HOST: &[u8] = b"inarow host";
/// The first byte of the guest's first frame, which says which secret the guest uses.
const WITH_CODE: u8 = 0;
const WITH_KEY: u8 = 1;
/// The length of Noise's first message, which is the guest's proof: a public key and a tag.
const PROOF_BYTES: usize = 32 + frame::TAG_BYTES;
/// The timeout for an immediate handshake reply.
const REPLY_TIMEOUT: Duration = Duration::from_secs(5);
/// The timeout for the host's verdict. The host may first wait out the delay after wrong guesses,
/// and then check whether its previous guest is still connected.
const VERDICT_TIMEOUT: Duration = Duration::from_secs(20);

/// A TCP stream with the Noise keys from a completed handshake.
pub struct Channel {
    pub stream: TcpStream,
    pub noise: StatelessTransportState,
}

/// A reader that fails at a deadline, however slowly the bytes arrive.
struct DeadlineReader<'a>(&'a TcpStream, Instant);

impl DeadlineReader<'_> {
    fn new(stream: &TcpStream, timeout: Duration) -> DeadlineReader<'_> {
        DeadlineReader(stream, Instant::now() + timeout)
    }
}

impl Read for DeadlineReader<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let left = self.1.checked_duration_since(Instant::now()).ok_or(ErrorKind::TimedOut)?;
        self.0.set_read_timeout(Some(left))?;
        self.0.read(bytes)
    }
}

fn invalid<E>(_: E) -> io::Error {
    ErrorKind::InvalidData.into()
}

/// Sends the magic bytes, our version and the first frame. Every version of the format starts this
/// way, so that any two versions can recognise each other.
fn greet(mut stream: &TcpStream, first_frame: &[u8]) -> io::Result<()> {
    let mut bytes = [&MAGIC[..], &[VERSION]].concat();
    frame::write(&mut bytes, first_frame)?;
    stream.set_nodelay(true)?;
    stream.write_all(&bytes)
}

/// Reads the other end's greeting, and returns its version.
fn read_greeting(mut stream: impl Read) -> io::Result<u8> {
    let mut greeting = [0; MAGIC.len() + 1];
    stream.read_exact(&mut greeting)?;
    let [magic @ .., version] = greeting;
    if magic == *MAGIC { Ok(version) } else { Err(invalid(())) }
}

/// Finishes SPAKE2 with the other end's message, and starts Noise with the resulting key. The
/// version and the `kind` of secret form the prologue, so that neither can be tampered with.
fn noise(
    exchange: Spake2<Ed25519Group>,
    theirs: &[u8],
    kind: u8,
    build: impl FnOnce(Builder) -> Result<HandshakeState, snow::Error>,
) -> io::Result<HandshakeState> {
    let key: [u8; 32] = exchange.finish(theirs).map_err(invalid)?.try_into().map_err(invalid)?;
    let prologue = [&MAGIC[..], &[VERSION, kind]].concat();
    let builder = Builder::new(NOISE.parse().map_err(invalid)?);
    builder.psk(0, &key).and_then(|it| it.prologue(&prologue)).and_then(build).map_err(invalid)
}

fn send(stream: &TcpStream, noise: &mut HandshakeState, payload: &[u8]) -> io::Result<()> {
    let mut bytes = [0; frame::MAX_BYTES];
    let length = noise.write_message(payload, &mut bytes).map_err(invalid)?;
    frame::write(stream, &bytes[..length])
}

fn channel(stream: TcpStream, noise: HandshakeState) -> io::Result<Channel> {
    Ok(Channel { stream, noise: noise.into_stateless_transport_mode().map_err(invalid)? })
}

/// Runs the guest's side of the handshake. Returns the channel and the key for reconnecting.
pub fn run_as_guest(
    stream: TcpStream,
    secret: Secret,
    address: &Address,
) -> Result<(Channel, Token), LinkError> {
    let interrupted = |_| LinkError::Interrupted(address.clone());
    let kind = if matches!(secret, Secret::Code(_)) { WITH_CODE } else { WITH_KEY };
    let [guest, host] = [GUEST, HOST].map(Identity::new);
    let (exchange, ours) = Spake2::start_a(&Password::new(secret.password()), &guest, &host);
    let mut reader = DeadlineReader::new(&stream, REPLY_TIMEOUT);
    let greeted = greet(&stream, &[&[kind], &ours[..]].concat());
    match greeted.and_then(|()| read_greeting(&mut reader)) {
        Ok(VERSION) => {}
        Ok(other) => return Err(LinkError::OtherVersion(other)),
        // A tunnel accepts a connection and then closes it, if nothing listens at its far end.
        Err(error) if is_closed(&error) => return Err(LinkError::NoHost(address.clone())),
        Err(_) => return Err(LinkError::NotInarow(address.clone())),
    }
    let theirs = frame::read(&mut reader).map_err(interrupted)?;
    let mut noise =
        noise(exchange, &theirs, kind, |it| it.build_initiator()).map_err(interrupted)?;
    send(&stream, &mut noise, &[]).map_err(interrupted)?;

    let verdict =
        frame::read(DeadlineReader::new(&stream, VERDICT_TIMEOUT)).map_err(interrupted)?;
    let mut payload = [0; frame::MAX_BYTES];
    let length = noise.read_message(&verdict, &mut payload).map_err(|_| LinkError::WrongCode)?;
    let key = payload[..length].try_into().map_err(|_| LinkError::Full)?;
    Ok((channel(stream, noise).map_err(interrupted)?, Token(key)))
}

fn is_closed(error: &io::Error) -> bool {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    matches!(error.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof)
}

/// The host's side of a handshake, after a client has sent a greeting with our version.
pub struct Greeted {
    stream: TcpStream,
    kind: u8,
    /// The client's SPAKE2 message.
    theirs: Vec<u8>,
}

impl Greeted {
    /// Reads a client's greeting. Returns `Ok(Err(version))` if the client speaks another version,
    /// after sending it ours.
    pub fn read(stream: TcpStream) -> io::Result<Result<Greeted, u8>> {
        let mut reader = DeadlineReader::new(&stream, REPLY_TIMEOUT);
        let version = read_greeting(&mut reader)?;
        if version != VERSION {
            greet(&stream, &[])?;
            // Closing with unread bytes would reset the connection, which could discard our answer.
            let _ = io::copy(&mut reader.take(frame::MAX_BYTES as u64), &mut io::sink());
            return Ok(Err(version));
        }
        match frame::read(reader)?.split_first() {
            Some((&kind @ (WITH_CODE | WITH_KEY), theirs)) => {
                Ok(Ok(Greeted { stream, kind, theirs: theirs.to_vec() }))
            }
            _ => Err(invalid(())),
        }
    }

    pub fn has_key(&self) -> bool {
        self.kind == WITH_KEY
    }

    /// Answers the greeting, and waits for the client's proof. An error does not count as a guess,
    /// since the client has learnt nothing.
    pub fn challenge(self, secret: Secret) -> io::Result<PendingProof> {
        let [guest, host] = [GUEST, HOST].map(Identity::new);
        let (exchange, ours) = Spake2::start_b(&Password::new(secret.password()), &guest, &host);
        let mut noise = noise(exchange, &self.theirs, self.kind, |it| it.build_responder())?;
        greet(&self.stream, &ours)?;
        let proof = frame::read(DeadlineReader::new(&self.stream, REPLY_TIMEOUT))?;
        if proof.len() != PROOF_BYTES {
            return Err(invalid(()));
        }
        let is_right = noise.read_message(&proof, &mut []).is_ok();
        Ok(PendingProof { stream: self.stream, noise, is_right })
    }
}

/// The host's side of a handshake, after the client's proof has arrived and before the verdict is
/// sent.
pub struct PendingProof {
    stream: TcpStream,
    noise: HandshakeState,
    /// Whether the client proved that it knows the secret.
    pub is_right: bool,
}

impl PendingProof {
    /// Tells the client that its secret is wrong.
    pub fn refuse(self) -> io::Result<()> {
        frame::write(&self.stream, &[])
    }

    /// Tells the client that its secret is right, but that the game already has a guest.
    pub fn refuse_as_full(mut self) -> io::Result<()> {
        send(&self.stream, &mut self.noise, &[])
    }

    /// Completes the handshake, and sends the client the key for reconnecting.
    pub fn admit(mut self, key: Token) -> io::Result<Channel> {
        send(&self.stream, &mut self.noise, &key.0)?;
        channel(self.stream, self.noise)
    }
}
