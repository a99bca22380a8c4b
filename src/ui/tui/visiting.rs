//! Starting and ending a visit from any screen, and what cannot be done during one.

use super::input::{self, Input};
use super::prompt::Purpose;
use super::{Context, Tone};
use crate::app::{HostPlan, NetworkSession, Session};
use crate::net::link::Invitation;
use crate::net::shared_game::{Action, GUEST, Terms};
use crate::store::{GameFile, Saved, StoredNetworkGame};
use crate::ui::text::{self, say, typed};

/// These would bring the coach, or another game, to a game that a friend is playing.
const NOT_WHILE_PLAYING: [Input; 10] = [
    input::HINT,
    input::THREATS,
    input::ANALYSIS,
    input::REVIEW,
    input::STUDY,
    input::INSIGHTS,
    input::PUZZLES,
    input::COURSE,
    input::GAMES,
    input::OPEN,
];

impl Context {
    /// Says so too, if it does.
    pub(super) fn must_wait(&mut self, input: Input) -> bool {
        let must = self.session.is_playing_a_friend() && NOT_WHILE_PLAYING.contains(&input);
        must.then(|| self.tell(Tone::Info, say!(self.lang(), "friend.not_now"))).is_some()
    }

    /// Lets the session take in what has happened, and says whether anything has.
    pub(super) fn poll_session(&mut self) -> bool {
        let state = |context: &Context| {
            context
                .session
                .visit()
                .map(|it| (it.meeting().lines(), it.presence(), it.applicant().is_some()))
        };
        let before = state(self);
        let Some(notices) = self.session.poll() else { return false };
        // An old message must not hide what the friend has just done.
        if state(self) != before {
            self.messages.clear();
            let asking = self.session.visit().filter(|_| !self.is_on_the_game);
            if let Some(question) = asking.and_then(|it| text::friend::question(self.lang(), it)) {
                self.tell(
                    Tone::Info,
                    say!(self.lang(), "friend.asked_elsewhere", question = question),
                );
            }
        }
        self.notify(notices);
        true
    }

    pub fn start_visit(&mut self, visit: NetworkSession) {
        self.drive(|session| session.start_visit(visit));
        self.show_game();
    }

    /// Goes back to the game that was on the board before.
    pub(super) fn end_visit(&mut self) {
        self.drive(Session::end_visit);
        self.resume_or_start();
    }

    /// Goes on with the latest such unfinished meeting, or else begins one on these terms.
    pub(super) fn host(&mut self, terms: Terms, is_wanted: impl Fn(&StoredNetworkGame) -> bool) {
        let name = self.session.visit().and_then(NetworkSession::name).or(self.name_for_friends());
        let plan = HostPlan { terms, listen: self.listen, name };
        // It may hold the port.
        if self.session.visit().is_some() {
            self.end_visit();
        }
        let mut troubles = Vec::new();
        let earlier = self.store.meeting_to_host(is_wanted, &mut troubles);
        self.report(troubles);
        match NetworkSession::host(&self.store, plan, earlier, &self.waker) {
            Ok(visit) => self.start_visit(visit),
            Err(why) => self.tell(Tone::Problem, text::friend::obstacle(self.lang(), &why)),
        }
    }

    /// Hosts or joins a saved game again, as it was played.
    pub(super) fn resume_visit(&mut self, saved: Saved, file: &GameFile) {
        let store = self.store.clone();
        let is_it = |it: &StoredNetworkGame| {
            it.is_open && store.game_of(it).as_deref() == Some(file.path())
        };
        match store.take_up_meeting(is_it, &mut Vec::new()).map(|(kept, _)| kept) {
            Some(kept) if kept.seat() == GUEST => {
                let StoredNetworkGame { address, code, .. } = kept;
                self.to_join = Some(Invitation { address, code }.to_string());
            }
            Some(kept) => self.host(kept.terms, is_it),
            None => self.replay(saved.record),
        }
    }

    pub fn name_for_friends(&self) -> Option<String> {
        let name = self.settings.nickname.as_deref().or(self.settings.own_name())?;
        text::friend::checked_name(self.lang(), name).ok().filter(|name| !name.is_empty())
    }

    pub(super) fn ask_for_name(&mut self) {
        let name = self.name_for_friends().unwrap_or_default();
        self.ask(Purpose::Nickname, &name);
    }

    /// Remembers a typed name, or asks again.
    pub(super) fn take_name(&mut self, text: &str) {
        match text::friend::checked_name(self.lang(), text) {
            Ok(name) => {
                self.remember(|settings| settings.nickname = Some(name.clone()));
                self.drive(|session| session.with_visit(|visit| visit.rename(name)));
            }
            Err(why) => {
                self.tell(Tone::Problem, why);
                self.edit(Purpose::Nickname, text);
            }
        }
    }

    /// Says whether typed text was one of the words that only a visit has.
    pub(super) fn take_word_for_friend(&mut self, text: &str) -> bool {
        match typed::chat(text) {
            _ if self.session.visit().is_none() => return false,
            Some(line) => self.say(line),
            None if let Some(action) = typed::proposal(&typed::narrow(text)) => {
                self.propose(action)
            }
            None => return false,
        }
        true
    }

    pub(super) fn propose(&mut self, action: Action) {
        self.drive(|session| session.with_visit(|visit| visit.act(action)));
    }

    /// A line that is not sent stays in the prompt.
    pub(super) fn say(&mut self, text: &str) {
        let notices = self.session.with_visit(|visit| visit.say(text));
        if !notices.is_empty() {
            self.edit(Purpose::Chat, text);
        }
        self.notify(notices);
    }
}
