//! The guest's part of a visit: joining, catching up with the host's log, and proposing lines for it.

use std::time::{Duration, Instant};

use super::transcript::Transcript;
use super::{End, NetworkFiles, NetworkSession, News, Presence};
use crate::app::Notice;
use crate::net::link::{Connection, Dialer, Invitation, Message, Obstacle, Token, Welcome};
use crate::net::shared_game::{ActionLog, Denial, GUEST, LogEntry, LogError};
use crate::store::{Store, StoreError, StoredNetworkGame};
use crate::sys::waker::Waker;

/// How long a second person waits for the host's consent.
const FOR_CONSENT: Duration = Duration::from_secs(120);

pub(super) struct GuestEnd {
    dialer: Dialer,
    /// The host's log, while it comes in on a new connection.
    history: Transcript,
    /// The host's seal on the log as it will be after the lines that are coming.
    seal: Option<Token>,
    /// Whether the host has been given back the log on this connection.
    has_returned_log: bool,
    /// How long the log was when the first pending line was last sent on this connection.
    sent_at: Option<usize>,
    /// How long the program was closed before this run, until the host has been told.
    pub closed: Duration,
}

impl GuestEnd {
    /// Gives the welcome that ends the history.
    fn gather(&mut self, message: Message) -> Result<Option<Welcome>, LogError> {
        match message {
            // The host added these before it was given back its log.
            Message::Log(from, _) if self.has_returned_log && from > self.history.len() => Ok(None),
            Message::Log(from, lines) => self.history.extend(from, lines).map(|()| None),
            Message::Seal(seal) => {
                self.seal = Some(seal);
                Ok(None)
            }
            Message::Welcome(welcome) => Ok(Some(welcome)),
            _ => Err(LogError),
        }
    }
}

/// A guest on their way in. Dropping it gives up.
pub struct Joining {
    invitation: Invitation,
    /// Without one, a meeting that goes on keeps the name that it had.
    name: Option<String>,
    store: Store,
    end: GuestEnd,
    /// With the key to come back with.
    connection: Option<(Connection, Token)>,
    /// Since when the host is being asked for a seat that is someone else's.
    applied: Option<Instant>,
    troubles: Vec<StoreError>,
}

pub enum JoinState {
    Waiting(Box<Joining>),
    Failed(Obstacle),
    Joined(Box<NetworkSession>),
}

impl Joining {
    pub fn start(
        store: &Store,
        invitation: Invitation,
        name: Option<String>,
        waker: &Waker,
    ) -> Box<Self> {
        let mut troubles = Vec::new();
        let has_code = |it: &StoredNetworkGame| it.seat() == GUEST && it.code == invitation.code;
        let key = store.take_up_meeting(has_code, &mut troubles).and_then(|it| it.0.guests_key);
        let dialer = Dialer::start(invitation.clone(), key, waker.clone());
        let end = GuestEnd {
            dialer,
            history: Transcript::default(),
            seal: None,
            has_returned_log: false,
            sent_at: None,
            closed: Duration::ZERO,
        };
        let (store, connection, applied) = (store.clone(), None, None);
        Box::new(Joining { invitation, name, store, end, connection, applied, troubles })
    }

    pub fn awaits_consent(&self) -> bool {
        self.applied.is_some()
    }

    pub fn poll(mut self: Box<Self>) -> JoinState {
        let interrupted = JoinState::Failed(Obstacle::Interrupted(self.invitation.address.clone()));
        if self.connection.is_none() {
            match self.end.dialer.answer().transpose() {
                Ok(connection) => self.connection = connection,
                Err(obstacle) => return JoinState::Failed(obstacle),
            }
        }
        while let Some((connection, _)) = &self.connection
            && let Some(received) = connection.receive()
        {
            let message = match received {
                Ok(Message::Bye) if self.awaits_consent() => {
                    return JoinState::Failed(Obstacle::Refused);
                }
                Ok(Message::Bye) | Err(_) => return interrupted,
                Ok(Message::Taken) => {
                    connection.send(Message::Hello(self.name.clone().unwrap_or_default()));
                    self.applied.get_or_insert_with(Instant::now);
                    continue;
                }
                Ok(message) => message,
            };
            let joined = match self.end.gather(message) {
                Ok(None) => continue,
                Ok(Some(welcome)) => self.sit_down(welcome),
                Err(breach) => Err(breach),
            };
            return joined.map_or(JoinState::Failed(Obstacle::Senseless), JoinState::Joined);
        }
        match self.applied {
            Some(since) if since.elapsed() > FOR_CONSENT => JoinState::Failed(Obstacle::Unanswered),
            _ => JoinState::Waiting(self),
        }
    }

