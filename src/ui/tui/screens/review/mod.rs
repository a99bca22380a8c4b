//! The review screen: a game move by move, with what each move did and what would have been better.

mod chart;
mod panels;

use super::{Flow, Screen, with_shared};
use crate::ai::Level;
use crate::app::{Job, players_of, save_review, seated_at};
use crate::coach::{self, JudgedChoice, Judgement, Review};
use crate::engine::{Game, Side};
use crate::referee::Contest;
use crate::referee::player::Player;
use crate::store::{SavedGame, StoreError};
use crate::ui::actions::{Action, Scope};
use crate::ui::export::Export;
use crate::ui::text::{self, Wording, say};
use crate::ui::tui::board::{Board, Cursor, Mark, Picture};
use crate::ui::tui::canvas::{Canvas, split_top};
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;
use crate::ui::tui::queue::{Route, UiEvent};
use crate::ui::tui::retry::Retry;
use crate::ui::tui::walkthrough::Walkthrough;
use crate::ui::tui::{Context, Tone};

const MIN_CHART_HEIGHT: u16 = 5;

enum Report {
    SoFar(Review),
    /// The finished review, and the number of the user's mistakes that were saved as new puzzles.
    Done(Review, Result<usize, StoreError>),
}

pub struct ReviewScreen {
    saved: SavedGame,
    review: Review,
    job: Option<Job<Report>>,
    new_puzzles: usize,
    /// The indices of the moves with the most to teach. It is empty until the review is finished.
    lessons: Vec<usize>,
    /// Whether the user has selected a move. If not, a finished review jumps to the most important
    /// one.
    has_chosen: bool,
    /// Whether `walkthrough` shows the line after the better move, rather than after the move
    /// played.
    shows_better: bool,
    walkthrough: Walkthrough,
    board: Board,
}

impl ReviewScreen {
    /// Starts reviewing the game. If it has no moves, this shows a message and returns `None`.
    pub fn new(saved: SavedGame, context: &mut Context) -> Option<ReviewScreen> {
        let game = &saved.record.game;
        if game.moves().is_empty() {
            context.tell(Tone::Info, say!(context.lang(), "screen.review.no_moves"));
            return None;
        }
        context.note_coaching(game);
        Some(ReviewScreen {
            review: Review::pending(game),
            job: Some(judge(&saved, context)),
            new_puzzles: 0,
            lessons: Vec::new(),
            has_chosen: false,
            shows_better: false,
            board: Board::at_last_move(game),
            walkthrough: Walkthrough::new(game, Vec::new()),
            saved,
        })
    }

    fn whole_game(&self) -> &Game {
        &self.saved.record.game
    }

    /// Returns the index of the selected move.
    fn at(&self) -> usize {
        self.walkthrough.start() + usize::from(self.shows_better) - 1
    }

    /// Returns the user's side, if exactly one of the players was a person.
    fn person(&self) -> Option<Side> {
        let people = self.saved.human_sides();
        people.first().copied().filter(|_| people.len() == 1)
    }

    /// Returns the user's side if they played one of the levels that do not look ahead.
    fn beginner(&self) -> Option<Side> {
        const LAST_LEVEL_WITHOUT_SEARCH: Level = Level::numbered(7);
        let side = self.person()?;
        let level = self.saved.effective_players()?[side.opponent().index()].level()?;
        (level <= LAST_LEVEL_WITHOUT_SEARCH).then_some(side)
    }

    /// Returns the wording for the reviewed game's board.
    fn wording(&self, context: &Context) -> Wording {
        context.wording_for(self.whole_game().rules())
    }

    /// Returns the judgement of the selected move, if it is an inaccuracy or worse.
    fn slip(&self) -> Option<&Judgement> {
        self.review.moves[self.at()].as_ref().filter(|judgement| judgement.verdict.is_slip())
    }

    /// Returns the selected move's index in `lessons`, if it is among them.
    fn lesson(&self) -> Option<usize> {
        self.lessons.iter().position(|&index| index == self.at())
    }

    fn choose(&mut self, index: usize) {
        self.has_chosen = true;
        self.show(index.min(self.review.moves.len() - 1), false);
    }

    /// Selects a move. If it is selected already, nothing changes, so a message says so.
    fn choose_or_say_so(&mut self, index: usize, context: &mut Context) {
        if index == self.at() && !self.shows_better {
            context.tell(Tone::Info, context.lang().get("input.unused.already_there"));
        }
        self.choose(index);
    }

    fn is_at_mistake(&self) -> bool {
        self.review.moves[self.at()].as_ref().is_some_and(|it| it.verdict.is_slip())
    }

