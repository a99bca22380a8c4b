//! The messages that the host and the guest exchange, each encoded as a line of text.

use std::fmt;
use std::time::Duration;

use super::Token;
use crate::net::shared_game::{LogEntry, LogError, Terms};
use crate::record::printable;

/// The maximum length of a player's name in characters, chosen so that every message fits a frame.
pub const MAX_NAME_CHARS: usize = 60;
/// The maximum length of a chat message in characters.
pub const MAX_CHAT_CHARS: usize = 200;
/// The most bytes of log entries in one message, which leaves room in a frame for the rest.
const MAX_ENTRY_BYTES: usize = 900;

/// A message of the wire format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// The index in the log of the first entry sent, and the entries. The guest sends entries this
    /// way only to a host that has lost entries.
    Log(usize, Vec<LogEntry>),
    /// The seal (the host's HMAC) of the whole log. The host sends it before log entries, and the
    /// guest after them.
    Seal(Token),
    /// From the host on each new connection, after the whole log.
    Welcome(Welcome),
    /// From the host, in place of the log and welcome: the seat belongs to another guest, so the
    /// host's user must consent.
    Taken,
    /// The guest's name, in answer to `Welcome` or `Taken`. Later it announces a new name from
    /// either end.
    Hello(String),
    /// From the guest: a length and an entry. The host appends the entry only if its log has
    /// exactly that length.
    Act(usize, LogEntry),
    /// From the guest: the number of log entries that it has.
    Seen(usize),
    /// From the guest on each new connection: its thinking time in this turn that the log has not
    /// charged yet, and how long its program was closed.
    Clock { thought: Duration, closed: Duration },
    /// A chat message.
    Say(String),
    /// The sender is leaving.
    Bye,
}

/// The host's description of the game, sent on each new connection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Welcome {
    /// The random identifier of this network game.
    pub id: Token,
    pub terms: Terms,
    /// The host's name.
    pub name: String,
}

impl Message {
    /// Splits the log, starting at index `from`, into as many messages as it needs.
    pub fn logs(log: &[LogEntry], from: usize) -> impl Iterator<Item = Message> {
        let mut start = from;
        std::iter::from_fn(move || {
            let mut bytes = 0;
            let fits = |entry: &&LogEntry| {
                bytes += entry.to_string().len() + 1;
                bytes <= MAX_ENTRY_BYTES
            };
            let entries = Vec::from_iter(log[start..].iter().take_while(fits).copied());
            start += entries.len();
            (!entries.is_empty()).then(|| Message::Log(start - entries.len(), entries))
        })
    }

    /// Parses a message. Returns `Ok(None)` for a heartbeat, and for an unknown kind of message,
    /// which a later release may have added.
    pub(super) fn decode(bytes: &[u8]) -> Result<Option<Message>, LogError> {
        let text = str::from_utf8(bytes).map_err(|_| LogError)?.trim_end_matches(' ');
        let (kind, rest) = text.split_once(' ').unwrap_or((text, ""));
        let numbered = || rest.split_once(' ').and_then(|(n, rest)| Some((n.parse().ok()?, rest)));
        let message = match kind {
            "log" => numbered().and_then(|(from, entries)| {
                let entries = entries.split(',').map(|entry| entry.parse().ok());
                Some(Message::Log(from, entries.collect::<Option<_>>()?))
            }),
            "welcome" => welcome(rest).map(Message::Welcome),
            "hello" => checked_text(rest, MAX_NAME_CHARS).map(Message::Hello),
            "act" => numbered().and_then(|(at, entry)| Some(Message::Act(at, entry.parse().ok()?))),
            "seen" => rest.parse().ok().map(Message::Seen),
            "say" => checked_text(rest, MAX_CHAT_CHARS).map(Message::Say),
            "clock" => clock(rest),
            "seal" => rest.parse().ok().map(Message::Seal),
            "taken" => Some(Message::Taken),
            "bye" => Some(Message::Bye),
            _ => return Ok(None),
        };
        message.map(Some).ok_or(LogError)
    }
}

fn welcome(text: &str) -> Option<Welcome> {
    let (id, rest) = text.split_once(' ')?;
    let (terms, name) = rest.split_once(',')?;
    let name = checked_text(name, MAX_NAME_CHARS)?;
    Some(Welcome { id: id.parse().ok()?, terms: terms.parse().ok()?, name })
}

fn clock(text: &str) -> Option<Message> {
    let (thought, closed) = text.split_once(' ')?;
    let [thought, closed] = [thought, closed].map(|it| it.parse().ok().map(Duration::from_millis));
    Some(Message::Clock { thought: thought?, closed: closed? })
}

/// Returns `text` made safe to print, or `None` if it has more than `max_chars` characters.
fn checked_text(text: &str, max_chars: usize) -> Option<String> {
    (text.chars().count() <= max_chars).then(|| printable(text).trim().to_owned())
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Message::Log(from, entries) => {
                let entries = Vec::from_iter(entries.iter().map(LogEntry::to_string));
                write!(f, "log {from} {}", entries.join(","))
            }
            Message::Welcome(Welcome { id, terms, name }) => {
                write!(f, "welcome {id} {terms},{name}")
            }
            Message::Hello(name) => write!(f, "hello {name}"),
            Message::Act(at, entry) => write!(f, "act {at} {entry}"),
            Message::Seen(count) => write!(f, "seen {count}"),
            Message::Say(text) => write!(f, "say {text}"),
            Message::Clock { thought, closed } => {
                write!(f, "clock {} {}", thought.as_millis(), closed.as_millis())
            }
            Message::Seal(seal) => write!(f, "seal {seal}"),
            Message::Taken => f.write_str("taken"),
            Message::Bye => f.write_str("bye"),
        }
    }
}
