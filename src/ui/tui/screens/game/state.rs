//! The state of the game screen.

use crate::ui::tui::advice::Advice;
use crate::ui::tui::animation::Animation;
use crate::ui::tui::board::Board;
use crate::ui::tui::menu::Menu;
use crate::ui::tui::reminders::{ReminderLine, Reminders};
use crate::ui::tui::retry::Retry;

/// The action that the user is being asked to confirm.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Confirming {
    Resigning,
    /// Leaving a network game.
    Leaving,
}

pub struct GameScreen {
    pub animation: Option<Animation>,
    /// The mistake that the user is trying again, if a review started this game.
    pub retry: Option<Retry>,
    pub(super) board: Board,
    pub(super) menu: Menu,
    pub(super) reminders: Reminders,
    /// The reminders that the last frame showed, for a click to follow.
    pub(super) reminder_lines: Vec<ReminderLine>,
    pub(super) advice: Advice,
    pub(super) confirming: Option<Confirming>,
    /// The index of the opening's button that the arrow keys have selected.
    pub(super) button: Option<usize>,
    /// The number of opening steps at the last poll. A new step clears the selected button.
    pub(super) steps_seen: usize,
    /// The number of moves at the last poll. One more than this starts an animation.
    pub(super) moves_seen: usize,
    /// Whether this game shows the one-time tip about threat warnings.
    pub(super) shows_warnings_tip: bool,
}
