//! The host's end of a link: listens on a port, and runs each client's handshake on its own thread.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use socket2::{Domain, Socket, Type};

use super::access::{AccessControl, Admission};
use super::address::{self, DEFAULT_PORT};
use super::code::Secret;
use super::connection::OpenChannel;
use super::handshake::Greeted;
use super::{Address, Code, Connection, LinkError, Token};
use crate::sys::mutex::lock;
use crate::sys::waker::Waker;

/// The maximum number of handshakes in progress. A further client evicts the oldest that has sent
/// no greeting, or else the oldest of all.
const MAX_CLIENTS: usize = 48;
/// How many ports are tried, starting from the default, when the user gives no address.
const PORTS_TO_TRY: u16 = 10;
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// An event that a [`Listener`] reports to the host.
pub enum ListenerEvent {
    /// The guest has connected. The token is the key with which they can reconnect.
    Guest(Connection, Token),
    /// Someone has connected who needs the host's consent.
    Applicant(Applicant),
    /// Too many wrong guesses were made, so this code has replaced the old one.
    NewCode(Code),
    /// A client speaks this other version of the wire format. This is reported only once.
    OtherVersion(u8),
}

/// A client who has the right code, although the code has already admitted another guest who is now
/// absent. The applicant's key works only after [`Listener::seat`].
pub struct Applicant {
    pub connection: Connection,
    open_channel: Arc<OpenChannel>,
    key: Token,
}

/// A listening port that admits one guest. Dropping it closes the port.
pub struct Listener {
    bound: SocketAddr,
    shared: Arc<Shared>,
    events: Receiver<ListenerEvent>,
    accepting: Option<JoinHandle<()>>,
}

/// The state that the listener shares with its threads.
struct Shared {
    access: Mutex<AccessControl>,
    events: Sender<ListenerEvent>,
    wake: Waker,
    has_reported_version: AtomicBool,
    is_closed: AtomicBool,
}

/// A client whose handshake is in progress.
struct Client {
    stream: TcpStream,
    has_greeted: AtomicBool,
    is_evicted: AtomicBool,
}

impl Listener {
    /// Starts listening at `at`, or on all of the machine's addresses if that is `None`. `is_taken`
    /// says whether the code has already admitted a guest.
    pub fn open(
        at: Option<SocketAddr>,
        code: Code,
        key: Token,
        is_taken: bool,
        wake: Waker,
    ) -> Result<Listener, LinkError> {
        let (socket, bound) = at.map_or_else(bind_anywhere, bind)?;
        let (sender, events) = channel();
        let shared = Arc::new(Shared {
            access: Mutex::new(AccessControl::new(code, key, is_taken)),
            events: sender,
            wake,
            has_reported_version: false.into(),
            is_closed: false.into(),
        });
        let for_thread = Arc::clone(&shared);
        let accepting = thread::Builder::new().spawn(move || for_thread.accept(&socket));
        let accepting = Some(accepting.map_err(|error| LinkError::CannotListen(bound, error))?);
        Ok(Listener { bound, shared, events, accepting })
    }

    pub fn bound(&self) -> SocketAddr {
        self.bound
    }

    /// Returns the addresses at which the listener can be reached, most likely first. There is at
    /// least one.
    pub fn addresses(&self) -> Vec<Address> {
        address::reachable_at(self.bound)
    }

    /// Returns the next event, if there is one. It does not block.
    pub fn next_event(&self) -> Option<ListenerEvent> {
        self.events.try_recv().ok()
    }

    /// Admits an applicant, who is then reported as the guest. Gives the applicant back if the
    /// previous guest has reconnected meanwhile.
    pub fn seat(&self, applicant: Applicant) -> Result<(), Applicant> {
        let mut access = self.shared.access();
        if access.liveness().is_some() {
            return Err(applicant);
        }
        access.seat(applicant.open_channel, applicant.key);
        self.shared.report(ListenerEvent::Guest(applicant.connection, applicant.key));
        Ok(())
    }
}

impl Drop for Listener {
    /// Connects to its own port, which is the only portable way to wake the thread that is blocked
    /// in `accept`.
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

/// Binds to all interfaces, on the default port or else on one of the next few.
fn bind_anywhere() -> Result<(TcpListener, SocketAddr), LinkError> {
    let on_port = |port| match bind((Ipv6Addr::UNSPECIFIED, port).into()) {
        // The machine has no IPv6.
        Err(LinkError::CannotListen(..)) => bind((Ipv4Addr::UNSPECIFIED, port).into()),
        bound => bound,
    };
    let mut others = (DEFAULT_PORT + 1..DEFAULT_PORT + PORTS_TO_TRY).map(on_port);
    on_port(DEFAULT_PORT).or_else(|error| others.find_map(Result::ok).ok_or(error))
}

fn bind(at: SocketAddr) -> Result<(TcpListener, SocketAddr), LinkError> {
    let listen = || -> io::Result<_> {
        let socket = Socket::new(Domain::for_address(at), Type::STREAM, None)?;
        if at.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        // This lets a killed host get its port back at once. On Windows it would share the port.
        socket.set_reuse_address(cfg!(unix))?;
        socket.bind(&at.into())?;
        socket.listen(1024)?;
        let socket = TcpListener::from(socket);
        socket.local_addr().map(|bound| (socket, bound))
    };
    listen().map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => LinkError::PortInUse(at),
        _ => LinkError::CannotListen(at, error),
    })
}

