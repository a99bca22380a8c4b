//! Lets a point on 3x3 be typed as it is labelled, although `a` and `c` also open screens.

use std::time::{Duration, Instant};

use super::App;
use crate::engine::Point;
use crate::ui::tui::board::Steering;
use crate::ui::tui::input::Input;

/// How soon after a column's letter a digit still completes the point.
const MAX_PAUSE: Duration = Duration::from_secs(1);

/// The last key, if it was a column's letter on a 3x3 board.
pub struct ColumnLetter {
    letter: char,
    pub(in crate::ui::tui) pressed: Instant,
    /// Whether the game counted as assisted before the letter could open the analysis.
    was_assisted: bool,
}

impl App {
    /// Returns the point if this key is a digit that completes one, and then closes whatever the
    /// letter opened. Any other key is returned as it is.
    pub(super) fn complete_point(&mut self, key: Input) -> Input {
        let earlier = self.column_letter.take().filter(|it| it.pressed.elapsed() <= MAX_PAUSE);
        let Input::Char(character) = key else { return key };
        if let Some(earlier) = earlier
            && let Ok(point) = format!("{}{character}", earlier.letter).parse::<Point>()
        {
            self.screens.close_all();
            if !earlier.was_assisted {
                self.context.update_session(|session| session.local.withdraw_assistance());
            }
            return Input::Point(point);
        }
        let game = self.screens.home().game(&self.context);
        let takes_points = Steering::has_digit_keys(game.rules()) && game.to_move().is_some();
        if self.screens.is_home() && takes_points && ('a'..='c').contains(&character) {
            let was_assisted = self.context.contest().caveats.is_assisted;
            self.column_letter =
                Some(ColumnLetter { letter: character, pressed: Instant::now(), was_assisted });
        }
        key
    }
}
