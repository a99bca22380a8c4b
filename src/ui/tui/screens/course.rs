//! The course screen. Each lesson teaches one idea, which the user practises by making moves.

use ratatui::style::Style;

use super::{Flow, Screen, with_shared};
use crate::app::{Lesson, PuzzleRequest};
use crate::coach::{COURSE, Difficulty, Feedback, Selection};
use crate::engine::{Game, Point, Rule, Side};
use crate::record::Overrides;
use crate::ui::actions::{Action, Scope};
use crate::ui::text::{practice as words, say};
use crate::ui::tui::Context;
use crate::ui::tui::board::{Board, Cursor, Mark, Picture};
use crate::ui::tui::canvas::{Canvas, Note};
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;
use crate::ui::tui::queue::Route;
use crate::ui::tui::side_panel::colour_tag;

pub struct Course {
    lesson: Lesson,
    /// The last point that the user tried, and the coach's feedback on it.
    latest: Option<(Point, Feedback)>,
    is_hinted: bool,
    board: Board,
}

impl Course {
    pub fn new(context: &mut Context) -> Course {
        let (lesson, error) = Lesson::resume(&context.store, Some(context.game().rules()));
        context.report(error);
        Course::showing(lesson)
    }

    fn showing(lesson: Lesson) -> Course {
        let board = Board::new(lesson.exercise().game().rules());
        Course { lesson, latest: None, is_hinted: false, board }
    }

    /// Returns the side that the user plays in this lesson.
    fn side(&self) -> Side {
        self.lesson.exercise().game().first()
    }

    fn answer(&mut self, point: Point, context: &mut Context) {
        match self.lesson.answer(point) {
            Ok((feedback, error)) => {
                (self.latest, self.is_hinted) = (Some((point, feedback)), false);
                context.report(error);
            }
            Err(why) => context.refuse_move(self.lesson.exercise().game().rules(), why),
        }
    }

    fn notes(&self, canvas: &Canvas) -> Vec<Note> {
        let (wording, palette, topic) =
            (canvas.wording(), canvas.palette, self.lesson.step().topic);
        let [title, task, done] = words::topic(wording, topic);
        let (task, gap) = ((task, Style::new()), Note::default);
        let you_are = say!(wording, "practice.course.you_are", side = self.side());
        let mut notes = vec![(title, Style::new().bold()), (you_are, palette.side(self.side()))];
        // A short screen has no row to spare.
        notes.extend((canvas.area.height >= 16).then(gap));
        match self.latest {
            None => notes.push(task),
            Some((_, Feedback::Done)) => notes.push((done, palette.good())),
            Some((point, Feedback::Missed(does))) => {
                notes.push((
                    words::missed(wording, self.lesson.exercise(), point, &does),
                    palette.bad(),
                ));
                notes.extend(
                    [gap(), task]
                        .into_iter()
                        .filter(|_| self.lesson.exercise().game().moves().is_empty()),
                );
            }
            Some((_, Feedback::GoOn(reply))) => {
                notes.push((words::go_on(wording, self.lesson.exercise(), reply), palette.good()))
            }
        }
        if self.lesson.is_done() && self.lesson.is_last() {
            notes.extend([gap(), (say!(wording, "practice.course.finished"), palette.accent())]);
        }
        notes
    }
}

/// Returns the route to easy puzzles after the course: gomoku's, or four in a row's if the user is
/// playing that.
fn first_puzzles(context: &Context) -> Route {
    let board = Overrides { win: Some(5), rule: Some(Rule::Freestyle), ..Overrides::default() };
    let selection = Selection { theme: None, board, difficulty: Some(Difficulty::Easy) }
        .suited_to(context.game().rules());
    Route::Puzzles(PuzzleRequest { selection, ..Default::default() })
}

impl Screen for Course {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        match input {
            Input::Enter if self.lesson.is_done() => match self.lesson.next() {
                Some(next) => *self = Course::showing(next),
                None => context.open(first_puzzles(context)),
            },
            Input::Do(Action::NextStep) => *self = Course::showing(self.lesson.next_or_first()),
            Input::Do(Action::PreviousStep)
                if self.lesson.number() > 1 || self.latest.is_some() =>
            {
                *self = Course::showing(self.lesson.previous())
            }
            Input::Do(Action::Course) => return Flow::Pass(Input::Esc),
            _ if self.lesson.is_done() => return Flow::Pass(input),
            Input::Do(Action::Hint) => {
                self.board.cursor = self.lesson.hint().unwrap_or(self.board.cursor);
                self.is_hinted = true;
            }
            _ => match self.board.handle(input, self.lesson.exercise().game()) {
                Ok(point) => point.into_iter().for_each(|point| self.answer(point, context)),
                Err(input) => return Flow::Pass(input),
            },
        }
        Flow::Done
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let (lang, palette, [main, side]) = (canvas.lang, canvas.palette, canvas.columns());
        canvas.you = Some(self.side());
        let hinted = self.lesson.exercise().answers().into_iter().filter(|_| self.is_hinted);
        let hinted = hinted.map(|point| Mark::hint(palette, point, Action::Hint.title(lang)));
        let forbidden = self
            .lesson
            .exercise()
            .forbidden()
            .into_iter()
            .map(|point| Mark::forbidden(palette, point));
        let marks = forbidden.chain(hinted).collect();
        let (name, cursor) =
            (Action::Course.title(lang), Cursor::holding_if(!self.lesson.is_done()));
        self.board.draw(
            canvas,
            main,
            Picture::still(name, self.lesson.exercise().game(), marks, cursor),
        );
        let title = say!(
            canvas.wording(),
            "practice.course.title",
            at = self.lesson.number(),
            of = COURSE.len()
        );
        canvas.notes_panel(side, &title, &self.notes(canvas));
        colour_tag(canvas, side, &title, canvas.you);
    }

    fn scopes(&self, _: &Context) -> Vec<Scope> {
        with_shared([Scope::Course])
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        let mut hints = match self.lesson.is_done() {
            true if self.lesson.is_last() => vec![footer::TO_PUZZLES],
            true => vec![footer::NEXT_STEP],
            false => {
                vec![
                    footer::MOVE,
                    footer::PLACE,
                    footer::key(Action::Hint),
                    footer::key(Action::NextStep),
                ]
            }
        };
        hints.extend((self.lesson.number() > 1).then_some(footer::key(Action::PreviousStep)));
        hints.extend([footer::key(Action::Help), footer::BACK]);
        hints
    }

    fn game<'a>(&'a self, _: &'a Context) -> &'a Game {
        self.lesson.exercise().game()
    }

    fn leaves_the_game(&self) -> bool {
        true
    }
}
