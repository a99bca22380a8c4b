//! Asks the host to approve a second person who connects with the code while the friend is absent.

use super::state::{Alert, Application, NetworkSession, Role};
use crate::app::Notice;
use crate::net::link::{Applicant, Message};

fn reject(applicant: Applicant) {
    applicant.connection.send(Message::Bye);
}

impl NetworkSession {
    /// Returns the name of the person who is asking for the friend's seat, if anyone is. An open
    /// proposal by the friend hides the request, so that a yes meant for the proposal admits
    /// nobody.
    pub fn applicant(&self) -> Option<&str> {
        let Role::Host(host) = &self.role else { return None };
        host.application.as_ref()?.name.as_deref().filter(|_| !self.is_asked())
    }

    pub fn answer_applicant(&mut self, agrees: bool) -> Vec<Notice> {
        if let Role::Host(host) = &mut self.role
            && let Some(Application { applicant, .. }) = host.application.take()
        {
            let seated = if agrees { host.listener.seat(applicant) } else { Err(applicant) };
            seated.unwrap_or_else(reject);
        }
        self.publish()
    }

    /// Registers a new applicant for the friend's seat, unless the host is already being asked
    /// about another.
    pub(super) fn receive_applicant(&mut self, applicant: Applicant) {
        let Role::Host(host) = &mut self.role else { return };
        applicant.connection.send(Message::Taken);
        if host.application.as_ref().is_some_and(|it| it.name.is_some()) {
            return reject(applicant);
        }
        host.application = Some(Application { applicant, name: None });
    }

    pub(super) fn dismiss_applicant(&mut self) {
        if let Role::Host(host) = &mut self.role {
            host.application.take().into_iter().for_each(|it| reject(it.applicant));
        }
    }

    /// Reads the applicant's next message. Returns whether they have sent their name or left.
    pub(super) fn poll_applicant(&mut self) -> bool {
        let Role::Host(host) = &mut self.role else { return false };
        let Some(application) = &mut host.application else { return false };
        match application.applicant.connection.receive() {
            None => return false,
            Some(Ok(Message::Hello(name))) if application.name.is_none() => {
                (application.name, self.alert) = (Some(name), Some(Alert::Asked));
            }
            Some(_) => host.application = None,
        }
        true
    }
}
