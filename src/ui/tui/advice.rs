//! The coach's advice on the position on the board: a hint on request, and optional threat
//! warnings.

use crate::app::{GameHint, HintSearch};
use crate::coach::{self, Warning};
use crate::engine::opening::Opening;
use crate::engine::{Game, Point};
use crate::ui::actions::Action;
use crate::ui::text::{self, say};
use crate::ui::tui::Context;
use crate::ui::tui::board::Mark;
use crate::ui::tui::canvas::{Canvas, Note};

pub struct Advice {
    search: HintSearch,
    /// The opponent's threats, or `None` while warnings are not to be shown.
    warnings: Option<Vec<Warning>>,
}

impl Advice {
    pub fn new(game: &Game) -> Advice {
        Advice { search: HintSearch::new(game, None), warnings: None }
    }

    /// Starts the search for a hint. Returns the hint's point if it has already been found.
    pub fn ask(&mut self, context: &mut Context) -> Option<Point> {
        context.note_coaching(self.search.game());
        self.search.start(context.session.options(), &context.waker);
        self.search.hint()?.point()
    }

    /// Updates the hint and the warnings for the current position. No warnings are shown while the
    /// computer is `thinking`, since they would describe threats against the computer.
    pub fn poll(
        &mut self,
        game: &Game,
        opening: Option<&Opening>,
        thinking: bool,
        context: &Context,
    ) {
        if !self.search.is_for(game, opening) {
            *self = Advice { search: HintSearch::new(game, opening), warnings: None };
        }
        self.search.poll();
        if !context.settings.warnings || thinking || !context.session.allows_coaching() {
            self.warnings = None;
        } else if self.warnings.is_none() {
            self.warnings = Some(coach::warnings(game));
        }
    }

    pub fn marks(&self, canvas: &Canvas) -> Vec<Mark> {
        let mut marks = Mark::warnings(self.warnings.as_deref().unwrap_or(&[]));
        let word = Action::Hint.title(canvas.lang);
        marks.extend(
            self.search
                .hint()
                .and_then(GameHint::point)
                .map(|it| Mark::hint(canvas.palette, it, word)),
        );
        marks
    }

    pub fn note(&self, canvas: &Canvas) -> Option<Note> {
        let (wording, palette) = (canvas.wording(), canvas.palette);
        if let Some(hint) = &self.search.hint() {
            return Some((text::game_hint(wording, hint), palette.good()));
        }
        if self.search.is_searching() {
            return Some((say!(wording, "screen.turn.hinting"), palette.muted()));
        }
        Some((
            text::coach::warning(wording, self.search.game(), self.warnings.as_ref()?)?,
            palette.bad(),
        ))
    }
}