    fn show(&mut self, index: usize, better: bool) {
        let slip = self.review.moves[index].as_ref().filter(|it| it.verdict.is_slip());
        let (played, line) = match slip {
            Some(slip) if better => (index, slip.better_line.clone()),
            slip => (index + 1, slip.map(|slip| slip.punishment.clone()).unwrap_or_default()),
        };
        self.shows_better = played == index;
        self.walkthrough.restart(played, line);
    }

    fn next_mistake(&mut self, context: &mut Context) {
        let (wording, record) = (self.wording(context).with_you(self.person()), &self.saved.record);
        match self.review.next_mistake(record, self.at()) {
            Some(index) => self.choose_or_say_so(index, context),
            None if self.job.is_some() => {
                context.tell(Tone::Info, say!(wording, "input.unused.reviewing"))
            }
            None => {
                let why = text::review::no_move_lost(wording, &self.review, record);
                context.tell(Tone::Info, why.unwrap_or(say!(wording, "screen.review.no_mistakes")));
            }
        }
    }

    /// Starts a new game in which the user replays the selected move, or answers it if it was the
    /// computer's.
    fn retry(&self, context: &mut Context) {
        let side = self.person().unwrap_or(self.whole_game().mover(self.at()));
        let turns = [self.at(), self.at() + 1, self.at().saturating_sub(1)];
        let positions = turns.into_iter().map(|count| self.whole_game().after(count));
        let Some(game) = positions.into_iter().find(|game| game.to_move() == Some(side)) else {
            return;
        };
        let players = self.players_with_person_at(side, context);
        let mut contest = Contest::new(&game, players, None);
        contest.imposed = game.moves().len();
        context.play(contest);
        let (index, slip) = (self.at(), self.slip().filter(|slip| slip.side == side));
        if let Some(slip) = slip.cloned() {
            context.send(UiEvent::StartRetry(Retry { index, slip }.into()));
        }
        context.tell(Tone::Info, say!(context.lang(), "screen.review.retrying"));
    }

    fn players_with_person_at(&self, side: Side, context: &mut Context) -> [Player; 2] {
        let (players, notices) = players_of(&self.saved, &context.settings);
        context.notify(notices);
        seated_at(side, &players)
    }

    /// Starts a new game at the opening step of `choice`, for the user to choose again.
    fn choose_again(&self, choice: &JudgedChoice, context: &mut Context) {
        let Some(opening) = self.saved.record.opening() else { return };
        let mut lineup = self.players_with_person_at(choice.side, context);
        if opening.opener() == Side::O {
            lineup.reverse();
        }
        context.play(Contest::from_opening(opening.after(choice.step), lineup));
        context.tell(Tone::Info, say!(context.lang(), "opening.review.retrying"));
    }

    /// Whether the line drawn on the board has a move number on the better move's point, where it
    /// would collide with that move's mark. The opponent often plays there.
    fn is_better_numbered(&self) -> bool {
        let better = self.slip().and_then(Judgement::better);
        better.is_some_and(|point| Mark::numbered(self.walkthrough.line()).contains(&point))
    }

    fn marks(&self, canvas: &Canvas) -> Vec<Mark> {
        let (palette, mut marks) = (canvas.palette, self.walkthrough.marks(canvas.palette));
        let better = self.slip().and_then(Judgement::better);
        let is_free = self.walkthrough.played() == 0 && !self.is_better_numbered();
        let word = canvas.lang.get("screen.review.better_mark");
        marks.extend(better.filter(|_| is_free).map(|it| Mark::hint(palette, it, word)));
        let stones =
            self.slip().filter(|_| self.walkthrough.played() == 0).map(|slip| &slip.stones);
        marks.extend(stones.into_iter().flatten().map(|&stone| Mark::on_stone(stone)));
        marks
    }
}

fn judge(saved: &SavedGame, context: &Context) -> Job<Report> {
    let (record, people) = (saved.record.clone(), saved.human_sides());
    let (store, limits) = (context.store.clone(), context.session.options().coach_limits());
    Job::spawn(&context.waker, move |stop, report| {
        let mut so_far = |review: &Review| report(Report::SoFar(review.clone()));
        let review = coach::review_record(&record, &limits, stop, &mut so_far);
        if !stop.is_requested() {
            let stored = save_review(&store, &record, &limits, &review, &people);
            report(Report::Done(review, stored));
        }
    })
}

