//! The insights screen. It lists the commonest kinds of mistake in the user's games, and opens
//! puzzles to practise them.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Flow, Screen, with_shared};
use crate::app::{HistoryReview, Job, PuzzleRequest};
use crate::coach::{Cause, Insights, Selection};
use crate::store::StoreError;
use crate::ui::actions::{Action, Scope};
use crate::ui::text::{self, Wording, practice as words, say};
use crate::ui::tui::canvas::{Canvas, paragraphs, scrolled, split_top};
use crate::ui::tui::columns::{pad, width};
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;
use crate::ui::tui::queue::Route;
use crate::ui::tui::{Context, Tone};

enum Report {
    SoFar(Insights),
    Done(Insights, Option<StoreError>),
}

pub struct InsightsScreen {
    job: Option<Job<Report>>,
    insights: Option<Insights>,
    /// The cause that the user has selected. With `None`, the commonest cause is selected.
    picked: Option<Cause>,
    first_row: usize,
}

impl InsightsScreen {
    pub fn new(context: &Context) -> InsightsScreen {
        let (store, limits) = (context.store.clone(), context.session.options().coach_limits());
        let in_progress = context.session.file().filter(|_| context.contest().finish().is_none());
        let except = in_progress.map(ToOwned::to_owned);
        let name = context.settings.own_name().map(str::to_owned);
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
        InsightsScreen { job: Some(job), insights: None, picked: None, first_row: 0 }
    }

    fn can_continue(&self) -> bool {
        self.job.is_none() && self.insights.as_ref().is_some_and(|it| it.reviewed < it.games)
    }

    fn causes(&self) -> Vec<Cause> {
        self.insights.iter().flat_map(|it| &it.habits).map(|habit| habit.cause).collect()
    }

    fn chosen(&self) -> Option<Cause> {
        self.picked.or_else(|| self.insights.as_ref()?.commonest_cause())
    }

    fn row(&self) -> usize {
        self.causes().iter().position(|&cause| Some(cause) == self.chosen()).unwrap_or(0)
    }

    fn draw_habits(&mut self, canvas: &mut Canvas, area: Rect, insights: &Insights) {
        let (lang, palette) = (canvas.lang, canvas.palette);
        let inside = canvas.panel(area, &say!(canvas.wording(), "practice.insights.slips"), false);
        let mut above = vec![(words::coverage(lang, insights), Style::new())];
        above.extend(
            words::trend_method(canvas.wording(), insights).map(|text| (text, palette.muted())),
        );
        if insights.habits.is_empty() && insights.reviewed > 0 {
            above.push((say!(lang, "practice.insights.no_slips"), palette.good()));
        }
        let above = paragraphs(&above, inside.width);
        let [_, list] = split_top(inside, above.len() as u16 + 1);
        canvas.lines(inside, above);

        self.first_row =
            scrolled(self.first_row, self.row(), list.height.into(), insights.habits.len());
        for ((index, habit), place) in
            insights.habits.iter().enumerate().skip(self.first_row).zip(list.rows())
        {
            let is_chosen = Some(habit.cause) == self.chosen();
            let name = pad(text::coach::cause(lang, habit.cause), 18);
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
            let working = say!(
                lang,
                "practice.insights.working",
                done = insights.reviewed,
                of = insights.games
            );
            canvas.caption(area, vec![Span::styled(working, palette.accent())]);
        }
    }

    fn draw_side(&self, canvas: &mut Canvas, area: Rect, wording: Wording, insights: &Insights) {
        let lang = canvas.lang;
        let results = words::results(wording, insights);
        let advice =
            self.chosen().map(|it| (text::coach::cause(lang, it), text::coach::habit(wording, it)));
        let [top, rest] =
            split_top(area, if advice.is_some() { 8.min(area.height / 2 + 2) } else { 0 });
        if let Some((name, habit)) = advice {
            canvas.notes_panel(top, name, &[(habit, canvas.palette.accent())]);
        }
        if results.is_empty() {
            return;
        }
        let inside = canvas.panel(rest, lang.get("practice.insights.results"), false);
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
                let selection =
                    Selection { theme: Some(cause.practice_theme()), ..Selection::default() }
                        .suited_to(context.game().rules());
                context.open(Route::Puzzles(PuzzleRequest { selection, ..Default::default() }));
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
            let loading = (say!(lang, "practice.insights.loading"), canvas.palette.muted());
            return canvas.notes_panel(canvas.area, Action::Insights.title(lang), &[loading]);
        };
        self.draw_habits(canvas, main, &insights);
        self.draw_side(canvas, side, context.general_wording(), &insights);
    }

    fn scopes(&self, _: &Context) -> Vec<Scope> {
        with_shared([Scope::Insights])
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        let practise = self.chosen().map(|_| [footer::key(Action::Practise), footer::CHOOSE]);
        let stop = self.job.as_ref().map(|_| footer::key(Action::ToggleReviewing));
        let stop = stop.or(self.can_continue().then_some(footer::GO_ON_REVIEWING));
        practise
            .into_iter()
            .flatten()
            .chain(stop)
            .chain([footer::BACK, footer::key(Action::Quit)])
            .collect()
    }

    fn leaves_the_game(&self) -> bool {
        true
    }
}
