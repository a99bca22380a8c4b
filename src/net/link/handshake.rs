//! From a secret to a private channel: SPAKE2 makes a strong key of it, and Noise uses that key.
//!
//! The host sends nothing that depends on the key until it has judged the guest's proof. So each
//! guess needs a connection, and is counted.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use snow::{Builder, HandshakeState, StatelessTransportState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::code::Secret;
use super::{Address, Obstacle, Token, VERSION, frame};

const MAGIC: &[u8; 6] = b"inarow";
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
const GUEST: &[u8] = b"inarow guest";
const HOST: &[u8] = b"inarow host";
/// Which secret the guest comes with.
const WITH_CODE: u8 = 0;
const WITH_KEY: u8 = 1;
/// The length of Noise's first message: a public key and a tag.
const PROOF: usize = 32 + frame::TAG;
/// For a step that needs no thought.
const PROMPTLY: Duration = Duration::from_secs(5);
/// The host may first wait out wrong guesses, and then see whether its last guest is still there.
const FOR_THE_VERDICT: Duration = Duration::from_secs(20);

pub struct Channel {
    pub stream: TcpStream,
    pub noise: StatelessTransportState,
}

/// Reads until a moment, however slowly the bytes come.
struct Before<'a>(&'a TcpStream, Instant);

impl Before<'_> {
    fn new(stream: &TcpStream, patience: Duration) -> Before<'_> {
        Before(stream, Instant::now() + patience)
    }
}

impl Read for Before<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let left = self.1.checked_duration_since(Instant::now()).ok_or(ErrorKind::TimedOut)?;
        self.0.set_read_timeout(Some(left))?;
        self.0.read(bytes)
    }
}

fn invalid<E>(_: E) -> io::Error {
    ErrorKind::InvalidData.into()
}

/// Every version of the format starts so, and so can name another.
fn greet(mut stream: &TcpStream, first_frame: &[u8]) -> io::Result<()> {
    let mut bytes = [&MAGIC[..], &[VERSION]].concat();
    frame::write(&mut bytes, first_frame)?;
    stream.set_nodelay(true)?;
    stream.write_all(&bytes)
}

/// The other end's version.
fn read_greeting(mut stream: impl Read) -> io::Result<u8> {
    let mut greeting = [0; MAGIC.len() + 1];
    stream.read_exact(&mut greeting)?;
    let [magic @ .., version] = greeting;
    if magic == *MAGIC { Ok(version) } else { Err(invalid(())) }
}

/// `kind` is that of the secret. With the version it is the prologue, so neither can be changed.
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
    let mut bytes = [0; frame::LONGEST];
    let length = noise.write_message(payload, &mut bytes).map_err(invalid)?;
    frame::write(stream, &bytes[..length])
}

fn channel(stream: TcpStream, noise: HandshakeState) -> io::Result<Channel> {
    Ok(Channel { stream, noise: noise.into_stateless_transport_mode().map_err(invalid)? })
}

/// The guest's side. It gives the key to come back with.
pub fn knock(
    stream: TcpStream,
    secret: Secret,
    address: &Address,
) -> Result<(Channel, Token), Obstacle> {
    let interrupted = |_| Obstacle::Interrupted(address.clone());
    let kind = if matches!(secret, Secret::Code(_)) { WITH_CODE } else { WITH_KEY };
    let [guest, host] = [GUEST, HOST].map(Identity::new);
    let (exchange, ours) = Spake2::start_a(&Password::new(secret.password()), &guest, &host);
    let mut reader = Before::new(&stream, PROMPTLY);
    let greeted = greet(&stream, &[&[kind], &ours[..]].concat());
    match greeted.and_then(|()| read_greeting(&mut reader)) {
        Ok(VERSION) => {}
        Ok(other) => return Err(Obstacle::OtherVersion(other)),
        // A tunnel accepts a connection and then closes it, if nothing listens at its far end.
        Err(why) if is_closed(&why) => return Err(Obstacle::NoHost(address.clone())),
        Err(_) => return Err(Obstacle::Stranger(address.clone())),
    }
    let theirs = frame::read(&mut reader).map_err(interrupted)?;
    let mut noise =
        noise(exchange, &theirs, kind, |it| it.build_initiator()).map_err(interrupted)?;
    send(&stream, &mut noise, &[]).map_err(interrupted)?;

    let verdict = frame::read(Before::new(&stream, FOR_THE_VERDICT)).map_err(interrupted)?;
    let mut payload = [0; frame::LONGEST];
    let length = noise.read_message(&verdict, &mut payload).map_err(|_| Obstacle::WrongCode)?;
    let key = payload[..length].try_into().map_err(|_| Obstacle::Full)?;
    Ok((channel(stream, noise).map_err(interrupted)?, Token(key)))
}

fn is_closed(why: &io::Error) -> bool {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    matches!(why.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof)
}

/// The host's side: someone who has greeted it in its own version.
pub struct Greeted {
    stream: TcpStream,
    kind: u8,
    theirs: Vec<u8>,
}

impl Greeted {
    /// `Ok(Err(_))` gives the other version that the caller speaks, who has been told ours.
    pub fn read(stream: TcpStream) -> io::Result<Result<Greeted, u8>> {
        let mut reader = Before::new(&stream, PROMPTLY);
        let version = read_greeting(&mut reader)?;
        if version != VERSION {
            greet(&stream, &[])?;
            // To close with bytes unread could take the answer away with them.
            let _ = io::copy(&mut reader.take(frame::LONGEST as u64), &mut io::sink());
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

    /// Answers, and waits for the proof. An error is no guess: the caller has learnt nothing.
    pub fn challenge(self, secret: Secret) -> io::Result<PendingProof> {
        let [guest, host] = [GUEST, HOST].map(Identity::new);
        let (exchange, ours) = Spake2::start_b(&Password::new(secret.password()), &guest, &host);
        let mut noise = noise(exchange, &self.theirs, self.kind, |it| it.build_responder())?;
        greet(&self.stream, &ours)?;
        let proof = frame::read(Before::new(&self.stream, PROMPTLY))?;
        if proof.len() != PROOF {
            return Err(invalid(()));
        }
        let is_right = noise.read_message(&proof, &mut []).is_ok();
        Ok(PendingProof { stream: self.stream, noise, is_right })
    }
}

/// A proof that awaits its verdict.
pub struct PendingProof {
    stream: TcpStream,
    noise: HandshakeState,
    pub is_right: bool,
}

impl PendingProof {
    pub fn refuse(self) -> io::Result<()> {
        frame::write(&self.stream, &[])
    }

    /// The secret was right, but the seat is taken.
    pub fn turn_away(mut self) -> io::Result<()> {
        send(&self.stream, &mut self.noise, &[])
    }

    pub fn admit(mut self, key: Token) -> io::Result<Channel> {
        send(&self.stream, &mut self.noise, &key.0)?;
        channel(self.stream, self.noise)
    }
}
