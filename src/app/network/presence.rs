//! The friend's coming and going.

use std::time::Duration;

use super::{End, NetworkSession, News};
use crate::net::shared_game::{Action, HOST, LogEntry};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// A host's friend has not come yet.
    Awaited,
    Here,
    Cut,
    /// They have said goodbye, with a game to come back to.
    Away,
    /// For good: nothing listens or calls any more.
    Gone,
}

impl NetworkSession {
    /// The friend is here, for the first time or again.
    pub(super) fn greet(&mut self, name: String) {
        let is_new = self.presence == Presence::Awaited || self.keeping.kept.friend != name;
        (self.presence, self.has_started) = (Presence::Here, true);
        self.name_friend(name);
        self.tell(if is_new { News::Met } else { News::Back });
    }

    /// To start the program on an adjourned game is to ask to go on with it.
    pub(super) fn offer_to_resume(&mut self) {
        if !std::mem::replace(&mut self.has_greeted, true) && self.meeting().is_adjourned() {
            // It is refused if an earlier run has asked already.
            let _ = self.add(LogEntry::new(self.seat(), Action::Resume, Duration::ZERO));
        }
    }

    pub(super) fn name_friend(&mut self, name: String) {
        self.keeping.kept.friend = name;
        self.book.rename(self.keeping.kept.players());
        self.keep();
    }

    /// Says whether the friend was here.
    pub(super) fn hang_up(&mut self) -> bool {
        self.connection = None;
        let was_here = self.presence == Presence::Here;
        if was_here {
            self.presence = Presence::Cut;
        }
        was_here
    }

    pub(super) fn part(&mut self) {
        if !self.hang_up() {
            return;
        }
        self.presence = Presence::Away;
        if self.meeting().is_finished() && self.has_nothing_to_deliver() {
            self.close();
        }
        self.tell(if self.presence == Presence::Gone { News::Gone } else { News::Away });
    }

    /// A proposal of a rematch can be lost, but not the end of a game.
    pub(super) fn has_nothing_to_deliver(&self) -> bool {
        let undelivered = match &self.end {
            End::Host(host) => &self.book.log()[host.acknowledged..],
            End::Guest(_) | End::Closed => self.book.pending(),
        };
        let is_agreeing = self.is_held_up() && self.seat() == HOST;
        !is_agreeing && undelivered.iter().all(|line| line.action == Action::Rematch)
    }

    pub(super) fn close(&mut self) {
        self.presence = Presence::Gone;
        self.keep();
        self.end = End::Closed;
    }
}
