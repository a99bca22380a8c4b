//! Lets a point on 3x3 be typed as it is labelled, although `a` and `c` also open screens.

use std::ops::ControlFlow::{self, Continue};
use std::time::Instant;

use super::{App, Leave};
use crate::ui::actions::Scope;
use crate::ui::text::say;
use crate::ui::tui::Tone;
use crate::ui::tui::board::Steering;
use crate::ui::tui::column_letter::{ColumnLetter, LetterEffect};
use crate::ui::tui::input::Input;

impl App {
    /// Gives a key to the top screen, unless it is half of a point. Both halves together play it.
    pub(super) fn handle_key(&mut self, key: Input) -> ControlFlow<Leave> {
        let earlier = self.column_letter.as_ref();
        if let Some((point, effect)) = earlier.and_then(|it| Some((it.point(key)?, it.effect))) {
            self.column_letter = None;
            if let LetterEffect::Applied { was_assisted } = effect {
                self.screens.close_all();
                if !was_assisted {
                    self.context.update_session(|session| session.local.withdraw_assistance());
                }
            }
            return self.handle(Input::Point(point));
        }
        self.release_letter();
        let (top, context) = (self.screens.top(), &self.context);
        let (game, scopes) = (top.game(context), top.scopes(context));
        let takes_points = Steering::has_digit_keys(game.rules()) && Scope::takes_moves(&scopes);
        let Input::Char(letter @ 'a'..='c') = key else { return self.handle(key) };
        if !takes_points {
            return self.handle(key);
        }
        let has_action = key.resolve(&scopes) != key;
        let effect = match self.screens.shows_game() {
            true => LetterEffect::Applied { was_assisted: context.contest().caveats.is_assisted },
            false => LetterEffect::Waiting,
        };
        self.column_letter = Some(ColumnLetter { letter, pressed: Instant::now(), effect });
        if has_action && effect != LetterEffect::Waiting {
            return self.handle(key);
        }
        let words = say!(self.context.lang(), "input.unused.letter", letter = letter);
        self.context.tell(Tone::Info, words);
        Continue(())
    }

    /// Forgets the column's letter. If it was waiting for a digit, it now has its own meaning.
    pub(super) fn release_letter(&mut self) {
        let Some(waiting) = self.column_letter.take().filter(ColumnLetter::is_waiting) else {
            return;
        };
        let key = Input::Char(waiting.letter).resolve(&self.screens.top().scopes(&self.context));
        if let Input::Do(_) = key {
            self.context.messages.clear();
            // No column's letter quits.
            let _ = self.handle(key);
            self.poll();
        }
    }
}
