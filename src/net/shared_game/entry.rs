//! One entry of a network game's log, and its text on the wire and on disk.

use std::time::Duration;
use std::{fmt, str::FromStr};

use super::terms::Terms;
use crate::engine::opening::OpeningAction;
use crate::referee::{Act, Seat};

const SEATS: [&str; 2] = ["host", "guest"];
/// The start of the word that proposes another game. Its terms follow, with slashes for spaces.
const GAME_PREFIX: &str = "game=";
/// The word for each action, apart from stones and opening actions, which `OpeningAction` spells.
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

/// Something that a player does in a network game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// An action for the referee. A takeback is only a proposal, which needs the opponent's
    /// consent.
    Act(Act),
    /// Proposes a rematch, or agrees to one.
    Rematch,
    /// Proposes another game on these terms, or agrees to it. An unfinished game stays unfinished.
    Game(Terms),
    /// Proposes to pause the game and its clocks, or agrees to do so.
    Adjourn,
    /// Proposes to resume an adjourned game, or agrees to do so.
    Resume,
    /// Records a disconnect. Charges the entry's time to the player's allowance for disconnects,
    /// and any excess to their clock.
    Away,
}

impl Action {
    /// Returns the action's word in the log, or `None` for an action that a log cannot hold, such
    /// as redo.
    pub fn word(self) -> Option<String> {
        match self {
            Action::Act(act) if let Some(action) = act.opening_action() => Some(action.to_string()),
            Action::Game(terms) => Some(format!("{GAME_PREFIX}{terms}").replace(' ', "/")),
            _ => WORDS.into_iter().find(|it| it.1 == self).map(|it| it.0.to_owned()),
        }
    }

    fn parse(word: &str) -> Option<Action> {
        if let Some(terms) = word.strip_prefix(GAME_PREFIX) {
            return terms.replace('/', " ").parse().ok().map(Action::Game);
        }
        let named = WORDS.into_iter().find(|it| it.0 == word).map(|it| it.1);
        named.or_else(|| OpeningAction::parse(word).map(|action| Action::Act(action.into())))
    }
}

/// A player's action with the time that it took. Its text is, for example, `guest h8 1250`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LogEntry {
    pub seat: Seat,
    pub action: Action,
    /// The time charged to this seat's clock or allowance for disconnects, in whole milliseconds.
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

    /// Returns whether the entry only charges time.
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
