//! The insights screen. It shows the user's ratings and their commonest kinds of mistake, and opens
//! the puzzles and the chapter for each kind.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Flow, Screen, with_shared};
use crate::ai::rating::{RatedGame, Rating};
use crate::app::{HistoryReview, Job, PuzzleRequest};
use crate::coach::{Cause, Difficulty, Insights, Selection, is_beginner};
use crate::store::StoreError;
use crate::ui::actions::{Action, Scope};
use crate::ui::text::rating::{ASCII_BLOCKS, BLOCKS};
use crate::ui::text::{self, Wording, insights as words, say};
use crate::ui::tui::canvas::{Canvas, paragraphs, scrolled, split_top};
use crate::ui::tui::columns::{pad, width};
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::{Input, cycle};
use crate::ui::tui::queue::Route;
use crate::ui::tui::{Context, Tone};

/// The number of rows in a rating's graph, on a screen that has room for it.
const GRAPH_ROWS: u16 = 4;

enum Report {
    SoFar(Insights),
    Done(Insights, Option<StoreError>),
}

pub struct InsightsScreen {
    job: Option<Job<Report>>,
    insights: Option<Insights>,
    /// The cause that the user has selected. With `None`, the cause to work on is selected.
    picked: Option<Cause>,
    first_row: usize,
    /// The user's rating in each game, and the index of the one on view.
    ratings: Vec<Rating>,
    shown_rating: usize,
}

impl InsightsScreen {
    pub fn new(context: &mut Context) -> InsightsScreen {
        let (store, limits) = (context.store.clone(), context.session.options().coach_limits());
        let in_progress = context.session.file().filter(|_| context.contest().finish().is_none());
        let except = in_progress.map(ToOwned::to_owned);
        let name = context.settings.own_name().map(str::to_owned);
        let (ratings, error) = HistoryReview::ratings(&store, None, name.as_deref());
        let playing = RatedGame::of(context.game().rules());
        let shown_rating = ratings.iter().position(|it| Some(it.game) == playing).unwrap_or(0);
        context.report(error);
        let job = Job::spawn(&context.waker, move |stop, report| {
            let survey = HistoryReview {
                store: &store,
                name: None,
                own_name: name.as_deref(),
                except: except.as_deref(),
                limits,
            };
            let (insights, error) =
                survey.run(stop, &mut |so_far| report(Report::SoFar(so_far.clone())));
            report(Report::Done(insights, error));
        });
        InsightsScreen {
            job: Some(job),
            insights: None,
            picked: None,
            first_row: 0,
            ratings,
            shown_rating,
        }
    }

    fn can_continue(&self) -> bool {
        self.job.is_none() && self.insights.as_ref().is_some_and(|it| it.reviewed < it.games)
    }

    fn causes(&self) -> Vec<Cause> {
        self.insights.iter().flat_map(|it| &it.habits).map(|habit| habit.cause).collect()
    }

    fn chosen(&self) -> Option<Cause> {
        self.picked.or_else(|| Some(self.insights.as_ref()?.advice?.cause))
    }

    fn row(&self) -> usize {
        self.causes().iter().position(|&cause| Some(cause) == self.chosen()).unwrap_or(0)
    }

    fn draw_habits(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        wording: Wording,
        insights: &Insights,
    ) {
        let (lang, palette) = (canvas.lang, canvas.palette);
        let inside = canvas.panel(area, &say!(canvas.wording(), "insights.slips"), false);
        let mut above = vec![(words::coverage(lang, insights), palette.muted())];
        above.extend(words::advice(lang, insights).map(|text| (text, Style::new().bold())));
        if insights.habits.is_empty() && insights.reviewed > 0 {
            above.push((say!(lang, "insights.no_slips"), palette.good()));
        }
        let above = paragraphs(&above, inside.width);
        let [_, rest] = split_top(inside, above.len() as u16 + 1);
        canvas.lines(inside, above);

        let habit = self.chosen().map(|it| (words::habit(wording, insights, it), palette.accent()));
        let method = words::trend_method(lang, insights).map(|text| (text, palette.muted()));
        let below = paragraphs(&Vec::from_iter(habit.into_iter().chain(method)), inside.width);
        let rows = rest.height.saturating_sub(below.len() as u16 + 1).max(rest.height.min(3));
        let [list, foot] = split_top(rest, rows.min(insights.habits.len() as u16));
        canvas.lines(split_top(foot, 1)[1], below);

        self.first_row =
            scrolled(self.first_row, self.row(), list.height.into(), insights.habits.len());
        for ((index, habit), place) in
            insights.habits.iter().enumerate().skip(self.first_row).zip(list.rows())
        {
            let is_chosen = Some(habit.cause) == self.chosen();
            let name = pad(words::cause(lang, insights, habit.cause), 18);
            let spans = vec![
                Span::styled(
                    format!("{name}{:>4}", habit.count),
                    if is_chosen { palette.selected() } else { Style::new() },
                ),
                Span::styled(format!("  {}", words::trend(lang, habit)), palette.muted()),
            ];
            canvas.line(place, 0, spans);
            canvas.targets.push((place, Input::Row(index)));
            if is_chosen {
                canvas.pointer(place);
            }
        }
        if self.job.is_some() {
            let working =
                say!(lang, "insights.working", done = insights.reviewed, of = insights.games);
            canvas.caption(area, vec![Span::styled(working, palette.accent())]);
        }
    }

