//! The coach's advice on the position on the board: a hint on request, and optional threat
//! warnings.

use crate::app::{GameHint, HintSearch};
use crate::coach::{self, Hint, HintStep, Warning};
use crate::engine::opening::Opening;
use crate::engine::{Game, Point};
use crate::picture::MarkKind;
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

    /// Asks for the next step of the hint, while the board's cursor is at `cursor`.
    pub fn ask(&mut self, cursor: Point, context: &mut Context) {
        context.note_coaching(self.search.game());
        let horizon = context.session.local.horizon(self.search.game().rules());
        self.search.ask(horizon, context.session.options(), &context.waker);
        self.asked_at = Some(cursor);
    }

    /// Returns whether no hint is waiting to move the cursor.
    pub fn is_idle(&self) -> bool {
        self.asked_at.is_none()
    }

    /// Returns the point to move the cursor to, once, when the hint names it. A cursor that the
    /// user has moved meanwhile stays where it is, since their Enter may be on its way.
    pub fn take_point(&mut self, cursor: Point) -> Option<Point> {
        let point = self.search.hint().and_then(|(hint, step)| hint.point(step))?;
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
        match self.search.hint() {
            Some((GameHint::Move(hint), step)) => {
                marks.extend(hint_marks(canvas, self.search.game(), &hint, step))
            }
            Some((hint, step)) => marks.extend(hint.point(step).map(|it| move_mark(canvas, it))),
            None => {}
        }
        marks
    }

    /// Returns the hint or the warning. `cursor` is the point that Enter would play, if there is
    /// one.
    pub fn note(&self, canvas: &Canvas, cursor: Option<Point>) -> Option<Note> {
        let (wording, palette) = (canvas.wording(), canvas.palette);
        if let Some((hint, step)) = self.search.hint() {
            let game = self.search.game();
            let how = match hint.point(step) {
                Some(it) if cursor.map(|it| game.target(it)) == Some(it) => {
                    Some("input.hint.enter")
                }
                Some(_) => Some("input.hint.away"),
                None => next_step(step).filter(|_| matches!(hint, GameHint::Move(_))),
            };
            return Some(with_key(canvas, text::game_hint(wording, game, &hint, step), how));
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

/// Returns the marks for one step of a hint: none for the idea, and then the area and the move.
pub fn hint_marks(canvas: &Canvas, game: &Game, hint: &Hint, step: HintStep) -> Vec<Mark> {
    match step {
        HintStep::Idea => Vec::new(),
        HintStep::Area => {
            let points = hint.area.free_points(game);
            points.map(|point| Mark::new(point, "?", MarkKind::Best)).collect()
        }
        HintStep::Move => vec![move_mark(canvas, hint.point)],
    }
}

fn move_mark(canvas: &Canvas, point: Point) -> Mark {
    Mark::hint(canvas.palette, point, Action::Hint.title(canvas.lang))
}

/// Returns one step of a hint in a puzzle or a drill, and what the next step would show.
pub fn hint_note(canvas: &Canvas, game: &Game, hint: &Hint, step: HintStep) -> Note {
    with_key(canvas, text::move_hint(canvas.wording(), game, hint, step), next_step(step))
}

/// Returns the locale key of the sentence that offers the step after `step`, if there is one.
fn next_step(step: HintStep) -> Option<&'static str> {
    match step {
        HintStep::Idea => Some("input.hint.area"),
        HintStep::Area => Some("input.hint.point"),
        HintStep::Move => None,
    }
}

/// Makes a note of a hint's `words`, followed by the sentence for a locale key if one is given.
fn with_key(canvas: &Canvas, words: String, key: Option<&'static str>) -> Note {
    let how = key.map(|key| format!("\n{}", canvas.lang.get(key)));
    (words + &how.unwrap_or_default(), canvas.palette.good())
}
