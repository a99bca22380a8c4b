//! The host's access control: checks secrets, limits wrong guesses, and tracks the one guest.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::code::Secret;
use super::connection::OpenChannel;
use super::{Code, Token};

/// After this many wrong guesses the host replaces its code.
pub const MAX_GUESSES: u32 = 5;
/// After a wrong guess, no code is checked for this long on any connection.
pub(super) const GUESS_DELAY: Duration = Duration::from_secs(1);

/// The host's current secrets, the count of wrong guesses, and the guest's connection.
pub(super) struct AccessControl {
    code: Code,
    key: Token,
    wrong_guesses: u32,
    last_wrong: Option<Instant>,
    /// The current guest's connection, which may have ended.
    seated: Option<Arc<OpenChannel>>,
    /// Whether the code admitted someone before the current guest.
    was_taken: bool,
}

/// The verdict on a client's secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Admission {
    Right,
    Wrong,
    /// The guess was wrong and was the last one allowed, so this code replaces the old one.
    NewCode(Code),
    /// A wrong guess was made too recently. The secret must be checked again later.
    NotYet,
}

impl AccessControl {
    pub fn new(code: Code, key: Token, was_taken: bool) -> AccessControl {
        AccessControl { code, key, wrong_guesses: 0, last_wrong: None, seated: None, was_taken }
    }

    /// Returns the current key if `is_key`, or else the current code.
    pub fn secret(&self, is_key: bool) -> Secret {
        if is_key { Secret::Key(self.key) } else { Secret::Code(self.code) }
    }

    /// Decides whether to admit a client, and counts a wrong guess. `is_right` says whether the
    /// client proved that it knows `secret`, which may have been replaced since.
    pub fn judge(&mut self, secret: Secret, is_right: bool, now: Instant) -> Admission {
        match secret {
            Secret::Key(key) if is_right && key == self.key => Admission::Right,
            Secret::Key(_) => Admission::Wrong,
            // A replaced code always fails, so that parallel connections gain no extra guesses.
            Secret::Code(code) if code != self.code => Admission::Wrong,
            _ if self.last_wrong.is_some_and(|then| now < then + GUESS_DELAY) => Admission::NotYet,
            _ if is_right => Admission::Right,
            _ => {
                self.last_wrong = Some(now);
                self.wrong_guesses = (self.wrong_guesses + 1) % MAX_GUESSES;
                if self.wrong_guesses > 0 {
                    return Admission::Wrong;
                }
                self.code = Code::random();
                Admission::NewCode(self.code)
            }
        }
    }

    /// Returns whether the code has already admitted a guest. A client that has sent no frame does
    /// not count, since it may never have received the key.
    pub fn is_taken(&self) -> bool {
        self.was_taken || self.seated.as_ref().is_some_and(|it| it.has_received_a_frame())
    }

    /// Returns [`OpenChannel::liveness`] for the current guest, or `None` if no guest is connected.
    pub fn liveness(&self) -> Option<u64> {
        self.seated.as_ref()?.liveness()
    }

    /// Makes this connection the guest's, with this key. Any previous guest is disconnected.
    pub fn seat(&mut self, open_channel: Arc<OpenChannel>, key: Token) {
        (self.was_taken, self.key) = (self.is_taken(), key);
        self.seated.replace(open_channel).inspect(|old| old.end());
    }
}
