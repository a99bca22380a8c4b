//! The state of a network session, and what a front end can ask about it.

use std::time::Duration;

use super::files::NetworkFiles;
use super::incoming_log::IncomingLog;
use super::timer::Timer;
use crate::app::Notice;
use crate::net::link::{Address, Applicant, Connection, Dialer, Listener, Message, Token, Welcome};
use crate::net::router::PortMapping;
use crate::net::shared_game::{ActionLog, LogError, SharedGame};
use crate::referee::player::Player;
use crate::referee::{Contest, Seat};

/// A series of games with a friend at another computer, as the host or as the guest.
pub struct NetworkSession {
    pub(super) role: Role,
    pub(super) connection: Option<Connection>,
    pub(super) presence: Presence,
    pub(super) log: ActionLog,
    /// The copy of the current game that front ends read, which `publish` refreshes. The log has no
    /// dates, so the copy takes the date recorded in the game's saved file.
    pub(super) published: Contest,
    pub(super) files: NetworkFiles,
    pub(super) timer: Timer,
    /// Whether the clocks have been started, in this run of the program or an earlier one.
    pub(super) has_started: bool,
    /// The length of the log when the current turn began.
    pub(super) turn_began: usize,
    /// Whether the friend has been connected in this run of the program.
    pub(super) has_greeted: bool,
    /// The latest chat lines, each with the seat of its author.
    pub(super) chat: Vec<(Seat, String)>,
    /// The latest reason to call the user back, until the front end takes it.
    pub(super) alert: Option<Alert>,
    /// The notices that the front end has not yet been given.
    pub(super) notices: Vec<Notice>,
}

/// The state of the connection to the friend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// The host is listening, and the friend has not connected yet.
    Awaited,
    /// The friend is connected.
    Here,
    /// The connection was lost, and the guest is dialling again.
    Disconnected,
    /// The friend has said goodbye, and can come back to finish the game.
    Away,
    /// The session is over: this copy no longer listens or dials.
    Gone,
}

/// What has happened that a user in another window should come back for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alert {
    /// The friend has connected.
    Arrived,
    /// The friend has played, and it is the user's turn.
    Moved,
    /// The friend has ended the game.
    Ended,
    /// The friend, or an applicant for the friend's seat, waits for an answer.
    Asked,
}

/// Which end of the connection this copy is, with the state that only that end needs.
pub(super) enum Role {
    Host(HostState),
    Guest(GuestState),
    Closed,
}

pub(super) struct HostState {
    /// The router's forwarding of a public port, if the host has asked for it.
    pub router: Option<PortMapping>,
    pub listener: Listener,
    pub application: Option<Application>,
    /// The addresses at which a guest may reach this computer, the likeliest first.
    pub addresses: Vec<Address>,
    /// The number of log entries that the guest has acknowledged.
    pub acknowledged: usize,
    /// The log that the guest is sending back, after the host lost entries by failing to save.
    pub returned: IncomingLog,
}

/// A request by a second person for the absent friend's seat. The host is asked to approve it once
/// the applicant has sent their name.
pub(super) struct Application {
    pub applicant: Applicant,
    pub name: Option<String>,
}

pub(super) struct GuestState {
    pub dialer: Dialer,
    /// The host's whole log, while it arrives on a new connection.
    pub history: IncomingLog,
    /// The host's authentication code for the log, including the entries that are about to arrive.
    pub seal: Option<Token>,
    /// Whether the guest has sent its own log back to the host on this connection.
    pub has_returned_log: bool,
    /// The confirmed log's length when the oldest pending entry was sent, or `None` if none was
    /// sent on this connection. The guest sends again only when that length changes.
    pub sent_at: Option<usize>,
    /// How long the program was closed before this run. It is zero once reported to the host.
    pub closed: Duration,
}

