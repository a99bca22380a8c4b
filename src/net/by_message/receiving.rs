//! Reads a line, and checks that it continues the user's own copy of the game.

use super::error::LineError;
use super::game::{MessageGame, STARTER};
use super::transcript::Transcript;
use super::{codec, frame};
use crate::net::link::Invitation;
use crate::referee::Seat;

impl MessageGame {
    /// Returns the game in `text`, as the player to whom it was sent sees it.
    pub fn received(text: &str) -> Result<MessageGame, LineError> {
        let transcript = latest_in(text)?;
        MessageGame::replay(&transcript, MessageGame::replay(&transcript, STARTER)?.recipient())
    }

    /// Returns the game in `text`, as the player in the seat `own` sees it.
    pub fn seated(text: &str, own: Seat) -> Result<MessageGame, LineError> {
        MessageGame::replay(&latest_in(text)?, own)
    }

    /// Returns this copy after the friend's new steps in `line`. The friend's latest line is also
    /// accepted again until the user has answered it.
    pub fn continued_by(&self, line: &MessageGame) -> Result<MessageGame, LineError> {
        let (ours, theirs) = (&self.transcript.steps, &line.transcript.steps);
        let shared = ours.len().min(theirs.len());
        if self.terms() != line.terms() || ours[..shared] != theirs[..shared] {
            Err(LineError::Changed)
        } else if line.actors[shared..].contains(&self.seat()) {
            Err(LineError::Ahead)
        } else if line.recipient() != self.seat() {
            Err(LineError::Own)
        } else if theirs.len() >= ours.len() {
            // Each player decides only their own name.
            let mut next = line.clone();
            next.rename(self.name());
            Ok(next)
        } else if self.is_users_turn() && self.steps_received() <= shared {
            Ok(self.clone())
        } else {
            Err(LineError::Old)
        }
    }
}

/// Returns the transcript in `text`. A reply may quote the lines before it, so the longest counts.
fn latest_in(text: &str) -> Result<Transcript, LineError> {
    let read = frame::payloads(text).into_iter().map(|digits| codec::read(&digits));
    let transcripts: Vec<_> = read.collect::<Result<_, _>>()?;
    if transcripts.iter().any(|it| it.id != transcripts[0].id) {
        return Err(LineError::SeveralGames);
    }
    match transcripts.into_iter().max_by_key(|it| it.steps.len()) {
        Some(latest) if latest.steps.is_empty() => Err(LineError::Illegal),
        Some(latest) => Ok(latest),
        None if Invitation::appears_in(text) => Err(LineError::Invitation),
        None if text.trim().len() <= frame::OVERHEAD => Err(LineError::TooShort),
        None => Err(LineError::Damaged),
    }
}