    /// Draws the rating that is on view, and returns the area below it.
    fn draw_rating(&self, canvas: &mut Canvas, area: Rect, wording: Wording) -> Rect {
        let Some(rating) = self.ratings.get(self.shown_rating) else { return area };
        let (lang, palette, room) = (canvas.lang, canvas.palette, area.width.saturating_sub(4));
        let notes = [
            (text::rating::standing(lang, rating), Style::new().bold()),
            (text::rating::best_beaten(wording, rating), Style::new()),
        ];
        let mut lines = paragraphs(&notes, room);
        let rows = GRAPH_ROWS.max(area.height / 4).min(area.height.saturating_sub(8));
        let graph = text::rating::graph(
            rating,
            room.into(),
            rows.into(),
            palette.symbol(BLOCKS, ASCII_BLOCKS),
        );
        lines.extend(graph.into_iter().map(|row| Line::styled(row, palette.accent().not_bold())));
        let [panel, rest] = split_top(area, lines.len() as u16 + 2);
        let inside = canvas.panel(panel, text::rating::game_name(lang, rating.game), false);
        canvas.lines(inside, lines);
        rest
    }

    fn draw_side(&self, canvas: &mut Canvas, area: Rect, wording: Wording, insights: &Insights) {
        let (lang, results) = (canvas.lang, words::results(wording, insights));
        let rest = self.draw_rating(canvas, area, wording);
        if results.is_empty() {
            return;
        }
        let inside = canvas.panel(rest, lang.get("insights.results"), false);
        if results.len() > inside.height.into() {
            canvas.more_below(rest);
        }
        let row = |(label, results): (String, String)| {
            Line::from(pad(&label, inside.width.saturating_sub(width(&results))) + &results)
        };
        canvas.lines(inside, results.into_iter().map(row));
    }
}

impl Screen for InsightsScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        let causes = self.causes();
        match input {
            Input::Do(Action::ToggleReviewing) if self.can_continue() => {
                self.job = InsightsScreen::new(context).job
            }
            Input::Do(Action::ToggleReviewing) if let Some(job) = &self.job => {
                job.hurry();
                context.tell(Tone::Info, context.lang().get("input.done.stopping"));
            }
            Input::Do(Action::Practise | Action::Puzzles) if let Some(cause) = self.chosen() => {
                let level = self.insights.as_ref().and_then(|it| it.level);
                let difficulty = level.is_some_and(is_beginner).then_some(Difficulty::Easy);
                let theme = Some(cause.practice_theme());
                let selection = Selection { theme, difficulty, ..Selection::default() }
                    .suited_to(context.game().rules());
                context.open(Route::Puzzles(PuzzleRequest { selection, ..Default::default() }));
            }
            Input::Do(Action::OpenChapter) => {
                let chapter = self.insights.as_ref().zip(self.chosen());
                context.open(Route::Course(chapter.map(|(insights, it)| insights.chapter(it))));
            }
            Input::Left | Input::Right if self.ratings.len() > 1 => {
                let step = if input == Input::Left { -1 } else { 1 };
                self.shown_rating = cycle(self.shown_rating, step, self.ratings.len());
            }
            Input::Row(row) => self.picked = causes.get(row).copied(),
            Input::Do(Action::Insights) => return Flow::Pass(Input::Esc),
            _ => match input.rows(10) {
                Some(rows) => {
                    self.picked = causes
                        .get(self.row().saturating_add_signed(rows))
                        .or(causes.last())
                        .copied()
                }
                None => return Flow::Pass(input),
            },
        }
        Flow::Done
    }

    fn poll(&mut self, context: &mut Context) {
        match self.job.as_ref().and_then(Job::latest) {
            Some(Report::SoFar(insights)) => self.insights = Some(insights),
            Some(Report::Done(insights, error)) => {
                (self.insights, self.job) = (Some(insights), None);
                context.report(error);
            }
            None => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let (lang, [main, side]) = (canvas.lang, canvas.columns());
        let Some(insights) = self.insights.clone() else {
            let loading = (say!(lang, "insights.loading"), canvas.palette.muted());
            return canvas.notes_panel(canvas.area, Action::Insights.title(lang), &[loading]);
        };
        self.draw_habits(canvas, main, context.wording_for(insights.rules), &insights);
        self.draw_side(canvas, side, context.general_wording(), &insights);
    }

    fn scopes(&self, _: &Context) -> Vec<Scope> {
        with_shared([Scope::Insights])
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        let practise = self.chosen().map(|_| {
            [footer::key(Action::Practise), footer::key(Action::OpenChapter), footer::CHOOSE]
        });
        let stop = self.job.as_ref().map(|_| footer::key(Action::ToggleReviewing));
        let stop = stop.or(self.can_continue().then_some(footer::GO_ON_REVIEWING));
        practise
            .into_iter()
            .flatten()
            .chain((self.ratings.len() > 1).then_some(footer::OTHER_RATING))
            .chain(stop)
            .chain([footer::BACK, footer::key(Action::Quit)])
            .collect()
    }

    fn leaves_the_game(&self) -> bool {
        true
    }
}
