//! The review screen: a game's lessons, and then every move with what would have been better.

mod chart;
mod job;
mod notes;
mod panels;

use job::{Report, Reviewed};

use super::{Flow, Screen, with_shared};
use crate::app::{Job, players_of, seated_at};
use crate::coach::{Chapter, JudgedChoice, Judgement, Lesson, Review};
use crate::engine::{Game, Side};
use crate::picture::MarkKind;
use crate::referee::Contest;
use crate::referee::player::Player;
use crate::store::SavedGame;
use crate::ui::actions::{Action, Scope};
use crate::ui::export::Export;
use crate::ui::text::{self, Wording, say};
use crate::ui::tui::board::{Board, Cursor, Mark, Picture};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;
use crate::ui::tui::queue::{Route, UiEvent};
use crate::ui::tui::retry::Retry;
use crate::ui::tui::walkthrough::Walkthrough;
use crate::ui::tui::{Context, Tone};

const MIN_CHART_HEIGHT: u16 = 5;

/// What the board shows about the selected move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shown {
    /// The position after the move, with a mark on each point that the comments name.
    Move,
    /// The same position, with numbers for the play that punishes the move.
    Punishment,
    /// The position before the move, with numbers for the play after the better move.
    Better,
}

pub struct ReviewScreen {
    saved: SavedGame,
    job: Option<Job<Report>>,
    /// The number of moves judged so far, while the review is not finished.
    judged: usize,
    reviewed: Option<Reviewed>,
    new_puzzles: usize,
    /// Whether the user has selected a move. If not, a finished review opens on its first lesson.
    has_chosen: bool,
    shown: Shown,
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
            job: Some(job::start(&saved, context)),
            judged: 0,
            reviewed: None,
            new_puzzles: 0,
            has_chosen: false,
            shown: Shown::Move,
            board: Board::at_last_move(game),
            walkthrough: Walkthrough::new(game, Vec::new()),
            saved,
        })
    }

    fn whole_game(&self) -> &Game {
        &self.saved.record.game
    }

    fn review(&self) -> Option<&Review> {
        self.reviewed.as_ref().map(|it| &it.review)
    }

    fn lessons(&self) -> &[Lesson] {
        self.reviewed.as_ref().map_or(&[], |it| &it.teaching.lessons)
    }

    /// Returns the index of the selected move.
    fn at(&self) -> usize {
        self.walkthrough.start() + usize::from(self.shown == Shown::Better) - 1
    }

    /// Returns the index of the move on which the finished review opens.
    fn first_shown(&self) -> Option<usize> {
        let (review, person) = (self.review()?, self.saved.only_person());
        let mut choices = review.choices.iter().filter(|it| it.verdict.is_mistake());
        let choice = choices.find(|it| person.is_none_or(|side| side == it.side));
        let lesson = choice.map(|it| it.stones - 1).or(self.lessons().first().map(|it| it.index));
        lesson.or(review.turning_point(&self.saved.record)).or(Some(review.moves.len() - 1))
    }

    /// Returns whether the summary of the game is beside the board, as it is when the review opens.
    fn shows_summary(&self) -> bool {
        self.first_shown() == Some(self.at())
            && self.shown == Shown::Move
            && self.walkthrough.played() == 0
    }

    /// Returns the wording for the reviewed game's board.
    fn wording(&self, context: &Context) -> Wording {
        context.wording_for(self.whole_game().rules())
    }

    /// Returns the selected move's lesson and its index among the lessons, if it has one.
    fn lesson(&self) -> Option<(usize, &Lesson)> {
        self.lessons().iter().enumerate().find(|(_, lesson)| lesson.index == self.at())
    }

    /// Returns the judgement of the selected move, in a lesson's plainer words if it has a lesson.
    fn judgement(&self) -> Option<&Judgement> {
        self.lesson().map(|(_, lesson)| &lesson.slip).or(self.review()?.moves.get(self.at()))
    }

    /// Returns the judgement of the selected move, if it is an inaccuracy or worse.
    fn slip(&self) -> Option<&Judgement> {
        self.judgement().filter(|judgement| judgement.verdict.is_slip())
    }

    /// Returns the chapter of the course that teaches how to avoid the selected slip.
    fn chapter(&self) -> Option<Chapter> {
        self.slip()?.chapter(self.whole_game().rules())
    }

    fn choose(&mut self, index: usize) {
        self.has_chosen = true;
        self.show(index.min(self.whole_game().moves().len() - 1), Shown::Move);
    }

    /// Selects a move. If it is selected already, nothing changes, so a message says so.
    fn choose_or_say_so(&mut self, index: usize, context: &mut Context) {
        if index == self.at() && self.shown == Shown::Move {
            context.tell(Tone::Info, context.lang().get("input.unused.already_there"));
        }
        self.choose(index);
    }

    fn show(&mut self, index: usize, shown: Shown) {
        let judgement = self.review().map(|review| &review.moves[index]);
        let (played, line) = match shown {
            Shown::Better => (index, judgement.map(|it| it.better_line.clone())),
            Shown::Move | Shown::Punishment => {
                (index + 1, judgement.map(|it| it.punishment.clone()))
            }
        };
        self.shown = shown;
        self.walkthrough.restart(played, line.unwrap_or_default());
    }

    /// Shows a numbered line of the selected slip, or hides that line if it is shown.
    fn toggle(&mut self, line: Shown) {
        self.show(self.at(), if self.shown == line { Shown::Move } else { line });
    }

    fn next_mistake(&mut self, review: &Review, context: &mut Context) {
        let wording = self.wording(context).with_you(self.saved.only_person());
        match review.next_mistake(&self.saved.record, self.at()) {
            Some(index) => self.choose_or_say_so(index, context),
            None => {
                let why = text::review::no_move_lost(wording, review, &self.saved.record);
                context.tell(Tone::Info, why.unwrap_or(say!(wording, "screen.review.no_mistakes")));
            }
        }
    }

    /// Returns the slip that the user could play again: the selected move, or their answer to it if
    /// it was the computer's. Returns `None` if no better move is known there.
    fn retriable(&self) -> Option<Retry> {
        let is_users =
            |index| self.saved.only_person().is_none_or(|it| it == self.whole_game().mover(index));
        let index = if is_users(self.at()) { self.at() } else { self.at() + 1 };
        let slip = self.review()?.moves.get(index).filter(|it| it.better().is_some())?;
        Some(Retry { index, slip: slip.clone() })
    }

    /// Returns the opening choice at the selected move, if a better one is known.
    fn bad_choice(&self) -> Option<&JudgedChoice> {
        self.review()?.choice_at(self.at()).filter(|choice| choice.better.is_some())
    }

    /// Starts a new game in which the user plays a slip's position again.
    fn retry(&self, retry: Retry, context: &mut Context) {
        let players = self.players_with_person_at(retry.slip.side, context);
        let mut contest = Contest::new(&self.whole_game().after(retry.index), players, None);
        contest.imposed = retry.index;
        context.play(contest);
        context.send(UiEvent::StartRetry(retry.into()));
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

    fn marks(&self, canvas: &Canvas) -> Vec<Mark> {
        let slip = match self.slip() {
            Some(slip) if self.shown == Shown::Move && self.walkthrough.played() == 0 => slip,
            _ => return self.walkthrough.marks(canvas.palette),
        };
        let named = slip.named_points();
        let signs = named.iter().map(|&(point, side)| match side == slip.side {
            true => Mark::new(point, "+", MarkKind::Good),
            false => Mark::danger(point),
        });
        let word = canvas.lang.get("screen.review.better_mark");
        let better = slip.better().map(|point| Mark::hint(canvas.palette, point, word));
        // A named point may hold the stone that was played, which is then highlighted.
        let stones = slip.stones.iter().copied().chain(named.iter().map(|it| it.0));
        signs.chain(better).chain(stones.map(Mark::on_stone)).collect()
    }

    /// Handles an action that needs the finished review.
    fn act(&mut self, action: Action, review: &Review, context: &mut Context) -> Flow {
        let has_slip = self.slip().is_some();
        match action {
            _ if let Some(number) = Action::LESSONS.iter().position(|&it| it == action)
                && let Some(lesson) = self.lessons().get(number) =>
            {
                self.choose_or_say_so(lesson.index, context)
            }
            Action::NextMistake => self.next_mistake(review, context),
            Action::BetterLine if has_slip => self.toggle(Shown::Better),
            Action::ReplyLine if self.slip().is_some_and(|it| !it.punishment.is_empty()) => {
                self.toggle(Shown::Punishment)
            }
            Action::Retry if let Some(choice) = self.bad_choice() => {
                self.choose_again(choice, context)
            }
            Action::Retry if let Some(retry) = self.retriable() => self.retry(retry, context),
            Action::Retry => context.tell(Tone::Info, context.lang().get("screen.review.no_retry")),
            Action::Study => {
                let wording = self.wording(context);
                let record = text::game::named_record(wording, &self.saved);
                let record = text::review::annotated(wording, &record, review);
                context.open_study(record, self.walkthrough.game());
            }
            Action::Export => {
                let record =
                    text::review::annotated(context.lang().plain(), &self.saved.record, review);
                context.export(Export::showing(record, self.walkthrough.game()), "review.sgf");
            }
            _ => return Flow::Pass(Input::Do(action)),
        }
        Flow::Done
    }
}

