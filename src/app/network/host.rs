//! The host's part of a visit: letting the friend in, ordering the log, and ruling on time.

use std::net::SocketAddr;
use std::time::Duration;

use super::admission::Application;
use super::transcript::Transcript;
use super::{End, NetworkFiles, NetworkSession, News, Presence};
use crate::net::link::{
    Address, Arrival, Code, Invitation, Listener, Message, Obstacle, Token, Welcome, seal,
};
use crate::net::shared_game::{
    Action, ActionLog, Denial, GUEST, HOST, LogEntry, LogError, SharedGame, Terms,
};
use crate::store::{NetworkGameFile, Store, StoredNetworkGame};
use crate::sys::waker::Waker;

pub(super) struct HostEnd {
    pub listener: Listener,
    pub application: Option<Application>,
    addresses: Vec<Address>,
    /// How many lines of the log the guest is known to have.
    pub acknowledged: usize,
    /// The log that the guest is giving back.
    returned: Transcript,
}

/// What the host has asked for.
pub struct HostPlan {
    pub terms: Terms,
    pub listen: Option<SocketAddr>,
    /// Without one, a meeting that goes on keeps the name that it had.
    pub name: Option<String>,
}

impl NetworkSession {
    /// Waits for a friend, to go on with that meeting or else for a new one.
    pub fn host(
        store: &Store,
        plan: HostPlan,
        earlier: Option<(StoredNetworkGame, NetworkGameFile)>,
        waker: &Waker,
    ) -> Result<NetworkSession, Obstacle> {
        let (earlier, file) =
            earlier.and_then(|(kept, file)| Some(((kept.logbook().ok()?, kept), file))).unzip();
        let code = earlier.as_ref().map_or_else(Code::random, |(_, kept)| kept.code);
        let key = earlier.as_ref().and_then(|(_, kept)| kept.key).unwrap_or_else(Token::random);
        let is_taken = earlier.as_ref().is_some_and(|(_, kept)| kept.is_seat_taken);
        let open = |at| Listener::open(at, code, key, is_taken, waker.clone());
        // The friend may still be calling the old address.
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
        let (book, mut kept) = match earlier {
            Some((book, kept)) => (book, StoredNetworkGame { address, ..kept }),
            None => {
                let kept =
                    StoredNetworkGame::new(Token::random(), address, code, Some(key), plan.terms);
                (ActionLog::empty(plan.terms, kept.players()), kept)
            }
        };
        kept.secret.get_or_insert_with(Token::random);
        let keeping = NetworkFiles::new(store, kept, file, &book);
        let end = HostEnd {
            addresses: listener.addresses(),
            listener,
            application: None,
            acknowledged: 0,
            returned: Transcript::default(),
        };
        let mut visit = NetworkSession::new(End::Host(end), book, keeping);
        if let Some(name) = plan.name {
            visit.notices = visit.rename(name);
        }
        Ok(visit)
    }

    /// A line for each address of a host who is listening, the likeliest first.
    pub fn invitations(&self) -> Vec<Invitation> {
        let End::Host(host) = &self.end else { return Vec::new() };
        let code = self.keeping.kept.code;
        host.addresses.iter().map(|it| Invitation { address: it.clone(), code }).collect()
    }

    /// Says whether anything had arrived.
    pub(super) fn take_arrival(&mut self) -> bool {
        let End::Host(host) = &self.end else { return false };
        match host.listener.arrival() {
            None => return false,
            Some(Arrival::Guest(connection, key)) => {
                self.hang_up();
                self.dismiss_applicant();
                (self.connection, self.keeping.kept.key) = (Some(connection), Some(key));
                self.keep();
                self.welcome();
            }
            Some(Arrival::Applicant(applicant)) => self.receive_applicant(applicant),
            Some(Arrival::NewCode(code)) => {
                self.keeping.kept.code = code;
                self.keep();
                self.invitations().into_iter().take(1).for_each(|it| self.tell(News::NewCode(it)));
            }
            Some(Arrival::OtherVersion(version)) => self.tell(News::OtherVersion(version)),
        }
        true
    }

