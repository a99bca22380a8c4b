//! A relay on loopback that passes a stream on in small, late pieces, and can be made to fail.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq)]
pub enum Weather {
    Fair,
    /// Connections are closed.
    Cut,
    /// Bytes vanish and nothing is closed: both ways, or only those for the guest.
    Silent,
    DeafGuest,
}

struct State {
    weather: Weather,
    streams: Vec<TcpStream>,
    heard: Vec<u8>,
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
            weather: Weather::Fair,
            streams: Vec::new(),
            heard: Vec::new(),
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
                let host = (state.weather != Weather::Cut).then(|| TcpStream::connect(host).ok());
                let Some(host) = host.flatten() else { continue };
                for (from, to, is_for_guest) in [(&guest, &host, false), (&host, &guest, true)] {
                    let ([from, to], shared) =
                        ([from, to].map(|it| it.try_clone().unwrap()), shared.clone());
                    thread::spawn(move || pass_on(from, to, is_for_guest, &shared));
                }
                state.streams.extend([guest, host]);
            }
        });
        relay
    }

    pub fn set(&self, weather: Weather) {
        let mut state = self.state.lock().unwrap();
        // A stream that has lost bytes is of no more use.
        if weather == Weather::Cut
            || std::mem::replace(&mut state.weather, weather) != Weather::Fair
        {
            state.streams.drain(..).for_each(|stream| drop(stream.shutdown(Shutdown::Both)));
        }
        state.weather = weather;
    }

    /// All that has passed, either way.
    pub fn heard(&self) -> Vec<u8> {
        self.state.lock().unwrap().heard.clone()
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.set(Weather::Cut);
        self.state.lock().unwrap().has_ended = true;
        let _ = TcpStream::connect(self.address);
    }
}

fn pass_on(mut from: TcpStream, mut to: TcpStream, is_for_guest: bool, state: &Mutex<State>) {
    let mut piece = [0; 23];
    to.set_nodelay(true).unwrap();
    let is_lost = || match state.lock().unwrap().weather {
        Weather::Fair => false,
        Weather::DeafGuest => is_for_guest,
        Weather::Cut | Weather::Silent => true,
    };
    for size in [1, 7, 2, 23].into_iter().cycle() {
        let Ok(count @ 1..) = from.read(&mut piece[..size]) else { break };
        state.lock().unwrap().heard.extend(&piece[..count]);
        thread::sleep(Duration::from_millis(1));
        if !is_lost() && to.write_all(&piece[..count]).is_err() {
            break;
        }
    }
    if !is_lost() {
        let _ = to.shutdown(Shutdown::Write);
    }
}
