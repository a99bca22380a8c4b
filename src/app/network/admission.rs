//! The host's consent to a second person, who has the code while the friend is absent.

use super::{End, NetworkSession};
use crate::app::Notice;
use crate::net::link::{Applicant, Message};

/// An applicant at the host's door. The host is asked once they have given their name.
pub(super) struct Application {
    applicant: Applicant,
    name: Option<String>,
}

fn turn_away(applicant: Applicant) {
    applicant.connection.send(Message::Bye);
}

impl NetworkSession {
    /// The name that someone gives who wants the friend's seat. A question of the friend's comes
    /// first, so that a yes meant for that admits nobody.
    pub fn applicant(&self) -> Option<&str> {
        let End::Host(host) = &self.end else { return None };
        host.application.as_ref()?.name.as_deref().filter(|_| !self.is_asked())
    }

    pub fn answer_applicant(&mut self, agrees: bool) -> Vec<Notice> {
        if let End::Host(host) = &mut self.end
            && let Some(Application { applicant, .. }) = host.application.take()
        {
            let seated = if agrees { host.listener.seat(applicant) } else { Err(applicant) };
            seated.unwrap_or_else(turn_away);
        }
        self.take_notices()
    }

    /// The one whom the host is being asked about keeps their place.
    pub(super) fn receive_applicant(&mut self, applicant: Applicant) {
        let End::Host(host) = &mut self.end else { return };
        applicant.connection.send(Message::Taken);
        if host.application.as_ref().is_some_and(|it| it.name.is_some()) {
            return turn_away(applicant);
        }
        host.application = Some(Application { applicant, name: None });
    }

    pub(super) fn dismiss_applicant(&mut self) {
        if let End::Host(host) = &mut self.end {
            host.application.take().into_iter().for_each(|it| turn_away(it.applicant));
        }
    }

    /// Says whether the applicant has given their name, or gone.
    pub(super) fn hear_applicant(&mut self) -> bool {
        let End::Host(host) = &mut self.end else { return false };
        let Some(application) = &mut host.application else { return false };
        match application.applicant.connection.receive() {
            None => return false,
            Some(Ok(Message::Hello(name))) if application.name.is_none() => {
                application.name = Some(name);
            }
            Some(_) => host.application = None,
        }
        true
    }
}
