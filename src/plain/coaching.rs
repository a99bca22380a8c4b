//! The words that call the coach.

use std::io::{self, Write};

use super::Plain;
use crate::ai::{Stop, Thinker};
use crate::coach;
use crate::play::Visit;
use crate::text;

impl<W: Write> Plain<W> {
    pub(super) fn hint(&mut self) -> io::Result<()> {
        if !self.admit_coach()? {
            return Ok(());
        }
        let (lang, options, stop) = (self.lang, self.session.options, Stop::default());
        let (thinker, limits) = (&mut Thinker::new(options.seed), &options.coach_limits());
        let words = match self.session.contest().opening_under_way() {
            Some(opening) => coach::opening_hint(thinker, opening, limits, &stop)
                .map(|hint| text::opening::hint(lang, &hint)),
            None => coach::hint(thinker, self.game(), limits, &stop)
                .map(|hint| text::coach::hint(lang, &hint)),
        };
        words.map_or(Ok(()), |words| self.print(words))
    }

    pub(super) fn review(&mut self) -> io::Result<()> {
        if self.game().moves().is_empty() {
            return self.print(self.lang.get("plain.nothing_to_review"));
        } else if !self.admit_coach()? {
            return Ok(());
        }
        let (record, stop) = (self.session.contest().record(), Stop::default());
        let limits = self.session.options.coach_limits();
        let review = coach::review_record(&record, &limits, &stop, &mut |_| ());
        self.print(text::review::report(self.lang, &review, &record))
    }

    /// Says whether the coach may speak: not while a friend is playing.
    fn admit_coach(&mut self) -> io::Result<bool> {
        if self.session.visit().is_some_and(Visit::is_under_way) {
            return self.print(self.lang.get("friend.plain.no_coach")).map(|()| false);
        }
        let notices = self.session.note_assistance();
        self.tell(&notices).map(|()| true)
    }
}
