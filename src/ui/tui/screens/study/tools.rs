//! The background tools of a study: the live analysis, the explorer (the moves that stored games
//! played here), and the coach's search for a forced win or for defences.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::app::Job;
use crate::app::study::{Command, QuestionSearch, Study, StudyQuestion};
use crate::coach::Question;
use crate::engine::{Game, Point};
use crate::store::{Catalogue, Exploration};
use crate::ui::text::{self, say};
use crate::ui::tui::canvas::{Canvas, paragraphs, split_top};
use crate::ui::tui::input::Input;
use crate::ui::tui::live_search::{BEST_FEW, LiveSearch};
use crate::ui::tui::move_values::{label, row};
use crate::ui::tui::{Context, Tone};

/// The time limit for analysing one position. A study may stay open for hours, and should not keep
/// every core busy for that long.
const MAX_SEARCH_TIME: Duration = Duration::from_secs(20);
const ANALYSIS_HEIGHT: u16 = BEST_FEW as u16 + 2;
/// The minimum height of the side column at which the analysis and the explorer are both shown.
const ROOM_FOR_BOTH: u16 = 28;

struct Explorer {
    loading: Job<Catalogue>,
    catalogue: Option<Catalogue>,
    found: Option<(Game, Exploration)>,
}

pub struct Tools {
    wants_analysis: bool,
    /// The live analysis. It is `None` while the coach searches for a forced win or for defences,
    /// the explorer is loading or the editor is open.
    search: Option<LiveSearch>,
    explorer: Option<Explorer>,
    /// Whether the explorer was asked for more recently than the analysis. It is then the one shown
    /// when only one fits.
    prefers_explorer: bool,
    question: QuestionSearch,
}

impl Tools {
    pub fn new(game: &Game, context: &Context) -> Tools {
        let search = Some(LiveSearch::new(game, Some(MAX_SEARCH_TIME), context));
        Tools {
            wants_analysis: true,
            search,
            explorer: None,
            prefers_explorer: false,
            question: QuestionSearch::default(),
        }
    }

    pub fn toggle_analysis(&mut self) {
        self.wants_analysis = std::mem::take(&mut self.prefers_explorer) || !self.wants_analysis;
    }

    pub fn toggle_explorer(&mut self, context: &Context) {
        if self.prefers_explorer {
            self.explorer = None;
        } else if self.explorer.is_none() {
            let store = context.store.clone();
            let loading =
                Job::spawn(&context.waker, move |stop, report| report(store.catalogue(stop)));
            self.explorer = Some(Explorer { loading, catalogue: None, found: None });
        }
        self.prefers_explorer = !self.prefers_explorer;
    }

    pub fn ask(&mut self, study: &Study, question: Question, context: &mut Context) {
        match StudyQuestion::new(study.tree(), question) {
            Ok(question) => self.question.start(question, &context.waker),
            Err(why) => context.tell(
                Tone::Problem,
                text::study::refusal(context.wording_for(study.game().rules()), why),
            ),
        }
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_running()
    }

    /// Cancels the coach's search for a forced win or for defences. Returns whether one was
    /// running.
    pub fn give_up(&mut self) -> bool {
        self.question.cancel()
    }

    pub fn best(&self) -> Option<Point> {
        Some(self.search.as_ref()?.best().first()?.line.point)
    }

    /// Keeps the tools on the study's current position. When the coach's search for a forced win or
    /// for defences ends, this returns the sentence that reports it and the command that adds its
    /// lines to the study.
    pub fn poll(
        &mut self,
        study: &Study,
        is_editing: bool,
        context: &mut Context,
    ) -> Option<(String, Command)> {
        let game = study.game();
        if is_editing {
            self.question.cancel();
        }
        let reply = self.question.poll(study.tree());
        if let Some(Explorer { loading, catalogue, found }) = &mut self.explorer {
            if let Some(loaded) = loading.latest() {
                context.report(loaded.errors());
                *catalogue = Some(loaded);
            }
            if found.as_ref().is_none_or(|(explored, _)| explored != game) {
                *found = catalogue.as_ref().map(|all| (game.clone(), all.explore(game)));
            }
        }
        let is_loading = self.explorer.as_ref().is_some_and(|it| it.catalogue.is_none());
        if !self.wants_analysis || is_editing || is_loading || self.question.is_running() {
            self.search = None;
        } else {
            let search = self
                .search
                .get_or_insert_with(|| LiveSearch::new(game, Some(MAX_SEARCH_TIME), context));
            if search.game() != game {
                search.restart(game, context);
            }
            search.poll(context);
        }
        let (question, reply) = reply?;
        Some(text::study::reply(context.wording_for(game.rules()), game, question, reply))
    }

