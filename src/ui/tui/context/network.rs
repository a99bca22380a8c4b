//! Hosting, joining and leaving a network game, which any screen can do.

use super::state::Context;
use crate::app::{HostPlan, NetworkSession, Session};
use crate::net::link::Invitation;
use crate::net::shared_game::{GUEST, Terms};
use crate::store::{GameFile, SavedGame, StoredNetworkGame};
use crate::ui::actions::Action;
use crate::ui::text::{self, say};
use crate::ui::tui::input::Input;
use crate::ui::tui::messages::Tone;
use crate::ui::tui::prompt::Purpose;
use crate::ui::tui::queue::{Route, UiEvent};

impl Context {
    /// Returns whether the input is refused because a network game is under way. If so, it
    /// also shows a message.
    pub(in crate::ui::tui) fn refuses_during_network_game(&mut self, input: Input) -> bool {
        let is_refused =
            matches!(input, Input::Do(it) if it.is_refused_for_fair_play(&self.session));
        if is_refused {
            self.tell(Tone::Info, say!(self.lang(), "friend.not_now"));
        }
        is_refused
    }

    /// Polls the session and shows its notices. Returns whether anything happened.
    pub(in crate::ui::tui) fn poll_session(&mut self) -> bool {
        let state = |context: &Context| {
            context
                .session
                .network()
                .map(|it| (it.shared_game().entry_count(), it.presence(), it.applicant().is_some()))
        };
        let before = state(self);
        let Some(notices) = self.session.poll() else { return false };
        // An old message must not hide what the friend has just done.
        if state(self) != before {
            self.messages.clear();
            let asking = self.session.network().filter(|_| !self.is_game_visible);
            if let Some(question) = asking.and_then(|it| text::friend::question(self.lang(), it)) {
                self.tell(
                    Tone::Info,
                    say!(self.lang(), "friend.asked_elsewhere", question = question),
                );
            }
        }
        self.notify(notices);
        self.raise_alert();
        true
    }

    /// Calls the user back from another window, if the friend has arrived or acted.
    fn raise_alert(&mut self) {
        let alert = self.session.take_alert().filter(|_| self.settings.bell);
        if let Some((alert, network)) = alert.zip(self.session.network()) {
            self.send(UiEvent::Alert(text::friend::title(self.lang(), network.friend(), alert)));
        }
    }

    pub fn start_network(&mut self, network: NetworkSession) {
        self.update_session(|session| session.start_network(network));
        self.show_game();
    }

    /// Leaves the friend, and returns to the local game that was on the board before.
    pub(in crate::ui::tui) fn leave_friend(&mut self) {
        self.update_session(Session::leave_friend);
        self.resume_or_start();
    }

    /// Opens the screen that joins the game in a host's invitation, unless a friend is already
    /// here.
    pub(in crate::ui::tui) fn join(&mut self, invitation: String) {
        if self.session.open_network().is_some() {
            self.tell(Tone::Info, say!(self.lang(), "friend.leave_first"));
        } else {
            self.switch_to(Route::Join(Some(invitation)));
        }
    }

    /// Hosts the latest unfinished network game that `is_wanted` accepts, or else a new one on
    /// these terms. It asks the router only if `is_from_anywhere`.
    pub(in crate::ui::tui) fn host(
        &mut self,
        terms: Terms,
        is_from_anywhere: bool,
        is_wanted: impl Fn(&StoredNetworkGame) -> bool,
    ) {
        let name =
            self.session.network().and_then(NetworkSession::name).or(self.name_for_friends());
        let plan = HostPlan { terms, listen: self.environment.listen, name, is_from_anywhere };
        // The current network session may be listening on the same port.
        if self.session.network().is_some() {
            self.leave_friend();
        }
        let mut errors = Vec::new();
        let earlier = self.store.network_game_to_host(is_wanted, &mut errors);
        self.report(errors);
        match NetworkSession::host(&self.store, plan, earlier, &self.waker) {
            Ok(network) => self.start_network(network),
            Err(why) => self.tell(Tone::Problem, text::friend::link_error(self.lang(), &why)),
        }
    }

    /// Invites a friend to a game on these terms, or to the unfinished one that has them.
    pub(in crate::ui::tui) fn invite(&mut self, terms: Terms, is_from_anywhere: bool) {
        self.host(terms, is_from_anywhere, |stored| stored.has_terms(|it| it == terms));
    }

    /// Asks the router to let the friend in from the internet, if the user is hosting.
    pub(in crate::ui::tui) fn open_router(&mut self) {
        let waker = self.waker.clone();
        self.update_session(|session| session.with_network(|it| it.open_router(&waker)));
    }

    /// Hosts or joins a saved network game again, in the role that the user had in it.
    pub(in crate::ui::tui) fn resume_network(&mut self, saved: SavedGame, file: &GameFile) {
        let store = self.store.clone();
        let is_it = |it: &StoredNetworkGame| {
            it.is_open && store.game_path(it).as_deref() == Some(file.path())
        };
        match store.claim_network_game(is_it, &mut Vec::new()).map(|(stored, _)| stored) {
            Some(stored) if stored.seat() == GUEST => {
                let StoredNetworkGame { address, code, .. } = stored;
                self.join(Invitation { address, code }.to_string());
            }
            Some(stored) => self.host(stored.terms, false, is_it),
            None => self.replay_saved(saved),
        }
    }

    pub fn name_for_friends(&self) -> Option<String> {
        let name = self.settings.nickname.as_deref().or(self.settings.own_name())?;
        text::friend::checked_name(self.lang(), name).ok().filter(|name| !name.is_empty())
    }

    pub(in crate::ui::tui) fn ask_for_name(&mut self) {
        let name = self.name_for_friends().unwrap_or_default();
        self.ask(Purpose::Nickname, &name);
    }

    /// Saves the name that the user typed for friends to see, or asks again if it is not allowed.
    pub(in crate::ui::tui) fn take_name(&mut self, text: &str) {
        match text::friend::checked_name(self.lang(), text) {
            Ok(name) => {
                self.remember(|settings| settings.nickname = Some(name.clone()));
                self.update_session(|session| match session.message_mut() {
                    Some(message) => message.rename(&name),
                    None => session.with_network(|network| network.rename(name)),
                });
            }
            Err(why) => {
                self.tell(Tone::Problem, why);
                self.edit(Purpose::Nickname, text);
            }
        }
    }

    /// Sends the friend the proposal that the action stands for, if it stands for one.
    pub(in crate::ui::tui) fn propose(&mut self, action: Action) {
        if let Some(proposal) = action.proposal() {
            self.update_session(|session| session.with_network(|it| it.perform(proposal)));
        }
    }

    /// Proposes another game to the friend, and returns to the board for the answer.
    pub(in crate::ui::tui) fn propose_game(&mut self, terms: Terms) {
        self.update_session(|session| session.with_network(|it| it.propose_game(terms)));
        self.show_game();
    }

    /// Sends a chat line. If it cannot be sent, it stays in the prompt.
    pub(in crate::ui::tui) fn say(&mut self, text: &str) {
        let notices = self.session.with_network(|network| network.say(text));
        if !notices.is_empty() {
            self.edit(Purpose::Chat, text);
        }
        self.notify(notices);
    }
}
