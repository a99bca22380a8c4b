//! Hints and reviews in plain mode.

use std::io::{self, Write};

use super::game::{GivenHint, Plain};
use super::review::ReviewText;
use crate::ai::Stop;
use crate::app::{GameHint, cached_review, pupil_of, save_review};
use crate::coach::HintStep;
use crate::store::SavedGame;
use crate::ui::actions::Action;
use crate::ui::text::{self, say};

impl<W: Write> Plain<W> {
    pub(super) fn hint(&mut self) -> io::Result<()> {
        if !self.consult_coach()? {
            return Ok(());
        }
        let (lang, given) = (self.console.lang, self.given_hint.take());
        let (game, opening) = (self.game(), self.session.contest().opening_under_way());
        let given = given.filter(|it| it.game == *game && matches!(it.hint, GameHint::Move(_)));
        let step = HintStep::after(given.as_ref().map(|it| it.step));
        let search = || {
            let horizon = self.session.local.horizon(game.rules());
            GameHint::find(game, opening, horizon, self.session.options(), &Stop::default())
        };
        let Some(hint) = given.map(|it| it.hint).or_else(search) else { return Ok(()) };
        let mut lines = vec![text::game_hint(lang.plain(), game, &hint, step)];
        let has_more = matches!(hint, GameHint::Move(_)) && step < HintStep::Move;
        lines.extend(
            has_more.then(|| say!(lang, "plain.more_hint", word = Action::Hint.word(lang))),
        );
        self.given_hint = Some(GivenHint { game: game.clone(), hint, step });
        self.console.print(lines.join("\n"))
    }

    /// Prints the lessons of the game for [`Action::Review`], and otherwise its every move.
    pub(super) fn review(&mut self, action: Action) -> io::Result<()> {
        if self.game().moves().is_empty() {
            return self.console.print(self.console.lang.get("plain.nothing_to_review"));
        } else if !self.consult_coach()? {
            return Ok(());
        }
        let (saved, store) = (SavedGame::of(self.session.contest()), self.session.store().clone());
        let (record, limits) = (&saved.record, self.session.options().coach_limits());
        let (imposed, stop) = (saved.known_imposed(), Stop::default());
        let Some(mut review) = cached_review(&store, record, imposed, &limits, &stop, &mut |_| ())
        else {
            return Ok(());
        };
        let teaching = review.teach(record, pupil_of(&store, &saved));
        let (lang, is_quiet) = (self.console.lang, self.console.is_quiet);
        let flag = if is_quiet { " --quiet" } else { " --plain" };
        let (review, teaching) = (&review, &teaching);
        let text = ReviewText { lang, record, review, teaching, flag, has_diagrams: !is_quiet };
        if action != Action::Review {
            return self.console.print(text.moves());
        }
        let more = say!(lang, "plain.more_review", word = Action::EveryMove.word(lang));
        self.console.print(format!("{}\n\n{more}", text.lessons()))?;
        match save_review(&store, record, &limits, review, &saved.human_sides()) {
            Ok(0) => Ok(()),
            Ok(count) => self.console.print(say!(
                lang,
                "plain.slips_kept",
                count = count,
                flag = flag.trim()
            )),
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