    /// Draws the tools at the bottom of `area`, and returns the area above them.
    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect) -> Rect {
        let has_both = area.height >= ROOM_FOR_BOTH;
        let mut take = |height: u16| {
            let foot;
            [area, foot] = split_top(area, area.height.saturating_sub(height).max(3));
            foot
        };
        let explorer = self.explorer.as_ref().filter(|_| has_both || self.prefers_explorer);
        if let Some(explorer) = explorer {
            let height = (canvas.area.height * 2 / 5).clamp(5, 14);
            draw_explorer(canvas, take(height), explorer.found.as_ref().map(|found| &found.1));
        }
        if self.wants_analysis && (has_both || explorer.is_none()) {
            self.draw_analysis(canvas, take(ANALYSIS_HEIGHT));
        }
        area
    }

    fn draw_analysis(&self, canvas: &mut Canvas, area: Rect) {
        let (wording, search) = (canvas.wording(), self.search.as_ref());
        let best = search.map(LiveSearch::best).unwrap_or_default();
        let title = match (search.and_then(|it| it.game().to_move()), best.first()) {
            (Some(side), Some(best)) if !best.line.score.is_proven() => {
                say!(wording, "study.analysis.depth", side = side, depth = best.line.depth)
            }
            (Some(side), _) => say!(wording, "screen.analysis.best", side = side),
            (None, _) => say!(wording, "screen.menu.analysis"),
        };
        let inside = canvas.panel(area, &title, false);
        if search.is_some_and(|search| search.game().to_move().is_none()) {
            canvas.line(
                inside,
                0,
                Span::styled(wording.lang.get("game.illegal.over"), canvas.palette.muted()),
            );
        }
        for ((rank, candidate), place) in best.iter().enumerate().zip(inside.rows()) {
            canvas.line(place, 0, row(canvas, &candidate.line, rank, place.width));
            canvas.targets.push((place, Input::Point(candidate.line.point)));
        }
    }
}

/// Draws the explorer's table. `found` is `None` while the games are being read.
fn draw_explorer(canvas: &mut Canvas, area: Rect, found: Option<&Exploration>) {
    let (lang, palette) = (canvas.lang, canvas.palette);
    let has_other_rules = found.is_some_and(|found| found.has_other_rules);
    let title = if has_other_rules { "study.explorer.other_title" } else { "study.explorer.title" };
    let inside = canvas.panel(area, lang.get(title), false);
    let Some(moves) = found.map(|found| &found.moves).filter(|moves| !moves.is_empty()) else {
        let key = if found.is_some() { "study.explorer.none" } else { "study.explorer.reading" };
        return canvas
            .lines(inside, paragraphs(&[(say!(lang, key), palette.muted())], inside.width));
    };
    canvas.line(inside, 0, Span::styled(lang.get("study.explorer.columns"), palette.muted()));
    for (it, place) in moves.iter().zip(inside.rows().skip(1)) {
        let score = it.score().map_or("-".to_owned(), |percent| format!("{percent}%"));
        let [wins, draws, losses] = it.results;
        let name = label(canvas, it.point);
        let figures = format!("{:>1$} {score:>5}  ", it.games, 10 - name.width());
        let results = Some(format!("{wins}-{draws}-{losses}"))
            .filter(|it| 18 + it.len() <= place.width.into());
        let spans =
            vec![name, figures.into(), Span::styled(results.unwrap_or_default(), palette.muted())];
        canvas.line(place, 0, spans);
        canvas.targets.push((place, Input::Point(it.point)));
    }
    if let Some(count @ 1..) = moves.len().checked_sub(inside.height.saturating_sub(1).into()) {
        canvas.caption(
            area,
            vec![Span::styled(say!(lang, "study.explorer.more", count = count), palette.muted())],
        );
    }
}
