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
    /// Where the cursor was when the user asked for a hint that has yet to arrive.
    asked_at: Option<Point>,
}

impl Advice {
    pub fn new(game: &Game) -> Advice {
        Advice { search: HintSearch::new(game, None), warnings: None, asked_at: None }
    }

    /// Starts the search for a hint, while the board's cursor is at `cursor`.
    pub fn ask(&mut self, cursor: Point, context: &mut Context) {
        context.note_coaching(self.search.game());
        self.search.start(context.session.options(), &context.waker);
        self.asked_at = Some(cursor);
    }

    /// Returns the point to move the cursor to, once, when the hint arrives. A cursor that the user
    /// has moved meanwhile stays where it is, since their Enter may be on its way.
    pub fn take_point(&mut self, cursor: Point) -> Option<Point> {
        let point = self.search.hint()?.point()?;
        (self.asked_at.take()? == cursor).then_some(point)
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
            *self = Advice { search: HintSearch::new(game, opening), ..Advice::new(game) };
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

    /// Returns the hint or the warning. `cursor` is the point that Enter would play, if there is
    /// one.
    pub fn note(&self, canvas: &Canvas, cursor: Option<Point>) -> Option<Note> {
        let (wording, palette) = (canvas.wording(), canvas.palette);
        if let Some(hint) = &self.search.hint() {
            let is_at = |point| cursor.map(|it| self.search.game().target(it)) == Some(point);
            let how = hint
                .point()
                .map(|it| if is_at(it) { "input.hint.enter" } else { "input.hint.away" });
            let how = how.map(|key| format!("\n{}", canvas.lang.get(key))).unwrap_or_default();
            return Some((text::game_hint(wording, hint) + &how, palette.good()));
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
