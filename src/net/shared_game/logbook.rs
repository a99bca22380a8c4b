//! One copy's log, and the guest's own lines that the host has yet to confirm.
//!
//! A guest sends the first of those with the length of the log, and the host takes it only at that
//! length. So it can be sent any number of times, and is played once.
//!
//! An agreement that starts play again is not shown until the other copy has it. So a cut cannot
//! leave one copy with a result that the other has taken back.

use super::{Action, Denial, GUEST, LogEntry, SharedGame, Terms};
use crate::referee::Act;
use crate::referee::player::Player;

/// The friend's program has sent what an honest one never does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LogError;

#[derive(Clone, Debug)]
pub struct ActionLog {
    log: Vec<LogEntry>,
    agreed: SharedGame,
    pending: Vec<LogEntry>,
    /// With the pending lines as far as they are sure to stand, and without a line that is held up.
    shown: SharedGame,
}

impl ActionLog {
    /// `players` are the host and the guest. Pending lines that no longer fit are dropped.
    pub fn new(
        terms: Terms,
        players: [Player; 2],
        log: Vec<LogEntry>,
        pending: Vec<LogEntry>,
    ) -> Result<ActionLog, LogError> {
        let agreed =
            log.iter().try_fold(SharedGame::new(terms, players), |it, &line| it.after(line));
        let agreed = agreed.map_err(|_| LogError)?;
        let mut book = ActionLog { log, shown: agreed.clone(), agreed, pending };
        book.fit_pending();
        Ok(book)
    }

    pub fn empty(terms: Terms, players: [Player; 2]) -> ActionLog {
        let agreed = SharedGame::new(terms, players);
        ActionLog { log: Vec::new(), shown: agreed.clone(), agreed, pending: Vec::new() }
    }

    pub fn rename(&mut self, players: [Player; 2]) {
        self.agreed.rename(players.clone());
        self.shown.rename(players);
    }

    pub fn terms(&self) -> Terms {
        Terms::of(self.agreed.contest())
    }

    pub fn log(&self) -> &[LogEntry] {
        &self.log
    }

    pub fn pending(&self) -> &[LogEntry] {
        &self.pending
    }

    pub fn shown(&self) -> &SharedGame {
        &self.shown
    }

    /// Whether a line is not shown, so that its author can do nothing until the other copy has it.
    pub fn is_held_up(&self) -> bool {
        self.shown.lines < self.log.len() + self.pending.len()
    }

    /// The host adds a line. One that starts play again is held up until [`ActionLog::confirm`].
    pub fn append(&mut self, line: LogEntry) -> Result<(), Denial> {
        if self.is_held_up() {
            return Err(Denial::Unconfirmed);
        }
        self.extend(line)?;
        if line.seat == GUEST || !self.agreed.is_restart_of(&self.shown) {
            self.confirm();
        }
        Ok(())
    }

    /// The host learns that the guest has the whole log.
    pub fn confirm(&mut self) {
        self.shown = self.agreed.clone();
    }

    /// The guest adds one of their own, for the host to confirm.
    pub fn propose(&mut self, line: LogEntry) -> Result<(), Denial> {
        if self.is_held_up() {
            return Err(Denial::Unconfirmed);
        }
        self.shown.after(line)?;
        self.pending.push(line);
        self.fit_pending();
        Ok(())
    }

    /// The guest takes the host's next line, and says whether it only confirms their own. The host
    /// rules on time, but can do nothing else in the guest's name.
    pub fn accept(&mut self, line: LogEntry) -> Result<bool, LogError> {
        let is_own = line.seat == GUEST
            && self.pending.first().is_some_and(|first| first.action == line.action);
        if line.seat == GUEST && !is_own && !line.is_only_time() {
            return Err(LogError);
        }
        self.extend(line).map_err(|_| LogError)?;
        if is_own {
            self.pending.remove(0);
        } else if let Some(first) = self.pending.first_mut()
            && line.seat == GUEST
            && line.is_wait()
        {
            first.spent = first.spent.saturating_sub(line.spent);
        }
        self.fit_pending();
        Ok(is_own)
    }

    fn extend(&mut self, line: LogEntry) -> Result<(), Denial> {
        self.agreed = self.agreed.after(line)?;
        self.log.push(line);
        Ok(())
    }

    fn fit_pending(&mut self) {
        self.shown = self.agreed.clone();
        let (mut meeting, mut is_sure) = (self.agreed.clone(), true);
        self.pending.retain(|&line| {
            let Ok(next) = meeting.after(line) else { return false };
            // The host may have withdrawn what the guest agrees to.
            let is_agreed_end =
                matches!(line.action, Action::Act(Act::Answer(true)) | Action::Adjourn)
                    && next.is_at_rest();
            is_sure &= !is_agreed_end && !next.is_restart_of(&meeting);
            if is_sure {
                self.shown = next.clone();
            }
            meeting = next;
            true
        });
    }
}
