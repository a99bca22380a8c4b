//! What two copies say to each other, each as a line of text.

use std::fmt;
use std::time::Duration;

use super::Token;
use crate::net::shared_game::{LogEntry, LogError, Terms};
use crate::record::printable;

/// In characters, so that the longest message fits a frame.
pub const LONGEST_NAME: usize = 60;
pub const LONGEST_CHAT: usize = 200;
const LINES_IN_A_MESSAGE: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// From the host: lines of the log, the first of which has this index. From the guest: the
    /// same, for a host who has lost some.
    Log(usize, Vec<LogEntry>),
    /// From the host, before lines: the seal of the log that they make. From the guest, after them.
    Seal(Token),
    /// From the host, after the whole log, on each new connection.
    Welcome(Welcome),
    /// From the host, instead: the seat is someone else's, so the person there has to be asked.
    Taken,
    /// The guest's answer to either, with their name. Later, a new name from either end.
    Hello(String),
    /// From the guest: a line to add, if the log is this long.
    Act(usize, LogEntry),
    /// From the guest: they have so many lines.
    Seen(usize),
    /// From the guest, on each new connection: how long they have had the turn that the log has
    /// yet to charge, and how long their program was closed.
    Clock {
        thought: Duration,
        closed: Duration,
    },
    Say(String),
    Bye,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Welcome {
    /// Tells one meeting from another.
    pub id: Token,
    pub terms: Terms,
    pub name: String,
}

impl Message {
    /// The log from this index on, in as many messages as it takes.
    pub fn logs(log: &[LogEntry], from: usize) -> impl Iterator<Item = Message> {
        let starts = (from..).step_by(LINES_IN_A_MESSAGE);
        let parts = starts.zip(log[from..].chunks(LINES_IN_A_MESSAGE));
        parts.map(|(start, lines)| Message::Log(start, lines.to_vec()))
    }

    /// `None` for a heartbeat, and for a kind of message that a later release has added.
    pub(super) fn decode(bytes: &[u8]) -> Result<Option<Message>, LogError> {
        let text = str::from_utf8(bytes).map_err(|_| LogError)?.trim_end_matches(' ');
        let (kind, rest) = text.split_once(' ').unwrap_or((text, ""));
        let numbered = || rest.split_once(' ').and_then(|(n, rest)| Some((n.parse().ok()?, rest)));
        let message = match kind {
            "log" => numbered().and_then(|(from, lines)| {
                let lines = lines.split(',').map(|line| line.parse().ok());
                Some(Message::Log(from, lines.collect::<Option<_>>()?))
            }),
            "welcome" => welcome(rest).map(Message::Welcome),
            "hello" => within(rest, LONGEST_NAME).map(Message::Hello),
            "act" => numbered().and_then(|(at, line)| Some(Message::Act(at, line.parse().ok()?))),
            "seen" => rest.parse().ok().map(Message::Seen),
            "say" => within(rest, LONGEST_CHAT).map(Message::Say),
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
    let name = within(name, LONGEST_NAME)?;
    Some(Welcome { id: id.parse().ok()?, terms: terms.parse().ok()?, name })
}

fn clock(text: &str) -> Option<Message> {
    let (thought, closed) = text.split_once(' ')?;
    let [thought, closed] = [thought, closed].map(|it| it.parse().ok().map(Duration::from_millis));
    Some(Message::Clock { thought: thought?, closed: closed? })
}

fn within(text: &str, longest: usize) -> Option<String> {
    (text.chars().count() <= longest).then(|| printable(text).trim().to_owned())
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Message::Log(from, lines) => {
                let lines = Vec::from_iter(lines.iter().map(LogEntry::to_string));
                write!(f, "log {from} {}", lines.join(","))
            }
            Message::Welcome(Welcome { id, terms, name }) => {
                write!(f, "welcome {id} {terms},{name}")
            }
            Message::Hello(name) => write!(f, "hello {name}"),
            Message::Act(at, line) => write!(f, "act {at} {line}"),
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
