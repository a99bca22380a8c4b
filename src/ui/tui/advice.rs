//! What the coach says about the position on the board: a hint when asked, and warnings if wanted.

use crate::ai::Thinker;
use crate::app::Job;
use crate::coach::{self, Hint, OpeningHint, Warning};
use crate::engine::opening::Opening;
use crate::engine::{Game, Point};
use crate::ui::text::{self, say};
use crate::ui::tui::Context;
use crate::ui::tui::board::Mark;
use crate::ui::tui::canvas::{Canvas, Note};

#[derive(Clone, Copy)]
enum Found {
    Move(Hint),
    Step(OpeningHint),
}

impl Found {
    fn point(self) -> Option<Point> {
        match self {
            Found::Move(hint) => Some(hint.point),
            Found::Step(hint) => hint.deed.point(),
        }
    }
}

pub struct Advice {
    /// The position that it is for.
    game: Game,
    /// The step that it is for, if an opening is under way.
    opening: Option<Opening>,
    search: Option<Job<Option<Found>>>,
    hint: Option<Found>,
    /// `None` while they are not wanted.
    warnings: Option<Vec<Warning>>,
}

impl Advice {
    pub fn new(game: &Game) -> Advice {
        Advice { game: game.clone(), opening: None, search: None, hint: None, warnings: None }
    }

    /// Starts the search for a hint, or gives the point that it has found.
    pub fn ask(&mut self, context: &mut Context) -> Option<Point> {
        context.note_coaching(&self.game);
        if self.hint.is_none() && self.search.is_none() {
            let (game, options) = (self.game.clone(), context.session.options);
            let opening = self.opening.clone();
            self.search = Some(Job::spawn(&context.waker, move |stop, report| {
                let (thinker, limits) = (&mut Thinker::new(options.seed), &options.coach_limits());
                report(match &opening {
                    Some(opening) => {
                        coach::opening_hint(thinker, opening, limits, stop).map(Found::Step)
                    }
                    None => coach::hint(thinker, &game, limits, stop).map(Found::Move),
                });
            }));
        }
        self.hint?.point()
    }

    /// There are no warnings while the computer is `thinking`: they would be for it.
    pub fn poll(
        &mut self,
        game: &Game,
        opening: Option<&Opening>,
        thinking: bool,
        context: &Context,
    ) {
        if self.game != *game || self.opening.as_ref() != opening {
            *self = Advice { opening: opening.cloned(), ..Advice::new(game) };
        }
        if let Some(hint) = self.search.as_ref().and_then(Job::latest) {
            (self.hint, self.search) = (hint, None);
        }
        if !context.settings.warnings || thinking || context.session.is_playing_a_friend() {
            self.warnings = None;
        } else if self.warnings.is_none() {
            self.warnings = Some(coach::warnings(&self.game));
        }
    }

    pub fn marks(&self, canvas: &Canvas) -> Vec<Mark> {
        let mut marks = Mark::warnings(self.warnings.as_deref().unwrap_or(&[]));
        let word = canvas.lang.get("screen.menu.hint");
        marks.extend(
            self.hint.and_then(Found::point).map(|it| Mark::advice(canvas.palette, it, word)),
        );
        marks
    }

    pub fn note(&self, context: &Context) -> Option<Note> {
        let (lang, palette) = (context.lang(), context.palette());
        if let Some(hint) = &self.hint {
            let words = match hint {
                Found::Move(hint) => text::coach::hint(lang, hint),
                Found::Step(hint) => text::opening::hint(lang, hint),
            };
            return Some((words, palette.good()));
        }
        if self.search.is_some() {
            return Some((say!(lang, "screen.turn.hinting"), palette.muted()));
        }
        Some((text::coach::warning(lang, &self.game, self.warnings.as_ref()?)?, palette.bad()))
    }
}
