//! The addresses at which a friend can reach the host, on the home network or through its router.

use std::net::SocketAddr;

use super::state::{NetworkSession, Role};
use crate::app::{NetworkNotice, Notice};
use crate::net::link::{Address, Invitation};
use crate::net::router::{PortMapping, RouterError};
use crate::sys::waker::Waker;

/// From where a friend can reach the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Only from the same network, since the host has not asked the router.
    Local,
    /// The router has yet to answer.
    Asking,
    /// From anywhere, at this public address.
    Anywhere(SocketAddr),
    /// Only from the same network, since the router has failed.
    Failed(RouterError),
}

impl Reach {
    /// Whether asking the router could let more friends in.
    pub fn can_ask_router(self) -> bool {
        matches!(self, Reach::Local | Reach::Failed(_))
    }
}

impl NetworkSession {
    pub fn reach(&self) -> Reach {
        let Role::Host(host) = &self.role else { return Reach::Local };
        match host.router.as_ref().map(PortMapping::outcome) {
            None => Reach::Local,
            Some(None) => Reach::Asking,
            Some(Some(outcome)) => outcome.map_or_else(Reach::Failed, Reach::Anywhere),
        }
    }

    /// Returns an invitation for each of the host's addresses, the likeliest first. A guest has
    /// none, and neither has a host who is waiting for the router's answer.
    pub fn invitations(&self) -> Vec<Invitation> {
        let (host, public) = match (&self.role, self.reach()) {
            (Role::Guest(_) | Role::Closed, _) | (_, Reach::Asking) => return Vec::new(),
            (Role::Host(host), Reach::Anywhere(public)) => (host, Some(public.into())),
            (Role::Host(host), Reach::Local | Reach::Failed(_)) => (host, None),
        };
        let addresses = public.into_iter().chain(host.addresses.iter().cloned());
        addresses.map(|address| Invitation { address, code: self.files.stored.code }).collect()
    }

    /// Asks the router to forward a port, unless it already does or has yet to answer.
    pub fn open_router(&mut self, waker: &Waker) -> Vec<Notice> {
        if self.reach().can_ask_router()
            && let Role::Host(host) = &mut self.role
        {
            // An earlier mapping is removed first, or its removal would undo the new one.
            host.router = None;
            let likeliest = host.addresses.first().and_then(Address::socket).map(|it| it.ip());
            host.router =
                Some(PortMapping::request(host.listener.bound(), likeliest, waker.clone()));
        }
        self.publish()
    }

    /// Reports a change in the router's answer. Returns whether there was one.
    pub(super) fn poll_router(&mut self) -> bool {
        let Role::Host(host) = &mut self.role else { return false };
        let Some(outcome) = host.router.as_mut().and_then(PortMapping::poll) else { return false };
        self.notify(NetworkNotice::Router(outcome));
        true
    }
}
