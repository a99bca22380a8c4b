//! What actions and typed text mean in the game that is being played.

use super::scope::Scope;
use super::table::Action;
use crate::engine::Side;
use crate::engine::opening::{Choice, Opening, Task};
use crate::net::shared_game;
use crate::referee::{Act, Contest};

/// The scopes of every word that can be sent to a friend. Typed words use them all, whatever the
/// state of the game, so that a word at the wrong time is refused with the reason.
pub const NETWORK_SCOPES: [Scope; 3] = [Scope::Adjourned, Scope::Finished, Scope::Friend];

/// Returns the scopes that the state of this game makes active, in either front end.
pub fn game_scopes(contest: &Contest) -> impl Iterator<Item = Scope> + use<> {
    let task = contest.opening_under_way().and_then(Opening::task);
    let colour_choice = matches!(task, Some(Task::Choose(_))).then_some(Scope::ColourChoice);
    colour_choice.into_iter().chain([Scope::Game])
}

impl Action {
    /// Returns what the action asks of the referee, or `None` if it is not for the referee.
    pub fn referee_act(self, contest: &Contest) -> Option<Act> {
        let take = |colour| {
            let (held, _) = contest.opening_under_way()?.current_step()?;
            Some(Act::Choose(Choice::taking(colour, held)))
        };
        Some(match self {
            Action::Undo => Act::TakeBack,
            Action::Redo => Act::Redo,
            Action::Resign => Act::Resign,
            Action::OfferDraw => Act::OfferDraw,
            Action::Yes => Act::Answer(true),
            Action::No => Act::Answer(false),
            Action::Pass => Act::Pass,
            Action::Swap => Act::Choose(Choice::Swap),
            Action::Stay => Act::Choose(Choice::Stay),
            Action::AddStones => Act::Choose(Choice::Add),
            Action::OfferTen => Act::Choose(Choice::Offer),
            Action::TakeBlack => take(Side::X)?,
            Action::TakeWhite => take(Side::O)?,
            _ => return None,
        })
    }

    /// Returns the proposal that the action sends to a friend, for proposals that exist only in a
    /// network game. Returns `None` for any other action.
    pub fn proposal(self) -> Option<shared_game::Action> {
        Some(match self {
            Action::Rematch => shared_game::Action::Rematch,
            Action::Adjourn => shared_game::Action::Adjourn,
            Action::ResumeAdjourned => shared_game::Action::Resume,
            _ => return None,
        })
    }
}

/// Parses the number or the letter that the current step of an opening asks for: how many fifth
/// moves to offer, or which offer to keep. The text must be in lower case ASCII.
pub fn opening_step(text: &str, contest: &Contest) -> Option<Act> {
    let opening = contest.opening_under_way()?;
    match (opening.task()?, text.as_bytes()) {
        (Task::Declare, [b'0'..=b'9' | b'-' | b'+', rest @ ..])
            if rest.iter().all(u8::is_ascii_digit) =>
        {
            // The referee refuses 0, and says which numbers it takes.
            Some(Act::Declare(text.parse().unwrap_or(0)))
        }
        (Task::Keep, &[letter @ b'a'..=b'z']) => {
            opening.offers().get(usize::from(letter - b'a')).copied().map(Act::Place)
        }
        _ => None,
    }
}
