//! A TCP relay on loopback that forwards bytes in small, delayed pieces, and can simulate failures.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// The simulated condition of the network.
#[derive(Clone, Copy, PartialEq)]
pub enum Condition {
    Normal,
    /// All connections are closed, and so is each new one.
    Disconnected,
    /// Bytes are dropped in both directions, and the connections stay open.
    DropAll,
    /// Only the bytes for the guest are dropped.
    DropToGuest,
}

struct State {
    condition: Condition,
    streams: Vec<TcpStream>,
    traffic: Vec<u8>,
    has_ended: bool,
}

pub struct Relay {
    pub address: SocketAddr,
    state: Arc<Mutex<State>>,
}

impl Relay {
    pub fn to(host: SocketAddr) -> Relay {
        assert!(host.ip().is_loopback());
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let state = State {
            condition: Condition::Normal,
            streams: Vec::new(),
            traffic: Vec::new(),
            has_ended: false,
        };
        let relay =
            Relay { address: listener.local_addr().unwrap(), state: Arc::new(state.into()) };
        let shared = relay.state.clone();
        thread::spawn(move || {
            for guest in listener.incoming().flatten() {
                let mut state = shared.lock().unwrap();
                if state.has_ended {
                    return;
                }
                let host = (state.condition != Condition::Disconnected)
                    .then(|| TcpStream::connect(host).ok());
                let Some(host) = host.flatten() else { continue };
                for (from, to, is_for_guest) in [(&guest, &host, false), (&host, &guest, true)] {
                    let ([from, to], shared) =
                        ([from, to].map(|it| it.try_clone().unwrap()), shared.clone());
                    thread::spawn(move || forward(from, to, is_for_guest, &shared));
                }
                state.streams.extend([guest, host]);
            }
        });
        relay
    }

    pub fn set(&self, condition: Condition) {
        let mut state = self.state.lock().unwrap();
        // A stream that has lost bytes cannot be used again, so it is closed.
        if condition == Condition::Disconnected
            || std::mem::replace(&mut state.condition, condition) != Condition::Normal
        {
            state.streams.drain(..).for_each(|stream| drop(stream.shutdown(Shutdown::Both)));
        }
        state.condition = condition;
    }

    /// Returns all the bytes that have passed through the relay, in both directions.
    pub fn traffic(&self) -> Vec<u8> {
        self.state.lock().unwrap().traffic.clone()
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.set(Condition::Disconnected);
        self.state.lock().unwrap().has_ended = true;
        let _ = TcpStream::connect(self.address);
    }
}

fn forward(mut from: TcpStream, mut to: TcpStream, is_for_guest: bool, state: &Mutex<State>) {
    let mut piece = [0; 23];
    to.set_nodelay(true).unwrap();
    let is_lost = || match state.lock().unwrap().condition {
        Condition::Normal => false,
        Condition::DropToGuest => is_for_guest,
        Condition::Disconnected | Condition::DropAll => true,
    };
    for size in [1, 7, 2, 23].into_iter().cycle() {
        let Ok(count @ 1..) = from.read(&mut piece[..size]) else { break };
        state.lock().unwrap().traffic.extend(&piece[..count]);
        thread::sleep(Duration::from_millis(1));
        if !is_lost() && to.write_all(&piece[..count]).is_err() {
            break;
        }
    }
    if !is_lost() {
        let _ = to.shutdown(Shutdown::Write);
    }
}
