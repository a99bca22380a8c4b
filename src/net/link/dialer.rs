//! The guest's end of a link. It connects once with the code or a stored key, and after every
//! disconnect keeps reconnecting with its key.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use super::code::Secret;
use super::connection::OpenChannel;
use super::handshake::{self, Channel};
use super::{Address, Connection, Invitation, LinkError, Token};
use crate::sys::waker::Waker;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// The first pause between attempts to reconnect. The pause doubles up to [`MAX_PAUSE`].
const FIRST_PAUSE: Duration = Duration::from_millis(125);
const MAX_PAUSE: Duration = Duration::from_secs(2);

/// Connects to a host on a background thread. Dropping it stops further attempts.
pub struct Dialer {
    answers: Receiver<Result<(Connection, Token), LinkError>>,
    /// The thread notices that the dialer is gone when this sender is dropped.
    _alive: Sender<()>,
}

impl Dialer {
    /// Starts connecting. `stored_key` is the key from an earlier run. If the host rejects that
    /// key, the code is tried.
    pub fn start(invitation: Invitation, stored_key: Option<Token>, wake: Waker) -> Dialer {
        let ((sender, answers), (_alive, dropped)) = (channel(), channel());
        thread::spawn(move || {
            let (mut key, mut pause, mut was_refused) = (None, FIRST_PAUSE, false);
            loop {
                let answer = match key {
                    Some(key) => connect(&invitation.address, Secret::Key(key)),
                    None => connect_first(&invitation, stored_key),
                };
                match answer {
                    Ok((channel, new)) => {
                        (key, pause, was_refused) = (Some(new), FIRST_PAUSE, false);
                        OpenChannel::new(channel)
                            .serve(&wake, |it| drop(sender.send(Ok((it, new)))));
                    }
                    // The first attempt is never repeated, so that an impostor at that address gets
                    // only one guess at the code.
                    Err(error) if key.is_none() => {
                        let _ = sender.send(Err(error));
                        return wake();
                    }
                    Err(error @ (LinkError::WrongCode | LinkError::OtherVersion(_))) => {
                        if !std::mem::replace(&mut was_refused, true) {
                            let _ = sender.send(Err(error));
                            wake();
                        }
                    }
                    Err(_) => {}
                }
                if dropped.recv_timeout(pause) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
                pause = MAX_PAUSE.min(pause * 2);
            }
        });
        Dialer { answers, _alive }
    }

    /// Returns a new connection with its key, an error, or `None` if nothing has happened.
    ///
    /// Any failure of the first attempt is reported. While reconnecting, only a wrong key or
    /// another version of the wire format is reported, and only once.
    pub fn answer(&self) -> Option<Result<(Connection, Token), LinkError>> {
        self.answers.try_recv().ok()
    }
}

/// Connects with the stored key if there is one and the host accepts it, or else with the code.
fn connect_first(
    invitation: &Invitation,
    stored_key: Option<Token>,
) -> Result<(Channel, Token), LinkError> {
    match stored_key.map(|key| connect(&invitation.address, Secret::Key(key))) {
        None | Some(Err(LinkError::WrongCode)) => {
            connect(&invitation.address, Secret::Code(invitation.code))
        }
        Some(answer) => answer,
    }
}

/// Connects to the first of the address's sockets that answers, and runs the handshake.
fn connect(address: &Address, secret: Secret) -> Result<(Channel, Token), LinkError> {
    let mut failure = LinkError::Unreachable(address.clone());
    for socket in address.resolve().map_err(|_| LinkError::UnknownName(address.clone()))? {
        match TcpStream::connect_timeout(&socket, CONNECT_TIMEOUT) {
            Ok(stream) => return handshake::run_as_guest(stream, secret, address),
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => {
                failure = LinkError::NoHost(address.clone());
            }
            Err(_) => {}
        }
    }
    Err(failure)
}
