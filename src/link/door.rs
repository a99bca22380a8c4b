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
    pub seated: Option<Arc<Live>>,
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
    pub fn new(code: Code, key: Token) -> Door {
        Door { code, key, wrong_guesses: 0, last_wrong: None, seated: None }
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

    /// The key for a guest who is let in. One who came with the code replaces any guest before them.
    pub fn key_for(&mut self, secret: Secret) -> Token {
        if let Secret::Code(_) = secret {
            self.key = Token::random();
        }
        self.key
    }
}
