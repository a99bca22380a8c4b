//! Whom a host lets in: the code, the count of wrong guesses, and the one seat for a guest.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::code::Secret;
use super::connection::Live;
use super::{Code, Token};

/// After so many wrong guesses there is a new code.
pub const MOST_GUESSES: u32 = 5;
/// After a wrong guess no code is judged for this long, on any connection.
pub(super) const AFTER_A_GUESS: Duration = Duration::from_secs(1);

pub(super) struct Door {
    code: Code,
    key: Token,
    wrong_guesses: u32,
    last_wrong: Option<Instant>,
    seated: Option<Arc<Live>>,
    /// Whether the code has admitted someone before the one who is seated.
    was_taken: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Admission {
    Right,
    Wrong,
    /// Wrong, and the last guess that was allowed.
    NewCode(Code),
    NotYet,
}

impl Door {
    pub fn new(code: Code, key: Token, was_taken: bool) -> Door {
        Door { code, key, wrong_guesses: 0, last_wrong: None, seated: None, was_taken }
    }

    pub fn secret(&self, is_key: bool) -> Secret {
        if is_key { Secret::Key(self.key) } else { Secret::Code(self.code) }
    }

    /// Judges a proof that was held against this secret.
    pub fn judge(&mut self, secret: Secret, is_right: bool, now: Instant) -> Admission {
        match secret {
            Secret::Key(key) if is_right && key == self.key => Admission::Right,
            Secret::Key(_) => Admission::Wrong,
            // Many connections at once must not make for more guesses at one code.
            Secret::Code(code) if code != self.code => Admission::Wrong,
            _ if self.last_wrong.is_some_and(|then| now < then + AFTER_A_GUESS) => {
                Admission::NotYet
            }
            _ if is_right => Admission::Right,
            _ => {
                self.last_wrong = Some(now);
                self.wrong_guesses = (self.wrong_guesses + 1) % MOST_GUESSES;
                if self.wrong_guesses > 0 {
                    return Admission::Wrong;
                }
                self.code = Code::random();
                Admission::NewCode(self.code)
            }
        }
    }

    /// Whether the code has admitted its one person. A caller who never spoke may not have the key.
    pub fn is_taken(&self) -> bool {
        self.was_taken || self.seated.as_ref().is_some_and(|it| it.has_spoken())
    }

    /// As [`Live::pulse`], of the guest who is seated.
    pub fn pulse(&self) -> Option<u64> {
        self.seated.as_ref()?.pulse()
    }

    /// Replaces any guest before, and their key.
    pub fn seat(&mut self, live: Arc<Live>, key: Token) {
        (self.was_taken, self.key) = (self.is_taken(), key);
        self.seated.replace(live).inspect(|old| old.end());
    }
}
