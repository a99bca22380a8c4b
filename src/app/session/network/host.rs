//! The host's part of a network game: it admits the guest, orders the log and judges the clocks.

use std::net::SocketAddr;
use std::time::Duration;

use super::files::NetworkFiles;
use super::incoming_log::IncomingLog;
use super::state::{HostState, NetworkSession, Presence, Role};
use crate::app::NetworkNotice;
use crate::net::link::{Code, LinkError, Listener, ListenerEvent, Message, Token, Welcome, seal};
use crate::net::shared_game::{
    Action, ActionError, ActionLog, GUEST, HOST, LogEntry, LogError, Proposal, SharedGame, Terms,
};
use crate::store::{NetworkGameFile, Store, StoredNetworkGame};
use crate::sys::waker::Waker;

/// The host's choices for a network game.
pub struct HostPlan {
    pub terms: Terms,
    /// The address to listen on. `None` listens on every interface.
    pub listen: Option<SocketAddr>,
    /// The host's name. With `None`, a resumed game keeps the name that it had.
    pub name: Option<String>,
    /// Whether to ask the router to let the friend in from the internet.
    pub is_from_anywhere: bool,
}

impl NetworkSession {
    /// Starts listening for a friend. It resumes the `earlier` game if one is given, and otherwise
    /// begins a new game on the plan's terms.
    pub fn host(
        store: &Store,
        plan: HostPlan,
        earlier: Option<(StoredNetworkGame, NetworkGameFile)>,
        waker: &Waker,
    ) -> Result<NetworkSession, LinkError> {
        let (earlier, file) = earlier
            .and_then(|(stored, file)| Some(((stored.action_log().ok()?, stored), file)))
            .unzip();
        let code = earlier.as_ref().map_or_else(Code::random, |(_, stored)| stored.code);
        let key = earlier.as_ref().and_then(|(_, stored)| stored.key).unwrap_or_else(Token::random);
        let is_taken = earlier.as_ref().is_some_and(|(_, stored)| stored.is_seat_taken);
        let open = |at| Listener::open(at, code, key, is_taken, waker.clone());
        // The friend may still be dialling the old address, so that address is tried first.
        let listener = match (earlier.as_ref().and_then(|(_, it)| it.address.socket()), plan.listen)
        {
            (Some(old), Some(new)) if new == SocketAddr::new(old.ip(), 0) => {
                open(Some(old)).or_else(|_| open(Some(new)))
            }
            (Some(old), None) if old.ip().is_unspecified() => {
                open(Some(old)).or_else(|_| open(None))
            }
            (old, new) => open(new.or(old)),
        }?;
        let address = listener.bound().into();
        let (log, mut stored) = match earlier {
            Some((log, stored)) => (log, StoredNetworkGame { address, ..stored }),
            None => {
                let stored =
                    StoredNetworkGame::new(Token::random(), address, code, Some(key), plan.terms);
                (ActionLog::empty(plan.terms, stored.players()), stored)
            }
        };
        stored.secret.get_or_insert_with(Token::random);
        let files = NetworkFiles::new(store, stored, file, &log);
        let role = HostState {
            addresses: listener.addresses(),
            listener,
            router: None,
            application: None,
            acknowledged: 0,
            returned: IncomingLog::default(),
        };
        let mut session = NetworkSession::new(Role::Host(role), log, files);
        if let Some(name) = plan.name {
            session.notices = session.rename(name);
        }
        if plan.is_from_anywhere {
            session.notices = session.open_router(waker);
        }
        Ok(session)
    }

    /// Handles the listener's next event, such as a new connection. Returns whether there was one.
    pub(super) fn poll_listener(&mut self) -> bool {
        let Role::Host(host) = &self.role else { return false };
        match host.listener.next_event() {
            None => return false,
            Some(ListenerEvent::Guest(connection, key)) => {
                self.disconnect();
                self.dismiss_applicant();
                (self.connection, self.files.stored.key) = (Some(connection), Some(key));
                self.save();
                self.welcome();
            }
            Some(ListenerEvent::Applicant(applicant)) => self.receive_applicant(applicant),
            Some(ListenerEvent::NewCode(code)) => {
                self.files.stored.code = code;
                self.save();
                self.invitations()
                    .into_iter()
                    .take(1)
                    .for_each(|it| self.notify(NetworkNotice::NewCode(it)));
            }
            Some(ListenerEvent::OtherVersion(version)) => {
                self.notify(NetworkNotice::OtherVersion(version))
            }
        }
        true
    }

    /// Sends the whole log and then the welcome message to a guest who has just connected.
    fn welcome(&mut self) {
        if let Role::Host(host) = &mut self.role {
            host.returned.take();
        }
        self.send_log(0);
        let StoredNetworkGame { id, terms, ref name, .. } = self.files.stored;
        self.send(Message::Welcome(Welcome { id, terms, name: name.clone() }));
    }