    /// Goes on from what was kept of this meeting.
    fn sit_down(self, welcome: Welcome) -> Result<Box<NetworkSession>, LogError> {
        let Joining { invitation, name, store, mut end, connection, mut troubles, .. } = self;
        let (Invitation { address, code }, (connection, guests_key)) =
            (invitation, connection.unzip());
        let history = end.history.take();
        let is_same = |it: &StoredNetworkGame| it.seat() == GUEST && it.id == welcome.id;
        let earlier = store.take_up_meeting(is_same, &mut troubles);
        let name = name.or(earlier.as_ref().map(|it| it.0.name.clone())).unwrap_or_default();
        let (kept, file) = earlier.unzip();
        let kept = match kept.filter(|kept| kept.terms == welcome.terms) {
            Some(kept) => StoredNetworkGame { address, code, guests_key, name, ..kept },
            None => {
                let new = StoredNetworkGame::new(welcome.id, address, code, None, welcome.terms);
                StoredNetworkGame { guests_key, name, log: history.clone(), ..new }
            }
        };
        let book = kept.logbook()?;
        let keeping = NetworkFiles::new(&store, kept, file, &book);
        let mut visit = Box::new(NetworkSession::new(End::Guest(end), book, keeping));
        visit.connection = connection;
        visit.notices.extend(troubles.into_iter().map(Notice::Store));
        // The guest may have played on from another computer, or have failed to save.
        if let Some(unseen) = history.strip_prefix(visit.book.log()) {
            let mut trial = visit.book.clone();
            if unseen.iter().any(|&line| trial.accept(line).is_err()) {
                visit.adopt(&history)?;
            }
        }
        visit.catch_up(welcome, &history)?;
        if visit.presence == Presence::Awaited {
            visit.presence = Presence::Cut;
        }
        Ok(visit)
    }
}

impl NetworkSession {
    /// Says whether the dialer had anything.
    pub(super) fn take_answer(&mut self) -> bool {
        let End::Guest(guest) = &mut self.end else { return false };
        match guest.dialer.answer() {
            None => return false,
            Some(Ok((connection, _))) => {
                guest.history.take();
                (guest.has_returned_log, guest.sent_at) = (false, None);
                self.hang_up();
                self.connection = Some(connection);
            }
            Some(Err(obstacle)) => self.tell(News::LockedOut(obstacle)),
        }
        true
    }

    pub(super) fn take_from_host(&mut self, message: Message) -> Result<(), LogError> {
        let End::Guest(guest) = &mut self.end else { return Ok(()) };
        if self.presence != Presence::Here {
            let Some(welcome) = guest.gather(message)? else { return Ok(()) };
            let history = guest.history.take();
            return self.catch_up(welcome, &history);
        }
        match message {
            Message::Seal(seal) => guest.seal = Some(seal),
            Message::Log(from, lines) if from == self.book.log().len() => {
                self.keeping.kept.seal = guest.seal;
                self.accept(&lines)?;
                self.keep();
                self.report();
            }
            Message::Hello(name) => self.name_friend(name),
            _ => return Err(LogError),
        }
        Ok(())
    }

    fn catch_up(&mut self, welcome: Welcome, history: &[LogEntry]) -> Result<(), LogError> {
        let End::Guest(guest) = &mut self.end else { return Ok(()) };
        if (welcome.id, welcome.terms) != (self.keeping.kept.id, self.book.terms()) {
            return Err(LogError);
        }
        let new_seal = guest.seal;
        match (history.strip_prefix(self.book.log()), self.keeping.kept.seal) {
            (Some(unseen), _) => self.accept(unseen)?,
            // The host has lost lines, and sends its log again once it has been given them.
            (None, Some(seal)) if !std::mem::replace(&mut guest.has_returned_log, true) => {
                let log = Message::logs(self.book.log(), 0);
                log.chain([Message::Seal(seal)]).for_each(|message| self.send(message));
                return Ok(());
            }
            (None, _) => self.adopt(history)?,
        }
        self.keeping.kept.seal = new_seal;
        self.greet(welcome.name);
        self.send(Message::Hello(self.keeping.kept.name.clone()));
        self.report_time();
        self.report();
        self.offer_to_resume();
        Ok(())
    }

    /// Goes on from a log that the one kept here does not lead to. The game so far stays in its file.
    fn adopt(&mut self, history: &[LogEntry]) -> Result<(), LogError> {
        let players = self.keeping.kept.players();
        self.book = ActionLog::new(self.book.terms(), players, history.to_vec(), Vec::new())?;
        self.keeping.leave_game();
        self.begin_turn();
        self.tell(News::Differs);
        Ok(())
    }

    fn accept(&mut self, lines: &[LogEntry]) -> Result<(), LogError> {
        for &line in lines {
            let before = self.meeting().clone();
            let was_shown = before.lines() > self.book.log().len();
            if !(self.book.accept(line)? && was_shown) {
                self.follow(line, &before);
            }
        }
        Ok(())
    }

    pub(super) fn propose(&mut self, line: LogEntry) -> Result<(), Denial> {
        let before = self.meeting().clone();
        self.book.propose(line)?;
        if !self.book.is_held_up() {
            self.follow(line, &before);
        }
        self.keep();
        self.send_pending();
        Ok(())
    }

    fn report(&mut self) {
        self.send(Message::Seen(self.book.log().len()));
        self.send_pending();
    }

    fn send_pending(&mut self) {
        let at = self.book.log().len();
        if let (End::Guest(guest), Some(&line)) = (&mut self.end, self.book.pending().first())
            && self.presence == Presence::Here
            && guest.sent_at.replace(at) != Some(at)
        {
            self.send(Message::Act(at, line));
        }
    }
}
