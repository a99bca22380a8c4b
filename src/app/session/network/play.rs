//! Playing a network game: the user's actions, the friend's messages and saving both.

use std::path::Path;
use std::time::Duration;

use super::state::{Alert, NetworkSession, Presence, Role};
use crate::app::session::GameSession;
use crate::app::{NetworkNotice, Notice};
use crate::engine::Side;
use crate::engine::clock::Clock;
use crate::net::link::{Connection, Disconnect, MAX_CHAT_CHARS, Message};
use crate::net::shared_game::{
    Action, ActionError, GUEST, HOST, LogEntry, LogError, SharedGame, Terms,
};
use crate::record::printable;
use crate::referee::{Act, Contest, Refusal, Seat, Series};

/// The number of chat lines that stay in memory.
const MAX_CHAT_LINES: usize = 50;

impl GameSession for NetworkSession {
    fn contest(&self) -> &Contest {
        &self.published
    }

    fn series(&self) -> Series {
        self.shared_game().series().clone().with_result(self.contest())
    }

    fn file(&self) -> Option<&Path> {
        self.files.game_file()
    }

    fn clock(&self, side: Side) -> Option<Clock> {
        self.seat_clock(self.contest().seat(side))
    }

    fn next_tick(&self) -> Option<Duration> {
        self.time_to_next_tick()
    }

    fn allows_coaching(&self) -> bool {
        !self.is_under_way()
    }

    fn has_fixed_terms(&self) -> bool {
        true
    }

    /// The user may have to answer a proposal by the friend, or an applicant's request for the
    /// friend's seat.
    fn awaits_answer(&self) -> bool {
        self.is_asked() || self.applicant().is_some()
    }

    fn can_rematch(&self) -> bool {
        self.presence != Presence::Gone
    }

    fn allowances(&self) -> Option<[u64; 2]> {
        self.allowances_left()
    }

    fn answer(&mut self, agrees: bool) -> Vec<Notice> {
        match self.applicant() {
            Some(_) => self.answer_applicant(agrees),
            None => self.act(Act::Answer(agrees)),
        }
    }

    fn act(&mut self, act: Act) -> Vec<Notice> {
        self.perform(Action::Act(act))
    }

    fn rematch(&mut self, _alternate: bool) -> Vec<Notice> {
        self.perform(Action::Rematch)
    }

    fn poll(&mut self) -> Option<Vec<Notice>> {
        self.update_timer();
        let mut has_changed = false;
        loop {
            // Messages left on the old connection are handled before a new connection is accepted.
            if let Some(received) = self.connection.as_ref().and_then(Connection::receive) {
                self.receive(received);
            } else if !(self.poll_applicant() || self.poll_listener() || self.poll_dialer()) {
                break;
            }
            has_changed = true;
        }
        has_changed |= self.poll_router() | self.check_timeout();
        self.save_turn();
        if !has_changed && self.notices.is_empty() {
            return None;
        }
        Some(self.publish())
    }
}

impl NetworkSession {
    /// Adds an action of the user to the log, or returns a notice that says why it is refused.
    pub fn perform(&mut self, action: Action) -> Vec<Notice> {
        self.update_timer();
        let entry = LogEntry::new(self.seat(), action, self.uncharged_time(self.seat()).thought);
        let done = match self.presence {
            Presence::Awaited if !self.may_move() => Err(NetworkNotice::NotConnectedYet),
            Presence::Gone => Err(NetworkNotice::Gone),
            _ if action.word().is_none() => Err(NetworkNotice::NoRedo),
            _ if self.shared_game().is_early_pass(entry) => {
                Err(NetworkNotice::Denied(Refusal::EarlyPass.into()))
            }
            _ => self.add(entry).map_err(NetworkNotice::Denied),
        };
        done.unwrap_or_else(|why| self.notify(why));
        self.publish()
    }

    /// Proposes another game on these terms, or agrees to it if the friend has proposed the same.
    pub fn propose_game(&mut self, terms: Terms) -> Vec<Notice> {
        self.perform(Action::Game(terms))
    }

    /// Changes the user's name, here and on the friend's screen.
    pub fn rename(&mut self, name: String) -> Vec<Notice> {
        self.files.stored.name.clone_from(&name);
        self.log.rename(self.files.stored.players());
        self.save();
        if self.presence == Presence::Here {
            self.send(Message::Hello(name));
        }
        self.publish()
    }

    /// Sends a chat line. A returned notice means that the line was not sent.
    pub fn say(&mut self, text: &str) -> Vec<Notice> {
        let text = printable(text).trim().to_owned();
        if text.chars().count() > MAX_CHAT_CHARS {
            self.notify(NetworkNotice::ChatTooLong);
        } else if self.presence != Presence::Here {
            self.notify(NetworkNotice::ChatNotSent);
        } else if !text.is_empty() {
            self.send(Message::Say(text.clone()));
            self.note_chat(self.seat(), text);
        }
        self.publish()
    }

