//! The host's end: it listens, and gives each caller a thread until they are in or out.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use socket2::{Domain, Socket, Type};

use super::address::{self, USUAL_PORT};
use super::code::Secret;
use super::connection::Live;
use super::door::{Admission, Door};
use super::handshake::Greeted;
use super::{Address, Code, Connection, Obstacle, Token, Waker};

/// How many callers may be at the door. One more pushes out the oldest, a silent one if there is one.
const MOST_CALLERS: usize = 48;
/// Without an address from the person, so many ports from the usual one on are tried.
const PORTS: u16 = 10;
const LOOK_AGAIN: Duration = Duration::from_millis(20);

pub enum Arrival {
    /// With the key that they can come back with.
    Guest(Connection, Token),
    Applicant(Applicant),
    NewCode(Code),
    /// Someone has called with this other version of the format. It is told once.
    OtherVersion(u8),
}

/// A caller with a code that has admitted someone else, who is absent. Their key is of no use
/// until [`Listener::seat`].
pub struct Applicant {
    pub connection: Connection,
    live: Arc<Live>,
    key: Token,
}

/// Dropping it closes the port.
pub struct Listener {
    bound: SocketAddr,
    shared: Arc<Shared>,
    arrivals: Receiver<Arrival>,
    accepting: Option<JoinHandle<()>>,
}

struct Shared {
    door: Mutex<Door>,
    arrivals: Sender<Arrival>,
    wake: Waker,
    has_told_of_version: AtomicBool,
    is_closed: AtomicBool,
}

struct Caller {
    stream: TcpStream,
    has_greeted: AtomicBool,
    is_pushed_out: AtomicBool,
}

impl Listener {
    /// With no address, it listens on all that the machine has. `is_taken` says whether the code has
    /// admitted someone already.
    pub fn open(
        at: Option<SocketAddr>,
        code: Code,
        key: Token,
        is_taken: bool,
        wake: Waker,
    ) -> Result<Listener, Obstacle> {
        let (socket, bound) = at.map_or_else(bind_anywhere, bind)?;
        let (sender, arrivals) = channel();
        let shared = Arc::new(Shared {
            door: Mutex::new(Door::new(code, key, is_taken)),
            arrivals: sender,
            wake,
            has_told_of_version: false.into(),
            is_closed: false.into(),
        });
        let for_thread = Arc::clone(&shared);
        let accepting = thread::Builder::new().spawn(move || for_thread.accept(&socket));
        let accepting = Some(accepting.map_err(|why| Obstacle::CannotListen(bound, why))?);
        Ok(Listener { bound, shared, arrivals, accepting })
    }

    pub fn bound(&self) -> SocketAddr {
        self.bound
    }

    /// Where it can be reached, the likeliest first. There is at least one.
    pub fn addresses(&self) -> Vec<Address> {
        address::reaching(self.bound)
    }

    pub fn arrival(&self) -> Option<Arrival> {
        self.arrivals.try_recv().ok()
    }

    /// Makes the applicant the next guest to arrive, unless the one before has just come back.
    pub fn seat(&self, applicant: Applicant) -> Result<(), Applicant> {
        let mut door = self.shared.door();
        if door.pulse().is_some() {
            return Err(applicant);
        }
        door.seat(applicant.live, applicant.key);
        self.shared.tell(Arrival::Guest(applicant.connection, applicant.key));
        Ok(())
    }
}

impl Drop for Listener {
    /// Only a caller wakes a thread in `accept` on every system, so it calls itself.
    fn drop(&mut self) {
        self.shared.is_closed.store(true, Ordering::SeqCst);
        let mut own = self.bound;
        if own.ip().is_unspecified() {
            own.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        if TcpStream::connect_timeout(&own, Duration::from_millis(200)).is_ok() {
            self.accepting.take().map(JoinHandle::join);
        }
    }
}

fn bind_anywhere() -> Result<(TcpListener, SocketAddr), Obstacle> {
    let on_port = |port| match bind((Ipv6Addr::UNSPECIFIED, port).into()) {
        // The machine has no IPv6.
        Err(Obstacle::CannotListen(..)) => bind((Ipv4Addr::UNSPECIFIED, port).into()),
        bound => bound,
    };
    let mut others = (USUAL_PORT + 1..USUAL_PORT + PORTS).map(on_port);
    on_port(USUAL_PORT).or_else(|why| others.find_map(Result::ok).ok_or(why))
}

fn bind(at: SocketAddr) -> Result<(TcpListener, SocketAddr), Obstacle> {
    let listen = || -> io::Result<_> {
        let socket = Socket::new(Domain::for_address(at), Type::STREAM, None)?;
        if at.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        // A host that was killed gets its port back at once. On Windows this would share the port.
        socket.set_reuse_address(cfg!(unix))?;
        socket.bind(&at.into())?;
        socket.listen(1024)?;
        let socket = TcpListener::from(socket);
        socket.local_addr().map(|bound| (socket, bound))
    };
    listen().map_err(|why| match why.kind() {
        ErrorKind::AddrInUse => Obstacle::PortInUse(at),
        _ => Obstacle::CannotListen(at, why),
    })
}

impl Shared {
    fn door(&self) -> MutexGuard<'_, Door> {
        self.door.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn tell(&self, arrival: Arrival) {
        let _ = self.arrivals.send(arrival);
        (self.wake)();
    }

