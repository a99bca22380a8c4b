//! The messages that stay on screen until the next key.

use crate::app::{MessageNotice, NetworkNotice, Notice};
use crate::ui::text::{self, Wording};

/// How a message is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Info,
    Problem,
}

#[derive(Clone, Default)]
pub struct Messages(Vec<(String, Tone)>);

impl Messages {
    /// Adds a message, unless the same one is already shown.
    pub fn add(&mut self, tone: Tone, text: String) {
        let message = (text, tone);
        if !self.0.contains(&message) {
            self.0.push(message);
        }
    }

    /// Adds the message for a notice. If `is_chat_visible`, it skips what the chat panel shows.
    pub fn add_notice(&mut self, wording: Wording, notice: &Notice, is_chat_visible: bool) {
        let tone = match notice {
            Notice::Friend(
                _,
                NetworkNotice::Disconnected
                | NetworkNotice::Away
                | NetworkNotice::Gone
                | NetworkNotice::Chat(_),
            ) if is_chat_visible => {
                return;
            }
            Notice::Friend(
                _,
                NetworkNotice::Connected
                | NetworkNotice::Reconnected
                | NetworkNotice::Restored
                | NetworkNotice::Router(Ok(_))
                | NetworkNotice::Chat(_)
                | NetworkNotice::Answered(_, true),
            ) => Tone::Info,
            Notice::Message(MessageNotice::LineWithdrawn) => Tone::Info,
            _ => Tone::Problem,
        };
        // A friend can cause any number of notices between two keys, so only the last two stay.
        if let Notice::Friend(..) = notice {
            self.0.drain(..self.0.len().saturating_sub(1));
        }
        self.add(tone, text::notice::notice(wording, notice));
    }

    pub fn all(&self) -> &[(String, Tone)] {
        &self.0
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Removes the messages that are also among `earlier`.
    pub fn remove_all(&mut self, earlier: &Messages) {
        self.0.retain(|message| !earlier.0.contains(message));
    }
}