impl GuestState {
    /// Collects one message of the host's log. Returns the welcome message that ends the log, or
    /// `None` if more is to come.
    pub fn gather(&mut self, message: Message) -> Result<Option<Welcome>, LogError> {
        match message {
            // The host sent these entries before it received the returned log, so they are stale.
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

impl NetworkSession {
    pub(super) fn new(role: Role, log: ActionLog, files: NetworkFiles) -> NetworkSession {
        let mut session = NetworkSession {
            role,
            connection: None,
            presence: Presence::Awaited,
            published: log.shown().contest().clone(),
            log,
            files,
            timer: Timer::start(),
            has_started: false,
            turn_began: 0,
            has_greeted: false,
            chat: Vec::new(),
            alert: None,
            notices: Vec::new(),
        };
        session.resume_turn();
        session
    }

    /// Returns the state of the series that replaying the log gives, including this copy's own
    /// unconfirmed actions.
    pub fn shared_game(&self) -> &SharedGame {
        self.log.shown()
    }

    /// Refreshes the copy of the game that front ends read, and returns the notices since the last
    /// call. Every public method that changes the session ends with it.
    pub(in crate::app::session) fn publish(&mut self) -> Vec<Notice> {
        self.published = self.shared_game().contest().clone();
        self.published.date = self.files.date();
        std::mem::take(&mut self.notices)
    }

    /// Returns the latest alert since the last call.
    pub fn take_alert(&mut self) -> Option<Alert> {
        self.alert.take()
    }

    /// Whether the friend has made a proposal that the user must answer.
    pub fn is_asked(&self) -> bool {
        self.presence != Presence::Gone
            && !self.awaits_confirmation()
            && self.shared_game().proposal().is_some_and(|it| it.0 != self.seat())
    }

    /// Whether the user's last action waits to take effect until the friend's copy confirms it.
    pub fn awaits_confirmation(&self) -> bool {
        self.log.awaits_confirmation()
    }

    /// Returns the seat of the user at this computer.
    pub fn seat(&self) -> Seat {
        self.files.stored.seat()
    }

    pub fn friend(&self) -> &Player {
        self.shared_game().contest().player(self.seat().other())
    }

    pub fn presence(&self) -> Presence {
        self.presence
    }

    /// Whether the user is a host who can only wait for the friend's first connection.
    pub fn is_in_lobby(&self) -> bool {
        self.presence == Presence::Awaited && self.applicant().is_none() && !self.may_move()
    }

    /// Whether the two friends have ever connected, in this run of the program or an earlier one.
    pub fn has_met(&self) -> bool {
        self.files.has_file() || self.presence != Presence::Awaited
    }

    /// Returns the user's own name, if they gave one.
    pub fn name(&self) -> Option<String> {
        self.shared_game().contest().player(self.seat()).own_name().map(str::to_owned)
    }

    pub fn chat(&self) -> &[(Seat, String)] {
        &self.chat
    }

    /// Whether a game is unfinished and the friend may still play it.
    pub fn is_under_way(&self) -> bool {
        !self.shared_game().is_finished() && self.presence != Presence::Gone
    }

    /// Whether the friend's copy has received every action made at this computer.
    pub fn is_settled(&self) -> bool {
        match &self.role {
            Role::Host(host) => host.acknowledged == self.log.log().len(),
            Role::Guest(_) | Role::Closed => self.log.pending().is_empty(),
        }
    }

    /// Whether the user is to act, and none of their earlier actions still waits for the host.
    pub fn awaits_person(&self) -> bool {
        let can_act = match self.presence {
            Presence::Here => self.log.pending().is_empty(),
            Presence::Disconnected | Presence::Away => true,
            Presence::Awaited => self.may_move(),
            Presence::Gone => false,
        };
        can_act && !self.awaits_confirmation() && self.shared_game().awaits(self.seat())
    }

    /// Whether it is the user's turn to move, even while a proposal is open. A host whose clock is
    /// running may move before the friend has connected.
    pub fn may_move(&self) -> bool {
        let on_move = match self.presence {
            Presence::Awaited | Presence::Gone => self.running_clock(),
            _ => self.shared_game().on_move(),
        };
        on_move == Some(self.seat()) && !self.awaits_confirmation()
    }
}
