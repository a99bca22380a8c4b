//! What happens when the friend connects, loses the connection or leaves.

use std::time::Duration;

use super::state::{Alert, NetworkSession, Presence, Role};
use crate::app::NetworkNotice;
use crate::net::shared_game::{Action, HOST, LogEntry};

impl NetworkSession {
    /// Notes that the friend has connected, for the first time or again.
    pub(super) fn greet(&mut self, name: String) {
        let is_new = self.presence == Presence::Awaited || self.files.stored.friend != name;
        // A guest who has just run `join` was not waiting.
        let was_waiting = self.seat() == HOST || self.presence != Presence::Awaited;
        self.alert = was_waiting.then_some(Alert::Arrived);
        (self.presence, self.has_started) = (Presence::Here, true);
        self.name_friend(name);
        self.notify(if is_new { NetworkNotice::Connected } else { NetworkNotice::Reconnected });
    }

    /// Proposes to resume an adjourned game at the first connection, since the user started the
    /// program in order to play it.
    pub(super) fn offer_to_resume(&mut self) {
        if !std::mem::replace(&mut self.has_greeted, true) && self.shared_game().is_adjourned() {
            // The log refuses the proposal if an earlier run has already made it.
            let _ = self.add(LogEntry::new(self.seat(), Action::Resume, Duration::ZERO));
        }
    }

    pub(super) fn name_friend(&mut self, name: String) {
        self.files.stored.friend = name;
        self.log.rename(self.files.stored.players());
        self.save();
    }

    /// Drops the connection. Returns whether the friend was connected.
    pub(super) fn disconnect(&mut self) -> bool {
        self.connection = None;
        let was_here = self.presence == Presence::Here;
        if was_here {
            self.presence = Presence::Disconnected;
        }
        was_here
    }

    /// Handles the friend's goodbye.
    pub(super) fn handle_goodbye(&mut self) {
        if !self.disconnect() {
            return;
        }
        self.presence = Presence::Away;
        if self.shared_game().is_finished() && self.has_nothing_to_deliver() {
            self.close();
        }
        self.notify(if self.presence == Presence::Gone {
            NetworkNotice::Gone
        } else {
            NetworkNotice::Away
        });
    }

    /// Whether the friend has every entry that matters. A proposal of a further game may be
    /// lost, but the end of a game may not.
    pub(super) fn has_nothing_to_deliver(&self) -> bool {
        let undelivered = match &self.role {
            Role::Host(host) => &self.log.log()[host.acknowledged..],
            Role::Guest(_) | Role::Closed => self.log.pending(),
        };
        let is_agreeing = self.awaits_confirmation() && self.seat() == HOST;
        let is_proposal = |it: &LogEntry| matches!(it.action, Action::Rematch | Action::Game(_));
        !is_agreeing && undelivered.iter().all(is_proposal)
    }

    /// Ends the session for good.
    pub(super) fn close(&mut self) {
        self.presence = Presence::Gone;
        self.save();
        self.role = Role::Closed;
    }
}
