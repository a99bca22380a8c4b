//! A line of a meeting's log, as the link carries it and as it is stored.

use std::time::Duration;
use std::{fmt, str::FromStr};

use crate::engine::opening::OpeningAction;
use crate::referee::{Act, Seat};

const SEATS: [&str; 2] = ["host", "guest"];
/// Beside the deeds of an opening, which include every stone.
const WORDS: [(&str, Action); 11] = [
    ("pass", Action::Act(Act::Pass)),
    ("resign", Action::Act(Act::Resign)),
    ("draw", Action::Act(Act::OfferDraw)),
    ("undo", Action::Act(Act::TakeBack)),
    ("yes", Action::Act(Act::Answer(true))),
    ("no", Action::Act(Act::Answer(false))),
    ("wait", Action::Act(Act::Wait)),
    ("rematch", Action::Rematch),
    ("adjourn", Action::Adjourn),
    ("resume", Action::Resume),
    ("away", Action::Away),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A takeback is only proposed.
    Act(Act),
    /// Proposes one, or agrees to it.
    Rematch,
    /// Proposes to stop the clocks and the game, or agrees to it.
    Adjourn,
    /// The same for going on afterwards.
    Resume,
    /// The line's time draws on the seat's allowance, and beyond that on its clock.
    Away,
}

impl Action {
    /// `None` for an act that a log cannot hold, such as redo.
    pub fn word(self) -> Option<String> {
        match self {
            Action::Act(act) if let Some(deed) = act.deed() => Some(deed.to_string()),
            _ => WORDS.into_iter().find(|it| it.1 == self).map(|it| it.0.to_owned()),
        }
    }

    fn parse(word: &str) -> Option<Action> {
        let named = WORDS.into_iter().find(|it| it.0 == word).map(|it| it.1);
        named.or_else(|| OpeningAction::parse(word).map(|deed| Action::Act(deed.into())))
    }
}

/// It is written `guest h8 1250`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LogEntry {
    pub seat: Seat,
    pub action: Action,
    /// What it took off this seat's clock or allowance, in whole milliseconds.
    pub spent: Duration,
}

impl LogEntry {
    pub fn new(seat: Seat, action: Action, spent: Duration) -> LogEntry {
        let milliseconds = u32::try_from(spent.as_millis()).unwrap_or(u32::MAX);
        LogEntry { seat, action, spent: Duration::from_millis(milliseconds.into()) }
    }

    pub fn is_wait(self) -> bool {
        self.action == Action::Act(Act::Wait)
    }

    /// Whether it does nothing but account for time.
    pub fn is_only_time(self) -> bool {
        self.is_wait() || self.action == Action::Away
    }

    fn parse(text: &str) -> Option<LogEntry> {
        let [seat, word, spent] = *Vec::from_iter(text.split(' ')) else { return None };
        Some(LogEntry {
            seat: Seat::BOTH[SEATS.iter().position(|&it| it == seat)?],
            action: Action::parse(word)?,
            spent: Duration::from_millis(spent.parse::<u32>().ok()?.into()),
        })
    }
}

impl fmt::Display for LogEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = self.action.word().unwrap_or_default();
        write!(f, "{} {word} {}", SEATS[self.seat.index()], self.spent.as_millis())
    }
}

impl FromStr for LogEntry {
    type Err = ();

    fn from_str(text: &str) -> Result<LogEntry, ()> {
        LogEntry::parse(text).ok_or(())
    }
}