    /// Saves the running clock, retries a save that failed, and says goodbye to the friend.
    pub fn leave(mut self) -> Vec<Notice> {
        self.update_timer();
        if self.running_clock().is_some() {
            self.charge_time(HOST);
            self.save();
        } else if self.files.last_save_failed {
            self.save_as(self.files.stored.is_open);
        }
        // A game without moves that the friend never returned to is not offered for resuming.
        if self.presence == Presence::Awaited && !self.shared_game().contest().has_begun() {
            self.save_as(false);
        }
        // The goodbye goes first, since it may have to pass through the router's port.
        self.connection.take().into_iter().for_each(Connection::leave);
        self.role = Role::Closed;
        self.notices
    }

    /// Adds an entry to the log: the host appends it, and the guest proposes it to the host.
    pub(super) fn add(&mut self, entry: LogEntry) -> Result<(), ActionError> {
        if self.seat() == HOST { self.append(entry) } else { self.propose(entry) }
    }

    /// Handles a message from the friend, or the loss of the connection.
    fn receive(&mut self, received: Result<Message, Disconnect>) {
        let taken = match received {
            Ok(Message::Say(text)) if self.presence == Presence::Here => {
                self.notify(NetworkNotice::Chat(text.clone()));
                self.note_chat(self.seat().other(), text);
                Ok(())
            }
            Ok(Message::Bye) => {
                self.handle_goodbye();
                Ok(())
            }
            Ok(message) if self.seat() == HOST => self.handle_guest_message(message),
            Ok(message) => self.handle_host_message(message),
            Err(Disconnect::Lost) => {
                if self.disconnect() {
                    self.notify(NetworkNotice::Disconnected);
                }
                Ok(())
            }
            Err(Disconnect::ProtocolViolation) => Err(LogError),
        };
        if taken.is_err() {
            self.disconnect();
            self.notify(NetworkNotice::ProtocolViolation);
            // A faulty host would repeat its error, so a guest gives up. A host waits for another
            // guest.
            if self.seat() == GUEST {
                self.close();
            }
        }
    }

    /// Updates the timer and the notices after `entry` has changed the game from `before`.
    pub(super) fn after_entry(&mut self, entry: LogEntry, before: &SharedGame) {
        self.update_turn_time(entry, before);
        let own = before.proposal().filter(|it| it.0 == self.seat() && entry.seat != self.seat());
        if let (Some((_, proposal)), Action::Act(Act::Answer(agrees))) = (own, entry.action) {
            self.notify(NetworkNotice::Answered(proposal, agrees));
        }
        if entry.seat != self.seat() {
            self.alert = self.alert_since(before).or(self.alert);
        }
    }

    /// Returns the alert for an entry of the friend's that has changed the game from `before`.
    fn alert_since(&self, before: &SharedGame) -> Option<Alert> {
        let (now, own) = (self.shared_game(), Some(self.seat()));
        let is_new_game = now.earlier_games() != before.earlier_games();
        if now.is_finished() && !before.is_finished() {
            Some(Alert::Ended)
        } else if self.is_asked() && now.proposal() != before.proposal() {
            Some(Alert::Asked)
        } else {
            (now.on_move() == own && (before.on_move() != own || is_new_game))
                .then_some(Alert::Moved)
        }
    }

    /// Saves the session. Call it before sending, so that the friend never has an entry that this
    /// copy could lose.
    pub(super) fn save(&mut self) {
        self.save_as(!(self.shared_game().is_finished() && self.has_nothing_to_deliver()));
    }

    /// Saves the session. `is_open` says whether it is offered for resuming.
    fn save_as(&mut self, is_open: bool) {
        // Nobody is charged for time away from a game that has no moves yet.
        let is_timed = self.running_clock().is_some() && self.shared_game().contest().has_begun();
        self.files.stored.turn = is_timed.then(|| self.timer.stored());
        if self.has_met() {
            self.notices.extend(self.files.save(&self.log, is_open).err().map(Notice::Store));
        }
    }

    pub(super) fn send(&self, message: Message) {
        self.connection.iter().for_each(|connection| connection.send(message.clone()));
    }

    pub(super) fn notify(&mut self, news: NetworkNotice) {
        self.notices.push(Notice::Friend(self.friend().clone(), news));
    }

    fn note_chat(&mut self, seat: Seat, text: String) {
        self.chat.drain(..(self.chat.len() + 1).saturating_sub(MAX_CHAT_LINES));
        self.chat.push((seat, text));
    }
}
