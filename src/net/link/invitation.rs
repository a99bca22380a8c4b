//! The `inarow join ADDRESS CODE` line that a host sends to the friend.

use std::{fmt, str::FromStr};

use super::{Address, Code, LinkError};
use crate::record::list;

const COMMAND: &str = "inarow join";

/// Everything that a guest needs in order to join a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub address: Address,
    pub code: Code,
}

impl Invitation {
    /// Returns whether pasted text is meant as an invitation. A game record that merely quotes one
    /// is excluded by its length or its opening bracket.
    pub fn appears_in(text: &str) -> bool {
        text.len() < 1000
            && !text.trim_start().starts_with('(')
            && normalise(text).contains(COMMAND)
    }
}

/// Normalises pasted text to lower case and single spaces, with full-width characters as ASCII and
/// without backticks.
fn normalise(text: &str) -> String {
    list::join(list::narrow(text).to_lowercase().replace(['`', '\u{feff}'], " ").split_whitespace())
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{COMMAND} {} {}", self.address.as_shell_word(), self.code)
    }
}

impl FromStr for Invitation {
    type Err = LinkError;

    /// Parses the address and code, with or without the command, and even inside a longer message.
    fn from_str(text: &str) -> Result<Invitation, LinkError> {
        let text = normalise(text);
        let line = text.split_once(COMMAND).map_or(&*text, |(_, rest)| rest.trim_start());
        let line = line.strip_prefix("join ").unwrap_or(line);
        let (address, rest) = line.split_once(' ').unwrap_or((line, ""));
        let address = address.parse()?;
        let first_word = rest.split([' ', ',', '。']).next().unwrap_or(rest);
        Ok(Invitation { address, code: first_word.parse().or_else(|_| rest.parse())? })
    }
}
