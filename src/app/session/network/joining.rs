//! Connecting to a host, up to the point where the guest has a [`NetworkSession`].

use std::time::{Duration, Instant};

use super::files::NetworkFiles;
use super::incoming_log::IncomingLog;
use super::state::{GuestState, NetworkSession, Presence, Role};
use crate::app::Notice;
use crate::net::link::{Connection, Dialer, Invitation, LinkError, Message, Token, Welcome};
use crate::net::shared_game::{GUEST, LogError};
use crate::store::{Store, StoreError, StoredNetworkGame};
use crate::sys::waker::Waker;

/// How long an applicant for someone else's seat waits for the host's approval.
const CONSENT_TIMEOUT: Duration = Duration::from_secs(120);

/// An attempt to join a host's game. Dropping it cancels the attempt.
pub struct Joining {
    invitation: Invitation,
    /// The guest's name. With `None`, a resumed game keeps the name that it had.
    name: Option<String>,
    store: Store,
    role: GuestState,
    /// The connection to the host, with the key that lets this guest reconnect later.
    connection: Option<(Connection, Token)>,
    /// When this guest applied for a seat that belongs to someone else, if they did.
    applied: Option<Instant>,
    errors: Vec<StoreError>,
}

pub enum JoinState {
    Waiting(Box<Joining>),
    Failed(LinkError),
    Joined(Box<NetworkSession>),
}

impl Joining {
    pub fn start(
        store: &Store,
        invitation: Invitation,
        name: Option<String>,
        waker: &Waker,
    ) -> Box<Self> {
        let mut errors = Vec::new();
        let has_code = |it: &StoredNetworkGame| it.seat() == GUEST && it.code == invitation.code;
        let key = store.claim_network_game(has_code, &mut errors).and_then(|it| it.0.guests_key);
        let dialer = Dialer::start(invitation.clone(), key, waker.clone());
        let role = GuestState {
            dialer,
            history: IncomingLog::default(),
            seal: None,
            has_returned_log: false,
            sent_at: None,
            closed: Duration::ZERO,
        };
        let (store, connection, applied) = (store.clone(), None, None);
        Box::new(Joining { invitation, name, store, role, connection, applied, errors })
    }

    pub fn awaits_consent(&self) -> bool {
        self.applied.is_some()
    }

    pub fn poll(mut self: Box<Self>) -> JoinState {
        let interrupted =
            JoinState::Failed(LinkError::Interrupted(self.invitation.address.clone()));
        if self.connection.is_none() {
            match self.role.dialer.answer().transpose() {
                Ok(connection) => self.connection = connection,
                Err(error) => return JoinState::Failed(error),
            }
        }
        while let Some((connection, _)) = &self.connection
            && let Some(received) = connection.receive()
        {
            let message = match received {
                Ok(Message::Bye) if self.awaits_consent() => {
                    return JoinState::Failed(LinkError::Refused);
                }
                Ok(Message::Bye) | Err(_) => return interrupted,
                Ok(Message::Taken) => {
                    connection.send(Message::Hello(self.name.clone().unwrap_or_default()));
                    self.applied.get_or_insert_with(Instant::now);
                    continue;
                }
                Ok(message) => message,
            };
            let joined = match self.role.gather(message) {
                Ok(None) => continue,
                Ok(Some(welcome)) => self.into_session(welcome),
                Err(error) => Err(error),
            };
            return joined.map_or(JoinState::Failed(LinkError::InvalidGame), JoinState::Joined);
        }
        match self.applied {
            Some(since) if since.elapsed() > CONSENT_TIMEOUT => {
                JoinState::Failed(LinkError::Unanswered)
            }
            _ => JoinState::Waiting(self),
        }
    }

    /// Builds the session from the host's welcome, continuing this guest's saved copy if there is
    /// one.
    fn into_session(self, welcome: Welcome) -> Result<Box<NetworkSession>, LogError> {
        let Joining { invitation, name, store, mut role, connection, mut errors, .. } = self;
        let (Invitation { address, code }, (connection, guests_key)) =
            (invitation, connection.unzip());
        let history = role.history.take();
        let is_same = |it: &StoredNetworkGame| it.seat() == GUEST && it.id == welcome.id;
        let earlier = store.claim_network_game(is_same, &mut errors);
        let name = name.or(earlier.as_ref().map(|it| it.0.name.clone())).unwrap_or_default();
        let (stored, file) = earlier.unzip();
        let stored = match stored.filter(|stored| stored.terms == welcome.terms) {
            Some(stored) => StoredNetworkGame { address, code, guests_key, name, ..stored },
            None => {
                let new = StoredNetworkGame::new(welcome.id, address, code, None, welcome.terms);
                StoredNetworkGame { guests_key, name, log: history.clone(), ..new }
            }
        };
        let log = stored.action_log()?;
        let files = NetworkFiles::new(&store, stored, file, &log);
        let mut session = Box::new(NetworkSession::new(Role::Guest(role), log, files));
        session.connection = connection;
        session.notices.extend(errors.into_iter().map(Notice::Store));
        // The guest may have played on from another computer, or have failed to save.
        if let Some(unseen) = history.strip_prefix(session.log.log()) {
            let mut trial = session.log.clone();
            if unseen.iter().any(|&entry| trial.accept(entry).is_err()) {
                session.adopt(&history)?;
            }
        }
        session.catch_up(welcome, &history)?;
        if session.presence == Presence::Awaited {
            session.presence = Presence::Disconnected;
        }
        Ok(session)
    }
}
