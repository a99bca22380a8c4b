//! The state of the game screen.

use crate::ui::tui::advice::Advice;
use crate::ui::tui::animation::Animation;
use crate::ui::tui::board::Board;
use crate::ui::tui::menu::Menu;
use crate::ui::tui::retry::Retry;

/// What the person has been asked whether they mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Confirming {
    Resigning,
    /// A friend on another computer.
    Leaving,
}

pub struct GameScreen {
    pub animation: Option<Animation>,
    /// The mistake that the user is trying again, if a review started this game.
    pub retry: Option<Retry>,
    pub(super) board: Board,
    pub(super) menu: Menu,
    pub(super) advice: Advice,
    pub(super) doubt: Option<Confirming>,
    /// The button of an opening's choice that the arrows have reached, and how many steps came before.
    pub(super) button: Option<usize>,
    pub(super) steps_seen: usize,
    /// How many moves there were at the last poll.
    pub(super) moves_seen: usize,
    /// Whether this game is the one that tells of the warnings.
    pub(super) tells_of_warnings: bool,
}
