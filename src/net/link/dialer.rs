//! The guest's end: it calls once with the code or a kept key, and after each cut again and again
//! with its key.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use super::code::Secret;
use super::connection::Live;
use super::handshake::{self, Channel};
use super::{Address, Connection, Invitation, Obstacle, Token, Waker};

const TO_CONNECT: Duration = Duration::from_secs(5);
/// The pause between calls doubles from the one to the other.
const FIRST_PAUSE: Duration = Duration::from_millis(125);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// Dropping it ends the calling.
pub struct Dialer {
    answers: Receiver<Result<(Connection, Token), Obstacle>>,
    _held: Sender<()>,
}

impl Dialer {
    /// `kept` is the key of an earlier run. If the host has another now, the code is tried.
    pub fn start(invitation: Invitation, kept: Option<Token>, wake: Waker) -> Dialer {
        let ((sender, answers), (_held, dropped)) = (channel(), channel());
        thread::spawn(move || {
            let (mut key, mut pause, mut was_refused) = (None, FIRST_PAUSE, false);
            loop {
                let answer = match key {
                    Some(key) => call(&invitation.address, Secret::Key(key)),
                    None => first_call(&invitation, kept),
                };
                match answer {
                    Ok((channel, new)) => {
                        (key, pause, was_refused) = (Some(new), FIRST_PAUSE, false);
                        Live::new(channel).serve(&wake, |it| drop(sender.send(Ok((it, new)))));
                    }
                    // Whoever answers at that address gets one guess at the code, and no more.
                    Err(why) if key.is_none() => {
                        let _ = sender.send(Err(why));
                        return wake();
                    }
                    Err(why @ (Obstacle::WrongCode | Obstacle::OtherVersion(_))) => {
                        if !std::mem::replace(&mut was_refused, true) {
                            let _ = sender.send(Err(why));
                            wake();
                        }
                    }
                    Err(_) => {}
                }
                if dropped.recv_timeout(pause) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
                pause = LONGEST_PAUSE.min(pause * 2);
            }
        });
        Dialer { answers, _held }
    }

    /// A new connection with its key, or why the first call failed. After that, only a refusal is
    /// told, and once.
    pub fn answer(&self) -> Option<Result<(Connection, Token), Obstacle>> {
        self.answers.try_recv().ok()
    }
}

fn first_call(invitation: &Invitation, kept: Option<Token>) -> Result<(Channel, Token), Obstacle> {
    match kept.map(|key| call(&invitation.address, Secret::Key(key))) {
        None | Some(Err(Obstacle::WrongCode)) => {
            call(&invitation.address, Secret::Code(invitation.code))
        }
        Some(answer) => answer,
    }
}

fn call(address: &Address, secret: Secret) -> Result<(Channel, Token), Obstacle> {
    let mut obstacle = Obstacle::Unreachable(address.clone());
    for socket in address.resolve()? {
        match TcpStream::connect_timeout(&socket, TO_CONNECT) {
            Ok(stream) => return handshake::knock(stream, secret, address),
            Err(why) if why.kind() == ErrorKind::ConnectionRefused => {
                obstacle = Obstacle::NoHost(address.clone());
            }
            Err(_) => {}
        }
    }
    Err(obstacle)
}
