//! Starting and opening a game by message, which any screen can do.

use super::state::Context;
use crate::app::{MessageSession, NetworkSession};
use crate::net::by_message;
use crate::net::link::Invitation;
use crate::net::shared_game::Terms;
use crate::ui::actions::Action;
use crate::ui::tui::input::Input;
use crate::ui::tui::messages::Tone;

impl Context {
    /// Starts a game by message on these terms, without their clock.
    pub fn start_by_message(&mut self, terms: Terms) {
        // A host whose router has failed keeps the name that they hosted with.
        let name = self.session.network().and_then(NetworkSession::name).unwrap_or_default();
        self.show_message_game(MessageSession::start(&self.store, terms, [name, String::new()]));
    }

    /// Puts a game by message on the board. A user without a name in it gets their usual one.
    pub fn show_message_game(&mut self, mut message: MessageSession) {
        if self.session.open_network().is_some_and(|it| it.has_met()) {
            self.tell(Tone::Info, self.lang().get("friend.left_them"));
        }
        let name = self.name_for_friends().filter(|_| message.game().name().is_empty());
        let notices = name.map(|name| message.rename(&name));
        self.session.start_message(message);
        self.notify(notices.into_iter().flatten());
        self.show_game();
    }

    /// Opens pasted text if a friend's program wrote it, as an invitation or as a game by message.
    /// Returns whether it did.
    pub(in crate::ui::tui) fn open_friends_line(&mut self, text: &str) -> bool {
        if by_message::appears_in(text) {
            self.receive_line(text);
        } else if Invitation::appears_in(text) {
            self.join(text.to_owned());
        } else {
            return false;
        }
        true
    }

    /// Opens the game by message in `text`, or says why it is refused.
    pub(in crate::ui::tui) fn receive_line(&mut self, text: &str) {
        let is_waiting = self.session.network().is_some_and(|it| it.is_in_lobby());
        if !is_waiting && self.refuses_during_network_game(Input::Do(Action::PasteLine)) {
            return;
        }
        match MessageSession::receive(&self.store, text) {
            Ok((message, notices)) => {
                self.show_message_game(message);
                self.notify(notices);
            }
            Err(refusal) => self.notify([refusal]),
        }
    }

    /// Copies the line for the friend, if the user has finished their turn.
    pub(in crate::ui::tui) fn copy_line(&mut self) {
        let Some(message) = self.session.message_mut() else { return };
        if let Some(line) = message.line_to_send() {
            message.note_sent();
            self.copy(line, "friend.lobby.copied");
        }
    }
}
