//! While a friend plays over the network, the session only shows what their meeting has come to.

use super::Session;
use crate::app::{NetworkSession, Notice, Presence};
use crate::engine::Game;
use crate::referee::player::Player;
use crate::referee::{Contest, Series};

impl Session {
    pub fn visit(&self) -> Option<&NetworkSession> {
        self.visit.as_ref()
    }

    /// The same, unless the friend has gone for good.
    pub fn live_visit(&self) -> Option<&NetworkSession> {
        self.visit().filter(|visit| visit.presence() != Presence::Gone)
    }

    /// Whether a game with a friend is awaited or being played, which silences the coach.
    pub fn is_playing_a_friend(&self) -> bool {
        self.visit().is_some_and(NetworkSession::is_under_way)
    }

    pub fn presence(&self) -> Option<Presence> {
        self.visit().map(NetworkSession::presence)
    }

    /// The game on the board stays in its file, and is still the one that the next start resumes.
    pub fn start_visit(&mut self, visit: NetworkSession) -> Vec<Notice> {
        self.close_game();
        (self.thinking, self.reply, self.put_away, self.suggestion) = (None, None, None, None);
        (self.archive.file, self.is_paused, self.counts) = (None, false, true);
        self.visit = Some(visit);
        self.with_visit(NetworkSession::take_notices)
    }

    /// Does nothing without one.
    pub fn with_visit(
        &mut self,
        change: impl FnOnce(&mut NetworkSession) -> Vec<Notice>,
    ) -> Vec<Notice> {
        let notices = self.visit.as_mut().map(change).unwrap_or_default();
        self.show_meeting();
        notices
    }

    /// Says goodbye to the friend, if there is one, and leaves an empty board.
    pub fn end_visit(&mut self) -> Vec<Notice> {
        let Some(visit) = self.visit.take() else { return Vec::new() };
        let (rules, people) = (self.series.rules, [Player::HUMAN; 2]);
        self.contest = Contest::new(&Game::new(rules), people.clone(), None);
        self.series = self.archive.series().unwrap_or(Series::new(rules, people));
        self.counts = false;
        visit.leave()
    }

    pub(super) fn show_meeting(&mut self) {
        if let Some(visit) = &self.visit {
            (self.contest, self.series) = (visit.contest(), visit.meeting().series().clone());
        }
    }
}