    fn send_log(&self, from: usize) {
        let log = self.log.log();
        let seal = self.files.stored.secret.map(|secret| Message::Seal(seal::compute(log, secret)));
        seal.into_iter().chain(Message::logs(log, from)).for_each(|message| self.send(message));
    }

    /// Restores a log that an earlier run sent to the guest but failed to save. It replaces any
    /// entries that this run has added, which the guest has not seen.
    fn restore(&mut self, log: Vec<LogEntry>, seal: Token) -> Result<(), LogError> {
        let StoredNetworkGame { terms, secret, .. } = self.files.stored;
        let is_own = secret.is_some_and(|secret| seal::verify(seal, &log, secret));
        if !is_own || self.presence != Presence::Awaited {
            return Ok(());
        }
        let shared = log.iter().zip(self.log.log()).take_while(|(one, other)| one == other).count();
        let players = self.files.stored.players();
        self.log = ActionLog::new(terms, players, log[..shared].to_vec(), Vec::new())?;
        for &entry in &log[shared..] {
            self.log.append(entry).map_err(|_| LogError)?;
            self.log.confirm();
            // Each game has its own file, so a game is saved before the next one begins.
            let may_be_left = matches!(self.shared_game().proposal(), Some((_, Proposal::Game(_))));
            if self.shared_game().is_finished() || may_be_left {
                self.save();
            }
        }
        self.begin_turn();
        self.save();
        self.notify(NetworkNotice::Restored);
        Ok(())
    }

    pub(super) fn handle_guest_message(&mut self, message: Message) -> Result<(), LogError> {
        let Role::Host(host) = &mut self.role else { return Ok(()) };
        let length = self.log.log().len();
        match (message, self.presence == Presence::Here) {
            (Message::Hello(name), false) => {
                self.files.stored.is_seat_taken = true;
                self.greet(name);
                self.charge_time(HOST);
                self.offer_to_resume();
            }
            (Message::Hello(name), true) => self.name_friend(name),
            (Message::Log(from, lines), false) => host.returned.extend(from, lines)?,
            (Message::Seal(seal), false) => {
                let log = host.returned.take();
                self.restore(log, seal)?;
                self.welcome();
            }
            (Message::Seen(count), true) if count <= length => self.acknowledge(count),
            (Message::Clock { thought, closed }, true) => self.settle_guests_turn(thought, closed),
            // The guest acted before seeing the host's latest entries. The guest resends it if it
            // is still legal.
            (Message::Act(at, _), true) if at < length => {}
            (Message::Act(at, entry), true)
                if at == length && entry.seat == GUEST && entry.action != Action::Away =>
            {
                self.acknowledge(at);
                self.append_from_guest(entry).map_err(|_| LogError)?;
            }
            _ => return Err(LogError),
        }
        Ok(())
    }

    /// Notes that the guest has the first `count` entries, which may confirm a waiting action.
    fn acknowledge(&mut self, count: usize) {
        let Role::Host(host) = &mut self.role else { return };
        let has_changed = std::mem::replace(&mut host.acknowledged, count) != count;
        let before = self.shared_game().clone();
        if self.log.awaits_confirmation() && count == self.log.log().len() {
            self.log.confirm();
            self.after_entry(self.log.log()[count - 1], &before);
            self.save();
        } else if has_changed && before.is_finished() {
            self.save();
        }
    }

    /// Appends an entry that the guest proposed, charging no more time than the host measured. If
    /// the entry ends the guest's turn, the rest of the turn's time is charged first, and the guest
    /// may lose on time instead.
    fn append_from_guest(&mut self, entry: LogEntry) -> Result<(), ActionError> {
        let entry =
            LogEntry::new(GUEST, entry.action, entry.spent.min(self.uncharged_time(GUEST).total()));
        let is_on_move = |shared: &SharedGame| shared.running_clock() == Some(GUEST);
        if is_on_move(self.shared_game()) && !is_on_move(&self.shared_game().after(entry)?) {
            self.settle_guests_turn(entry.spent, Duration::ZERO);
            if self.shared_game().is_finished() {
                return Ok(());
            }
        }
        self.append(entry)
    }

    /// Appends an entry to the log if it is legal, saves the log and sends the entry to the guest.
    pub(super) fn append(&mut self, entry: LogEntry) -> Result<(), ActionError> {
        // The player who asked to adjourn is charged for the time until the answer.
        if self.shared_game().after(entry).is_ok_and(|it| it.is_adjourned()) {
            self.charge_time(entry.seat.other());
        }
        let before = self.shared_game().clone();
        self.log.append(entry)?;
        if !self.log.awaits_confirmation() {
            self.after_entry(entry, &before);
        }
        self.save();
        self.send_log(self.log.log().len() - 1);
        Ok(())
    }
}
