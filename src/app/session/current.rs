//! The session that is active, and the switch between a local game and one with a friend.

use std::ops::{Deref, DerefMut};

use super::interface::GameSession;
use super::local::LocalSession;
use super::message::MessageSession;
use super::network::{Alert, NetworkSession, Presence};
use crate::app::{Notice, SearchOptions};
use crate::referee::Contest;
use crate::store::{GameFile, Store};
use crate::sys::waker::Waker;

/// Holds the user's sessions, and dereferences to the active one as a [`GameSession`].
pub struct Session {
    /// The game at this computer. During a game with a friend it is idle, with an empty board.
    pub local: LocalSession,
    remote: Option<Remote>,
}

/// A game with a friend at another computer.
enum Remote {
    Network(Box<NetworkSession>),
    Message(Box<MessageSession>),
}

impl Deref for Session {
    type Target = dyn GameSession;

    fn deref(&self) -> &Self::Target {
        match &self.remote {
            Some(Remote::Network(network)) => &**network,
            Some(Remote::Message(message)) => &**message,
            None => &self.local,
        }
    }
}

impl DerefMut for Session {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match &mut self.remote {
            Some(Remote::Network(network)) => &mut **network,
            Some(Remote::Message(message)) => &mut **message,
            None => &mut self.local,
        }
    }
}

impl Session {
    /// Creates a session with an empty board. See [`LocalSession::new`] for `waker`.
    pub fn new(store: Store, options: SearchOptions, waker: Option<Waker>) -> Session {
        Session { local: LocalSession::new(store, options, waker), remote: None }
    }

    pub fn store(&self) -> &Store {
        self.local.store()
    }

    /// Returns the limits and the seed for the computer players and the coach.
    pub fn options(&self) -> SearchOptions {
        self.local.computer.options
    }

    /// Starts a local game, and leaves any game with a friend. `file` is where the new
    /// game is already saved. The previous game stays in its own file.
    pub fn start(&mut self, contest: Contest, file: Option<GameFile>) -> Vec<Notice> {
        // An error here would only repeat the warning given at the last move.
        self.leave_friend();
        self.local.start(contest, file)
    }

    /// Like [`Session::start`], but undo can bring back an unfinished local game.
    pub fn start_over(&mut self, contest: Contest) -> Vec<Notice> {
        self.leave_friend();
        self.local.start_over(contest)
    }

    /// Clears the board after the game's file was deleted, so that no later save recreates it.
    pub fn abandon(&mut self) -> Vec<Notice> {
        self.leave_friend();
        self.local.abandon()
    }

    /// Switches to a network game. The local game stays in its file, and the program still resumes
    /// that game at its next start.
    pub fn start_network(&mut self, mut network: NetworkSession) -> Vec<Notice> {
        self.leave_friend();
        self.local.suspend();
        let notices = network.publish();
        self.remote = Some(Remote::Network(network.into()));
        notices
    }

    /// Switches to a game by message, as [`Session::start_network`] does to a network game.
    pub fn start_message(&mut self, message: MessageSession) {
        self.leave_friend();
        self.local.suspend();
        self.remote = Some(Remote::Message(message.into()));
    }

    /// Leaves the game with a friend for an empty local board, with a goodbye if the friend is
    /// connected. Does nothing in a local game.
    pub fn leave_friend(&mut self) -> Vec<Notice> {
        match self.remote.take() {
            Some(Remote::Network(network)) => network.leave(),
            Some(Remote::Message(_)) | None => Vec::new(),
        }
    }

    /// Returns the network session, for what only a network game has, such as the chat.
    pub fn network(&self) -> Option<&NetworkSession> {
        if let Remote::Network(network) = self.remote.as_ref()? { Some(network) } else { None }
    }

    fn network_mut(&mut self) -> Option<&mut NetworkSession> {
        if let Remote::Network(network) = self.remote.as_mut()? { Some(network) } else { None }
    }

    /// Returns the game by message that is on the board, if one is.
    pub fn message(&self) -> Option<&MessageSession> {
        if let Remote::Message(message) = self.remote.as_ref()? { Some(message) } else { None }
    }

    pub fn message_mut(&mut self) -> Option<&mut MessageSession> {
        if let Remote::Message(message) = self.remote.as_mut()? { Some(message) } else { None }
    }

    /// Whether a friend is waiting in an unfinished network game, which closes every other game,
    /// study and puzzle.
    pub fn is_playing_live(&self) -> bool {
        self.network().is_some_and(NetworkSession::is_under_way)
    }

    /// Returns the network session, unless the friend has left for good.
    pub fn open_network(&self) -> Option<&NetworkSession> {
        self.network().filter(|network| network.presence() != Presence::Gone)
    }

    /// Returns the state of the connection to the friend, or `None` outside a network game.
    pub fn presence(&self) -> Option<Presence> {
        self.network().map(NetworkSession::presence)
    }

    /// Returns the latest reason to call the user back to a network game, since the last call.
    pub fn take_alert(&mut self) -> Option<Alert> {
        self.network_mut()?.take_alert()
    }

    /// Applies `change` to the network session and returns its notices. Does nothing in any
    /// other game.
    pub fn with_network(
        &mut self,
        change: impl FnOnce(&mut NetworkSession) -> Vec<Notice>,
    ) -> Vec<Notice> {
        self.network_mut().map(change).unwrap_or_default()
    }
}