impl Shared {
    fn access(&self) -> MutexGuard<'_, AccessControl> {
        lock(&self.access)
    }

    fn report(&self, event: ListenerEvent) {
        let _ = self.events.send(event);
        (self.wake)();
    }

    /// Accepts clients until the listener is dropped, and starts a thread for each.
    fn accept(self: Arc<Shared>, socket: &TcpListener) {
        let mut clients: Vec<Weak<Client>> = Vec::new();
        for stream in socket.incoming().take_while(|_| !self.is_closed.load(Ordering::SeqCst)) {
            let Ok(stream) = stream else {
                // The process has most likely run out of file descriptors for the moment.
                thread::sleep(POLL_INTERVAL);
                continue;
            };
            let mut present = Vec::from_iter(clients.iter().filter_map(Weak::upgrade));
            if present.len() >= MAX_CLIENTS {
                let silent = present.iter().position(|it| !it.has_greeted.load(Ordering::SeqCst));
                present.remove(silent.unwrap_or(0)).evict();
            }
            let client =
                Arc::new(Client { stream, has_greeted: false.into(), is_evicted: false.into() });
            clients = present.iter().chain([&client]).map(Arc::downgrade).collect();
            let shared = Arc::clone(&self);
            let _ = thread::Builder::new().spawn(move || shared.handle_client(client));
        }
        clients.iter().filter_map(Weak::upgrade).for_each(|client| client.evict());
    }

    /// Runs one client's handshake and, if the client is admitted, serves its connection until it
    /// ends. An error only means that the client left or was not inarow.
    fn handle_client(&self, client: Arc<Client>) -> io::Result<()> {
        let greeted = match Greeted::read(client.stream.try_clone()?)? {
            Ok(greeted) => greeted,
            Err(_) if self.has_reported_version.swap(true, Ordering::SeqCst) => return Ok(()),
            Err(version) => {
                self.report(ListenerEvent::OtherVersion(version));
                return Ok(());
            }
        };
        client.has_greeted.store(true, Ordering::SeqCst);
        let has_key = greeted.has_key();
        let secret = self.access().secret(has_key);
        let attempt = greeted.challenge(secret)?;
        loop {
            let verdict = self.access().judge(secret, attempt.is_right, Instant::now());
            match verdict {
                Admission::Right => break,
                Admission::NotYet => client.wait()?,
                Admission::Wrong => return attempt.refuse(),
                Admission::NewCode(code) => {
                    self.report(ListenerEvent::NewCode(code));
                    return attempt.refuse();
                }
            }
        }
        // A client with the key always replaces the current guest. A client with the code waits
        // until the current guest either sends a frame or turns out to have gone.
        let liveness = |access: &AccessControl| access.liveness().filter(|_| !has_key);
        let first = liveness(&self.access());
        let mut access = loop {
            let access = self.access();
            match liveness(&access) {
                None => break access,
                now if now != first => return attempt.refuse_as_full(),
                _ => drop(access),
            }
            client.wait()?;
        };
        drop(client);
        let key = if let Secret::Key(key) = secret { key } else { Token::random() };
        // The key may have been replaced since the proof was checked.
        if has_key && secret != access.secret(true) {
            return attempt.refuse();
        }
        let open_channel = OpenChannel::new(attempt.admit(key)?);
        let needs_consent = !has_key && access.is_taken();
        if !needs_consent {
            access.seat(Arc::clone(&open_channel), key);
        }
        Arc::clone(&open_channel).serve(&self.wake, move |connection| {
            // The lock is held until the event is sent, so that guests are reported in the order in
            // which they were seated.
            let _ = self.events.send(match needs_consent {
                true => ListenerEvent::Applicant(Applicant { connection, open_channel, key }),
                false => ListenerEvent::Guest(connection, key),
            });
            drop(access);
        });
        Ok(())
    }
}

impl Client {
    fn evict(&self) {
        self.is_evicted.store(true, Ordering::SeqCst);
        let _ = self.stream.shutdown(Shutdown::Both);
    }

    /// Sleeps for one polling interval, and fails if the client has been evicted.
    fn wait(&self) -> io::Result<()> {
        thread::sleep(POLL_INTERVAL);
        let is_evicted = self.is_evicted.load(Ordering::SeqCst);
        if is_evicted { Err(ErrorKind::ConnectionAborted.into()) } else { Ok(()) }
    }
}
