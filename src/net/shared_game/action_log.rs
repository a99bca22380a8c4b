//! One side's copy of the log, with the guest's entries that the host has not confirmed yet.
//!
//! The guest sends its first pending entry together with the length of the log, and the host
//! accepts it only at that length. So an entry can be resent any number of times and is played
//! once.
//!
//! An entry that restarts play, such as agreeing to a rematch, is not shown until the other side
//! has it. So a disconnect cannot leave one side with a result that the other has taken back.

use super::entry::{Action, LogEntry};
use super::state::{ActionError, GUEST, SharedGame};
use super::terms::Terms;
use crate::referee::Act;
use crate::referee::player::Player;

/// The other side sent a message or log entry that a correct program never sends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LogError;

/// The log of a network game, and the states that replaying it gives.
#[derive(Clone, Debug)]
pub struct ActionLog {
    log: Vec<LogEntry>,
    /// The state after every entry of `log`.
    agreed: SharedGame,
    /// The guest's own entries that the host has not confirmed yet.
    pending: Vec<LogEntry>,
    /// The state that the user sees. It includes the pending entries that are sure to be accepted,
    /// and excludes an entry that takes effect only once it is confirmed.
    shown: SharedGame,
}

impl ActionLog {
    /// Replays a log, and fails if an entry is illegal. `players` are the host and the guest.
    /// Pending entries that are no longer legal are dropped.
    pub fn new(
        terms: Terms,
        players: [Player; 2],
        log: Vec<LogEntry>,
        pending: Vec<LogEntry>,
    ) -> Result<ActionLog, LogError> {
        let agreed =
            log.iter().try_fold(SharedGame::new(terms, players), |it, &entry| it.after(entry));
        let agreed = agreed.map_err(|_| LogError)?;
        let mut action_log = ActionLog { log, shown: agreed.clone(), agreed, pending };
        action_log.replay_pending();
        Ok(action_log)
    }

    pub fn empty(terms: Terms, players: [Player; 2]) -> ActionLog {
        let agreed = SharedGame::new(terms, players);
        ActionLog { log: Vec::new(), shown: agreed.clone(), agreed, pending: Vec::new() }
    }

    pub fn rename(&mut self, players: [Player; 2]) {
        self.agreed.rename(players.clone());
        self.shown.rename(players);
    }

    pub fn log(&self) -> &[LogEntry] {
        &self.log
    }

    pub fn pending(&self) -> &[LogEntry] {
        &self.pending
    }

    /// Returns the state to show to the user.
    pub fn shown(&self) -> &SharedGame {
        &self.shown
    }

    /// Returns whether an entry is hidden until the other side confirms it. Its author can do
    /// nothing until then.
    pub fn awaits_confirmation(&self) -> bool {
        self.shown.entry_count() < self.log.len() + self.pending.len()
    }

    /// Host only: appends an entry. An entry of the host's that restarts play is not shown until
    /// [`ActionLog::confirm`].
    pub fn append(&mut self, entry: LogEntry) -> Result<(), ActionError> {
        if self.awaits_confirmation() {
            return Err(ActionError::Unconfirmed);
        }
        self.extend(entry)?;
        if entry.seat == GUEST || !self.agreed.is_restart_of(&self.shown) {
            self.confirm();
        }
        Ok(())
    }

    /// Host only: records that the guest has received the whole log.
    pub fn confirm(&mut self) {
        self.shown = self.agreed.clone();
    }

    /// Guest only: adds an entry to those that wait for the host's confirmation.
    pub fn propose(&mut self, entry: LogEntry) -> Result<(), ActionError> {
        if self.awaits_confirmation() {
            return Err(ActionError::Unconfirmed);
        }
        self.shown.after(entry)?;
        self.pending.push(entry);
        self.replay_pending();
        Ok(())
    }

    /// Guest only: appends the next entry from the host. Returns true if it confirms the guest's
    /// own pending entry.
    ///
    /// The host may charge time in the guest's name. Any other action that the guest did not
    /// propose is an error.
    pub fn accept(&mut self, entry: LogEntry) -> Result<bool, LogError> {
        let is_own = entry.seat == GUEST
            && self.pending.first().is_some_and(|first| first.action == entry.action);
        if entry.seat == GUEST && !is_own && !entry.is_only_time() {
            return Err(LogError);
        }
        let earlier_games = self.agreed.earlier_games();
        self.extend(entry).map_err(|_| LogError)?;
        if self.agreed.earlier_games() != earlier_games {
            // The pending entries were meant for the last game, even if they are legal in this one.
            self.pending.clear();
        } else if is_own {
            self.pending.remove(0);
        } else if let Some(first) = self.pending.first_mut()
            && entry.seat == GUEST
            && entry.is_wait()
        {
            first.spent = first.spent.saturating_sub(entry.spent);
        }
        self.replay_pending();
        Ok(is_own)
    }

    fn extend(&mut self, entry: LogEntry) -> Result<(), ActionError> {
        self.agreed = self.agreed.after(entry)?;
        self.log.push(entry);
        Ok(())
    }

    /// Drops the pending entries that are no longer legal, and recalculates `shown`.
    fn replay_pending(&mut self) {
        self.shown = self.agreed.clone();
        let (mut state, mut is_sure) = (self.agreed.clone(), true);
        self.pending.retain(|&entry| {
            let Ok(next) = state.after(entry) else { return false };
            // Accepting a draw or an adjournment is not sure to succeed, because the host may have
            // withdrawn the proposal meanwhile.
            let is_agreed_end =
                matches!(entry.action, Action::Act(Act::Answer(true)) | Action::Adjourn)
                    && next.is_stopped();
            is_sure &= !is_agreed_end && !next.is_restart_of(&state);
            if is_sure {
                self.shown = next.clone();
            }
            state = next;
            true
        });
    }
}
