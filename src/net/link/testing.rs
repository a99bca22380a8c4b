//! Test helpers that set up both ends of a link on loopback.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::*;
use crate::sys::waker::Waker;

pub fn any_port() -> Option<SocketAddr> {
    Some((Ipv4Addr::LOCALHOST, 0).into())
}

pub fn no_wake() -> Waker {
    Arc::new(|| ())
}

/// Polls until `poll` returns a value. Panics after a minute.
#[track_caller]
pub fn eventually<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = poll() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(60), "waited in vain");
        std::thread::sleep(Duration::from_millis(2));
    }
}

pub fn listen() -> (Listener, Invitation) {
    let code = "482-773-519".parse().unwrap();
    let listener = Listener::open(any_port(), code, Token::random(), false, no_wake()).unwrap();
    let address = listener.bound().into();
    (listener, Invitation { address, code })
}

/// Connects with the invitation's code, and waits for the outcome.
pub fn connect(invitation: Invitation) -> (Dialer, Result<Connection, LinkError>) {
    reconnect(invitation, None)
}

/// Connects with `key` if there is one, and waits for the outcome.
pub fn reconnect(
    invitation: Invitation,
    key: Option<Token>,
) -> (Dialer, Result<Connection, LinkError>) {
    let dialer = Dialer::start(invitation, key, no_wake());
    let answer = eventually(|| dialer.answer());
    (dialer, answer.map(|(connection, _)| connection))
}