    fn accept(self: Arc<Shared>, socket: &TcpListener) {
        let mut callers: Vec<Weak<Caller>> = Vec::new();
        for stream in socket.incoming().take_while(|_| !self.is_closed.load(Ordering::SeqCst)) {
            let Ok(stream) = stream else {
                // Most likely there are no descriptors to spare just now.
                thread::sleep(LOOK_AGAIN);
                continue;
            };
            let mut present = Vec::from_iter(callers.iter().filter_map(Weak::upgrade));
            if present.len() >= MOST_CALLERS {
                let silent = present.iter().position(|it| !it.has_greeted.load(Ordering::SeqCst));
                present.remove(silent.unwrap_or(0)).push_out();
            }
            let caller =
                Arc::new(Caller { stream, has_greeted: false.into(), is_pushed_out: false.into() });
            callers = present.iter().chain([&caller]).map(Arc::downgrade).collect();
            let shared = Arc::clone(&self);
            let _ = thread::Builder::new().spawn(move || shared.receive(caller));
        }
        callers.iter().filter_map(Weak::upgrade).for_each(|caller| caller.push_out());
    }

    /// An error only means that this caller has gone, or was never a guest.
    fn receive(&self, caller: Arc<Caller>) -> io::Result<()> {
        let greeted = match Greeted::read(caller.stream.try_clone()?)? {
            Ok(greeted) => greeted,
            Err(_) if self.has_told_of_version.swap(true, Ordering::SeqCst) => return Ok(()),
            Err(version) => {
                self.tell(Arrival::OtherVersion(version));
                return Ok(());
            }
        };
        caller.has_greeted.store(true, Ordering::SeqCst);
        let has_key = greeted.has_key();
        let secret = self.door().secret(has_key);
        let attempt = greeted.challenge(secret)?;
        loop {
            let ruling = self.door().judge(secret, attempt.is_right, Instant::now());
            match ruling {
                Admission::Right => break,
                Admission::NotYet => caller.wait()?,
                Admission::Wrong => return attempt.refuse(),
                Admission::NewCode(code) => {
                    self.tell(Arrival::NewCode(code));
                    return attempt.refuse();
                }
            }
        }
        // The key is the seat's. The code is of no use until its holder proves to have gone.
        let pulse = |door: &Door| door.pulse().filter(|_| !has_key);
        let first = pulse(&self.door());
        let mut door = loop {
            let door = self.door();
            match pulse(&door) {
                None => break door,
                now if now != first => return attempt.turn_away(),
                _ => drop(door),
            }
            caller.wait()?;
        };
        drop(caller);
        let key = if let Secret::Key(key) = secret { key } else { Token::random() };
        // The seat may have changed hands since the proof was judged.
        if has_key && secret != door.secret(true) {
            return attempt.refuse();
        }
        let live = Live::new(attempt.admit(key)?);
        let needs_consent = !has_key && door.is_taken();
        if !needs_consent {
            door.seat(Arc::clone(&live), key);
        }
        Arc::clone(&live).serve(&self.wake, move |connection| {
            // Guests arrive in the order in which they were seated.
            let _ = self.arrivals.send(match needs_consent {
                true => Arrival::Applicant(Applicant { connection, live, key }),
                false => Arrival::Guest(connection, key),
            });
            drop(door);
        });
        Ok(())
    }
}

impl Caller {
    fn push_out(&self) {
        self.is_pushed_out.store(true, Ordering::SeqCst);
        let _ = self.stream.shutdown(Shutdown::Both);
    }

    fn wait(&self) -> io::Result<()> {
        thread::sleep(LOOK_AGAIN);
        let is_out = self.is_pushed_out.load(Ordering::SeqCst);
        if is_out { Err(ErrorKind::ConnectionAborted.into()) } else { Ok(()) }
    }
}
