//! The guest's part of a network game: it follows the host's log and proposes entries for it.

use super::state::{NetworkSession, Presence, Role};
use crate::app::NetworkNotice;
use crate::net::link::{Message, Welcome};
use crate::net::shared_game::{ActionError, ActionLog, LogEntry, LogError};

impl NetworkSession {
    /// Handles the outcome of dialling the host again. Returns whether there was an outcome.
    pub(super) fn poll_dialer(&mut self) -> bool {
        let Role::Guest(guest) = &mut self.role else { return false };
        match guest.dialer.answer() {
            None => return false,
            Some(Ok((connection, _))) => {
                guest.history.take();
                (guest.has_returned_log, guest.sent_at) = (false, None);
                self.disconnect();
                self.connection = Some(connection);
            }
            Some(Err(error)) => self.notify(NetworkNotice::LockedOut(error)),
        }
        true
    }

    pub(super) fn handle_host_message(&mut self, message: Message) -> Result<(), LogError> {
        let Role::Guest(guest) = &mut self.role else { return Ok(()) };
        if self.presence != Presence::Here {
            let Some(welcome) = guest.gather(message)? else { return Ok(()) };
            let history = guest.history.take();
            return self.catch_up(welcome, &history);
        }
        match message {
            Message::Seal(seal) => guest.seal = Some(seal),
            Message::Log(from, lines) if from == self.log.log().len() => {
                self.files.stored.seal = guest.seal;
                self.accept(&lines)?;
                self.save();
                self.report();
            }
            Message::Hello(name) => self.name_friend(name),
            _ => return Err(LogError),
        }
        Ok(())
    }

    /// Brings this copy's log into line with the host's `history` after connecting.
    pub(super) fn catch_up(
        &mut self,
        welcome: Welcome,
        history: &[LogEntry],
    ) -> Result<(), LogError> {
        let Role::Guest(guest) = &mut self.role else { return Ok(()) };
        if (welcome.id, welcome.terms) != (self.files.stored.id, self.files.stored.terms) {
            return Err(LogError);
        }
        let new_seal = guest.seal;
        match (history.strip_prefix(self.log.log()), self.files.stored.seal) {
            (Some(unseen), _) => self.accept(unseen)?,
            // The host has lost entries. The guest returns its log, and the host then sends it
            // anew.
            (None, Some(seal)) if !std::mem::replace(&mut guest.has_returned_log, true) => {
                let log = Message::logs(self.log.log(), 0);
                log.chain([Message::Seal(seal)]).for_each(|message| self.send(message));
                return Ok(());
            }
            (None, _) => self.adopt(history)?,
        }
        self.files.stored.seal = new_seal;
        self.greet(welcome.name);
        self.send(Message::Hello(self.files.stored.name.clone()));
        self.report_time();
        self.report();
        self.offer_to_resume();
        Ok(())
    }

    /// Replaces this copy's log with the host's, which does not continue it. The game played so far
    /// stays in its own file.
    pub(super) fn adopt(&mut self, history: &[LogEntry]) -> Result<(), LogError> {
        let players = self.files.stored.players();
        self.log = ActionLog::new(self.files.stored.terms, players, history.to_vec(), Vec::new())?;
        self.files.leave_game();
        self.begin_turn();
        self.notify(NetworkNotice::LogsDiffer);
        Ok(())
    }

    /// Appends entries that the host has confirmed.
    fn accept(&mut self, lines: &[LogEntry]) -> Result<(), LogError> {
        for &entry in lines {
            let before = self.shared_game().clone();
            let was_shown = before.entry_count() > self.log.log().len();
            if !(self.log.accept(entry)? && was_shown) {
                self.after_entry(entry, &before);
            }
        }
        Ok(())
    }

    /// Shows the user's entry at once, and keeps it pending until the host confirms it.
    pub(super) fn propose(&mut self, entry: LogEntry) -> Result<(), ActionError> {
        let before = self.shared_game().clone();
        self.log.propose(entry)?;
        if !self.log.awaits_confirmation() {
            self.after_entry(entry, &before);
        }
        self.save();
        self.send_pending();
        Ok(())
    }

    /// Acknowledges the log to the host, and sends the first pending entry.
    fn report(&mut self) {
        self.send(Message::Seen(self.log.log().len()));
        self.send_pending();
    }

    fn send_pending(&mut self) {
        let at = self.log.log().len();
        if let (Role::Guest(guest), Some(&entry)) = (&mut self.role, self.log.pending().first())
            && self.presence == Presence::Here
            && guest.sent_at.replace(at) != Some(at)
        {
            self.send(Message::Act(at, entry));
        }
    }
}
