//! The secrets with which a guest authenticates: the short code and the long key.

use std::{fmt, str::FromStr};

use super::LinkError;
use crate::record::list;

const DIGITS: usize = 9;

/// The nine-digit code that the host gives the friend. Digits can be read aloud in any language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(u32);

impl Code {
    pub fn random() -> Code {
        Code(rand::random_range(0..10u32.pow(DIGITS as u32)))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:03}-{:03}-{:03}", self.0 / 1_000_000, self.0 / 1000 % 1000, self.0 % 1000)
    }
}

impl FromStr for Code {
    type Err = LinkError;

    /// Parses nine digits, ignoring any spaces and punctuation between them.
    fn from_str(text: &str) -> Result<Code, LinkError> {
        let digits = list::narrow(text).replace(|it: char| !it.is_alphanumeric(), "");
        let number = digits.parse().ok().filter(|_| digits.len() == DIGITS);
        number.map(Code).ok_or_else(|| LinkError::NotACode(text.to_owned()))
    }
}

/// A random 128-bit number, used as a key, an identifier or a seal (an HMAC of the log).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token(pub(super) [u8; 16]);

impl Token {
    pub fn random() -> Token {
        Token(rand::random())
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

impl FromStr for Token {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Token, Self::Err> {
        u128::from_str_radix(text, 16).map(|number| Token(number.to_be_bytes()))
    }
}

/// The secret that a guest connects with. The first connection uses the code. Later ones use the
/// key that the host then issued, so that a stranger who uses up the guesses cannot lock the guest
/// out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Secret {
    Code(Code),
    Key(Token),
}

impl Secret {
    /// Returns the secret as the password for SPAKE2.
    pub fn password(self) -> String {
        match self {
            Secret::Code(code) => code.to_string(),
            Secret::Key(key) => key.to_string(),
        }
    }
}