impl Screen for ReviewScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        match input {
            Input::Do(Action::Undo) if self.at() == 0 => return Flow::Pass(input),
            Input::Do(Action::Redo) if self.at() + 1 == self.whole_game().moves().len() => {
                return Flow::Pass(input);
            }
            _ if let Some(number) = input.step_from(self.at() + 1) => {
                self.choose(number.saturating_sub(1))
            }
            Input::Up | Input::Down => {
                self.walkthrough.step(if input == Input::Up { -1 } else { 1 });
            }
            Input::Point(point) | Input::Drop(point) => {
                let played =
                    self.whole_game().moves().iter().position(|it| it.point() == Some(point));
                self.choose(played.unwrap_or(self.at()));
            }
            Input::Do(Action::Analysis) => {
                context.open(Route::Analysis(self.walkthrough.tree().clone().into()))
            }
            Input::Do(Action::OpenChapter) => context.open(Route::Course(self.chapter())),
            Input::Do(Action::Review) => return Flow::Pass(Input::Esc),
            Input::Do(action) if let Some(review) = self.review().cloned() => {
                return self.act(action, &review, context);
            }
            Input::Do(action)
                if action == Action::Study
                    || Action::in_scopes(&[Scope::Review]).any(|it| it == action) =>
            {
                context.tell(Tone::Info, context.lang().get("input.unused.reviewing"))
            }
            _ => return Flow::Pass(input),
        }
        Flow::Done
    }

    fn poll(&mut self, context: &mut Context) {
        let reviewed = match self.job.as_ref().and_then(Job::latest) {
            None => return,
            Some(Report::SoFar(count)) => return self.judged = count,
            Some(Report::Ready(reviewed)) => reviewed,
            Some(Report::Saved(reviewed, stored)) => {
                self.new_puzzles = stored.map_err(|error| context.report([error])).unwrap_or(0);
                self.job = None;
                reviewed
            }
        };
        if self.reviewed.replace(reviewed).is_none() {
            self.choose(self.first_shown().filter(|_| !self.has_chosen).unwrap_or(self.at()));
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        canvas.you = self.saved.only_person();
        let [main, side] = canvas.columns();
        let rows = MIN_CHART_HEIGHT..=(main.height / 6).max(MIN_CHART_HEIGHT + 1);
        let split = Board::split_below(main, self.whole_game().rules(), canvas.palette, rows);
        let main = split.map_or(main, |[board, _]| board);
        let (name, game) = (Action::Review.title(canvas.lang), self.walkthrough.game());
        let picture = Picture::still(name, game, self.marks(canvas), Cursor::Hidden);
        self.board.cursor = Board::at_last_move(game).cursor;
        self.board.draw(canvas, main, picture);
        self.draw_lessons(canvas, main);
        split.into_iter().for_each(|[_, below]| self.draw_chart(canvas, below));
        self.draw_side(canvas, side, split.is_none());
    }

    fn scopes(&self, _: &Context) -> Vec<Scope> {
        with_shared([Scope::Review])
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        let next = self.lesson().map_or(0, |(index, _)| index + 1);
        let can_retry = self.bad_choice().is_some() || self.retriable().is_some();
        let better = match self.shown {
            Shown::Better => footer::AS_PLAYED,
            Shown::Move | Shown::Punishment => footer::key(Action::BetterLine),
        };
        let offered = [
            can_retry.then_some(footer::key(Action::Retry)),
            (next < self.lessons().len()).then(|| footer::key(Action::LESSONS[next])),
            self.walkthrough.key(),
            self.chapter().map(|_| footer::key(Action::OpenChapter)),
            self.slip().map(|_| better),
            Some(footer::key(Action::NextMistake)),
            self.slip()
                .filter(|it| !it.punishment.is_empty())
                .map(|_| footer::key(Action::ReplyLine)),
        ];
        let always =
            [Action::Study, Action::Analysis, Action::Export, Action::Help].map(footer::key);
        let keys = [footer::STEP].into_iter().chain(offered.into_iter().flatten());
        keys.chain([footer::JUMP]).chain(always).chain([footer::BACK]).collect()
    }

    fn game<'a>(&'a self, _: &'a Context) -> &'a Game {
        self.walkthrough.game()
    }
}
