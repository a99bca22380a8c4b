//! The session that is active, and the switch between a local and a network game.

use std::ops::{Deref, DerefMut};

use super::interface::GameSession;
use super::local::LocalSession;
use super::network::{Alert, NetworkSession, Presence};
use crate::app::{Notice, SearchOptions};
use crate::referee::Contest;
use crate::store::{GameFile, Store};
use crate::sys::waker::Waker;

/// Holds the user's sessions, and dereferences to the active one as a [`GameSession`].
pub struct Session {
    /// The game at this computer. During a network game it is idle, with an empty board.
    pub local: LocalSession,
    network: Option<NetworkSession>,
}

impl Deref for Session {
    type Target = dyn GameSession;

    fn deref(&self) -> &Self::Target {
        match &self.network {
            Some(network) => network,
            None => &self.local,
        }
    }
}

impl DerefMut for Session {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match &mut self.network {
            Some(network) => network,
            None => &mut self.local,
        }
    }
}

impl Session {
    /// Creates a session with an empty board. See [`LocalSession::new`] for `waker`.
    pub fn new(store: Store, options: SearchOptions, waker: Option<Waker>) -> Session {
        Session { local: LocalSession::new(store, options, waker), network: None }
    }

    pub fn store(&self) -> &Store {
        self.local.store()
    }

    /// Returns the limits and the seed for the computer players and the coach.
    pub fn options(&self) -> SearchOptions {
        self.local.computer.options
    }

    /// Starts a local game, and leaves the network game if there is one. `file` is where the new
    /// game is already saved. The previous game stays in its own file.
    pub fn start(&mut self, contest: Contest, file: Option<GameFile>) -> Vec<Notice> {
        // An error here would only repeat the warning given at the last move.
        self.end_network();
        self.local.start(contest, file)
    }

    /// Like [`Session::start`], but undo can bring back an unfinished local game.
    pub fn start_over(&mut self, contest: Contest) -> Vec<Notice> {
        self.end_network();
        self.local.start_over(contest)
    }

    /// Clears the board after the game's file was deleted, so that no later save recreates it.
    pub fn abandon(&mut self) -> Vec<Notice> {
        self.end_network();
        self.local.abandon()
    }

    /// Switches to a network game. The local game stays in its file, and the program still resumes
    /// that game at its next start.
    pub fn start_network(&mut self, mut network: NetworkSession) -> Vec<Notice> {
        self.end_network();
        self.local.suspend();
        let notices = network.publish();
        self.network = Some(network);
        notices
    }

    /// Says goodbye to the friend and leaves an empty local board. Does nothing in a local game.
    pub fn end_network(&mut self) -> Vec<Notice> {
        self.network.take().map(NetworkSession::leave).unwrap_or_default()
    }

    /// Returns the network session, for what only a game with a friend has, such as the chat.
    pub fn network(&self) -> Option<&NetworkSession> {
        self.network.as_ref()
    }

    /// Returns the network session, unless the friend has left for good.
    pub fn open_network(&self) -> Option<&NetworkSession> {
        self.network().filter(|network| network.presence() != Presence::Gone)
    }

    /// Returns the state of the connection to the friend, or `None` in a local game.
    pub fn presence(&self) -> Option<Presence> {
        self.network().map(NetworkSession::presence)
    }

    /// Returns the latest reason to call the user back to a network game, since the last call.
    pub fn take_alert(&mut self) -> Option<Alert> {
        self.network.as_mut()?.take_alert()
    }

    /// Applies `change` to the network session and returns its notices. Does nothing in a local
    /// game.
    pub fn with_network(
        &mut self,
        change: impl FnOnce(&mut NetworkSession) -> Vec<Notice>,
    ) -> Vec<Notice> {
        self.network.as_mut().map(change).unwrap_or_default()
    }
}