    fn welcome(&mut self) {
        if let End::Host(host) = &mut self.end {
            host.returned.take();
        }
        self.send_log(0);
        let StoredNetworkGame { id, terms, ref name, .. } = self.keeping.kept;
        self.send(Message::Welcome(Welcome { id, terms, name: name.clone() }));
    }

    fn send_log(&self, from: usize) {
        let log = self.book.log();
        let seal = self.keeping.kept.secret.map(|secret| Message::Seal(seal::of(log, secret)));
        seal.into_iter().chain(Message::logs(log, from)).for_each(|message| self.send(message));
    }

    /// Takes back a log that an earlier run sent but could not save. It replaces whatever this run
    /// has added, which nobody has seen.
    fn restore(&mut self, log: Vec<LogEntry>, seal: Token) -> Result<(), LogError> {
        let StoredNetworkGame { terms, secret, .. } = self.keeping.kept;
        let is_own = secret.is_some_and(|secret| seal::is_of(seal, &log, secret));
        if !is_own || self.presence != Presence::Awaited {
            return Ok(());
        }
        let shared =
            log.iter().zip(self.book.log()).take_while(|(one, other)| one == other).count();
        let players = self.keeping.kept.players();
        self.book = ActionLog::new(terms, players, log[..shared].to_vec(), Vec::new())?;
        for &line in &log[shared..] {
            self.book.append(line).map_err(|_| LogError)?;
            self.book.confirm();
            // Each game has a file of its own.
            if self.meeting().is_finished() {
                self.keep();
            }
        }
        self.begin_turn();
        self.keep();
        self.tell(News::Restored);
        Ok(())
    }

    pub(super) fn take_from_guest(&mut self, message: Message) -> Result<(), LogError> {
        let End::Host(host) = &mut self.end else { return Ok(()) };
        let length = self.book.log().len();
        match (message, self.presence == Presence::Here) {
            (Message::Hello(name), false) => {
                self.keeping.kept.is_seat_taken = true;
                self.greet(name);
                self.book_time(HOST);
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
            // It has crossed another line, and comes again if it still fits.
            (Message::Act(at, _), true) if at < length => {}
            (Message::Act(at, line), true)
                if at == length && line.seat == GUEST && line.action != Action::Away =>
            {
                self.acknowledge(at);
                self.rule_on_guests(line).map_err(|_| LogError)?;
            }
            _ => return Err(LogError),
        }
        Ok(())
    }

    fn acknowledge(&mut self, count: usize) {
        let End::Host(host) = &mut self.end else { return };
        let is_news = std::mem::replace(&mut host.acknowledged, count) != count;
        let before = self.meeting().clone();
        if self.book.is_held_up() && count == self.book.log().len() {
            self.book.confirm();
            self.follow(self.book.log()[count - 1], &before);
            self.keep();
        } else if is_news && before.is_finished() {
            self.keep();
        }
    }

    /// The guest pays no more than the host has measured. A line that ends their turn comes after
    /// the rest of the turn's time, which may make their flag fall first.
    fn rule_on_guests(&mut self, line: LogEntry) -> Result<(), Denial> {
        let line = LogEntry::new(GUEST, line.action, line.spent.min(self.turn_of(GUEST).total()));
        let is_on_move = |meeting: &SharedGame| meeting.running_clock() == Some(GUEST);
        if is_on_move(self.meeting()) && !is_on_move(&self.meeting().after(line)?) {
            self.settle_guests_turn(line.spent, Duration::ZERO);
            if self.meeting().is_finished() {
                return Ok(());
            }
        }
        self.rule_on(line)
    }

    pub(super) fn rule_on(&mut self, line: LogEntry) -> Result<(), Denial> {
        // Who has asked to adjourn pays until the answer.
        if self.meeting().after(line).is_ok_and(|it| it.is_adjourned()) {
            self.book_time(line.seat.other());
        }
        let before = self.meeting().clone();
        self.book.append(line)?;
        if !self.book.is_held_up() {
            self.follow(line, &before);
        }
        self.keep();
        self.send_log(self.book.log().len() - 1);
        Ok(())
    }
}
