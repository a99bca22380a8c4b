//! The conditions under which an action is worth offering.

use crate::app::{NetworkSession, Session};
use crate::engine::opening::{Choice, Opening};

/// Something that must be true of the session for an action to be offered.
///
/// An action whose condition fails is still understood, so that the person can be told why it is
/// refused. Every condition except `NoFriendPlaying` is about the game that is being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Condition {
    /// No network game is under way. The coach or another game would be cheating then.
    NoFriendPlaying,
    /// The game on the board is not an unfinished one with a friend, by network or by message.
    MayCoach,
    /// No network game is open, whether or not it is under way.
    NoFriend,
    /// A player has made a move or taken a step of the opening.
    Begun,
    InProgress,
    Ended,
    HasMoves,
    /// There is a move to take back, or a replaced game to restore.
    CanUndo,
    CanRedo,
    CanPass,
    /// A person is playing one of the computer's levels.
    AgainstLevel,
    /// A computer is thinking about its turn, or is paused at it.
    ComputerToAct,
    /// The current step of the opening has this choice.
    CanChoose(Choice),
    /// A clock is running in a network game.
    ClockRunning,
}

impl Condition {
    pub(super) fn holds(self, session: &Session) -> bool {
        let contest = session.contest();
        match self {
            Condition::NoFriendPlaying => !session.is_playing_live(),
            Condition::MayCoach => session.allows_coaching(),
            Condition::Begun => contest.has_begun(),
            Condition::InProgress => contest.finish().is_none(),
            Condition::Ended => contest.finish().is_some(),
            Condition::HasMoves => !contest.game().moves().is_empty(),
            Condition::CanUndo if let Some(message) = session.message() => message.can_undo(),
            Condition::CanUndo => contest.can_take_back() || session.local.can_restore_replaced(),
            Condition::CanRedo => contest.can_redo(),
            Condition::NoFriend => session.network().is_none(),
            Condition::AgainstLevel => contest.person_and_level().is_some(),
            Condition::ComputerToAct => {
                session.local.thinking_seat().is_some() || session.local.is_paused()
            }
            Condition::CanPass => contest.allows_a_pass(),
            Condition::CanChoose(choice) => {
                let task = contest.opening_under_way().and_then(Opening::task);
                task.is_some_and(|task| task.choices().any(|it| it == choice))
            }
            Condition::ClockRunning => {
                session.network().and_then(NetworkSession::running_clock).is_some()
            }
        }
    }
}
