//! Hints and reviews in plain mode.

use std::io::{self, Write};

use super::game::Plain;
use crate::ai::Stop;
use crate::app::{GameHint, save_review};
use crate::coach;
use crate::store::SavedGame;
use crate::ui::text::{self, say};

impl<W: Write> Plain<W> {
    pub(super) fn hint(&mut self) -> io::Result<()> {
        if !self.consult_coach()? {
            return Ok(());
        }
        let (lang, opening) = (self.console.lang, self.session.contest().opening_under_way());
        match GameHint::find(self.game(), opening, self.session.options(), &Stop::default()) {
            Some(hint) => self.console.print(text::game_hint(lang.plain(), &hint)),
            None => Ok(()),
        }
    }

    pub(super) fn review(&mut self) -> io::Result<()> {
        if self.game().moves().is_empty() {
            return self.console.print(self.console.lang.get("plain.nothing_to_review"));
        } else if !self.consult_coach()? {
            return Ok(());
        }
        let (saved, stop) = (SavedGame::of(self.session.contest()), Stop::default());
        let limits = self.session.options().coach_limits();
        let review = coach::review_record(&saved.record, &limits, &stop, &mut |_| ());
        let flag = if self.console.is_quiet { "--quiet" } else { "--plain" };
        let (lang, program) = (self.console.lang, format!("inarow {flag}"));
        self.console.print(text::review::report(lang, &review, &saved.record, &program))?;
        match save_review(
            self.session.store(),
            &saved.record,
            &limits,
            &review,
            &saved.human_sides(),
        ) {
            Ok(0) => Ok(()),
            Ok(count) => {
                self.console.print(say!(lang, "plain.slips_kept", count = count, flag = flag))
            }
            Err(error) => self.console.report(Some(error)),
        }
    }

    /// Marks the game as assisted and returns true. During a game with a friend it prints a refusal
    /// and returns false.
    fn consult_coach(&mut self) -> io::Result<bool> {
        if !self.session.allows_coaching() {
            return self
                .console
                .print(self.console.lang.get("friend.plain.no_coach"))
                .map(|()| false);
        }
        let notices = self.session.note_assistance();
        self.print_notices(&notices).map(|()| true)
    }
}