impl Screen for ReviewScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        match input {
            Input::Do(Action::Undo) if self.at() == 0 => return Flow::Pass(input),
            Input::Do(Action::Redo) if self.at() + 1 == self.review.moves.len() => {
                return Flow::Pass(input);
            }
            _ if let Some(number) = input.step_from(self.at() + 1) => {
                self.choose(number.saturating_sub(1))
            }
            Input::Up | Input::Down => {
                self.has_chosen = true;
                self.walkthrough.step(if input == Input::Up { -1 } else { 1 });
            }
            Input::Point(point) | Input::Drop(point) => {
                let played =
                    self.whole_game().moves().iter().position(|it| it.point() == Some(point));
                self.choose(played.unwrap_or(self.at()));
            }
            _ if let Some(lesson) =
                Action::LESSONS.iter().position(|&it| input == Input::Do(it))
                && let Some(&index) = self.lessons.get(lesson) =>
            {
                self.choose_or_say_so(index, context)
            }
            Input::Do(Action::NextMistake) => self.next_mistake(context),
            Input::Do(Action::BetterLine) if self.is_at_mistake() => {
                self.show(self.at(), !self.shows_better)
            }
            Input::Do(Action::Retry) if let Some(choice) = self.review.choice_at(self.at()) => {
                self.choose_again(choice, context)
            }
            Input::Do(Action::Retry) => self.retry(context),
            Input::Do(Action::Analysis) => {
                context.open(Route::Analysis(self.walkthrough.tree().clone().into()))
            }
            Input::Do(Action::Study) => {
                let wording = self.wording(context);
                let record = text::game::named_record(wording, &self.saved);
                let record = text::review::annotated(wording, &record, &self.review);
                context.open_study(record, self.walkthrough.game());
            }
            Input::Do(Action::Export) => {
                let wording = context.lang().plain();
                let record = text::review::annotated(wording, &self.saved.record, &self.review);
                context.export(Export::showing(record, self.walkthrough.game()), "review.sgf");
            }
            Input::Do(Action::Review) => return Flow::Pass(Input::Esc),
            _ => return Flow::Pass(input),
        }
        Flow::Done
    }

    fn poll(&mut self, context: &mut Context) {
        let Some(report) = self.job.as_ref().and_then(Job::latest) else { return };
        let shown = self.review.moves[self.at()].clone();
        match report {
            Report::SoFar(review) => self.review = review,
            Report::Done(review, stored) => {
                self.lessons = match self.beginner() {
                    Some(side) => review.lessons_for_beginner(&self.saved.record, side),
                    None => review.lessons(&self.saved.record, self.person()),
                };
                (self.review, self.job) = (review, None);
                self.new_puzzles = stored.map_err(|error| context.report([error])).unwrap_or(0);
            }
        }
        if self.job.is_none() && !self.has_chosen {
            let (review, record) = (&self.review, &self.saved.record);
            let mut choices = review.choices.iter().filter(|it| it.verdict.is_mistake());
            let choice = choices.find(|it| self.person().is_none_or(|side| side == it.side));
            let lesson = choice.map(|it| it.stones - 1).or(self.lessons.first().copied());
            let lesson = lesson.or(review.turning_point(record));
            self.choose(lesson.unwrap_or(self.at()));
        } else if shown != self.review.moves[self.at()] {
            self.show(self.at(), false);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        canvas.you = self.person();
        let [mut main, mut side] = canvas.columns();
        let rows = MIN_CHART_HEIGHT..=(main.height / 6).max(MIN_CHART_HEIGHT + 1);
        let chart;
        if let Some(split) =
            Board::split_below(main, self.whole_game().rules(), canvas.palette, rows)
        {
            [main, chart] = split;
        } else {
            [chart, side] = split_top(side, if side.height < 20 { 0 } else { MIN_CHART_HEIGHT });
        }
        let (name, game) = (Action::Review.title(canvas.lang), self.walkthrough.game());
        let picture = Picture::still(name, game, self.marks(canvas), Cursor::Hidden);
        self.board.cursor = Board::at_last_move(game).cursor;
        self.board.draw(canvas, main, picture);
        self.draw_lessons(canvas, main);
        chart::draw(canvas, chart, &self.review, self.person().unwrap_or(Side::X), self.at());
        self.draw_side(canvas, side);
    }

    fn scopes(&self, _: &Context) -> Vec<Scope> {
        with_shared([Scope::Review])
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        let other =
            if self.shows_better { footer::AS_PLAYED } else { footer::key(Action::BetterLine) };
        let next = self.lesson().map_or(0, |lesson| lesson + 1);
        let mut keys = vec![footer::STEP, footer::key(Action::Retry)];
        keys.extend(self.slip().map(|_| other));
        keys.extend((next < self.lessons.len()).then(|| footer::key(Action::LESSONS[next])));
        keys.push(footer::key(Action::NextMistake));
        keys.extend(self.walkthrough.key());
        keys.extend([
            footer::JUMP,
            footer::key(Action::Study),
            footer::key(Action::Analysis),
            footer::key(Action::Export),
            footer::key(Action::Help),
            footer::BACK,
        ]);
        keys
    }

    fn game<'a>(&'a self, _: &'a Context) -> &'a Game {
        self.walkthrough.game()
    }
}
