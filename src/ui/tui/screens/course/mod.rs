//! The course screen: a list of chapters, and the drills in which the user practises each idea.

mod list;

use list::ChapterList;
use ratatui::style::Style;

use super::{Flow, Screen, with_shared};
use crate::app::{Course, PuzzleRequest};
use crate::coach::{Answer, Chapter, Difficulty, Goal, Hint, HintStep, Part, Selection};
use crate::engine::{Game, Point};
use crate::ui::actions::{Action, Scope};
use crate::ui::text::{self, say};
use crate::ui::tui::board::{Board, Cursor, Mark, Picture};
use crate::ui::tui::canvas::{Canvas, Note};
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;
use crate::ui::tui::queue::Route;
use crate::ui::tui::side_panel::colour_tag;
use crate::ui::tui::walkthrough::Walkthrough;
use crate::ui::tui::{Context, advice};

/// What the screen shows about the current drill.
enum Phase {
    /// The user is to move. The point is the opponent's last reply, if there was one.
    Solving(Option<Point>),
    Hinted(Hint, HintStep),
    /// The move on this point was wrong, and the board shows what the opponent does about it.
    Refuted(Point, Box<Walkthrough>),
}

pub struct CourseScreen {
    course: Course,
    phase: Phase,
    board: Board,
    /// The list of chapters, which replaces the drill while it is open.
    list: Option<ChapterList>,
    /// Whether the screen was opened at the list, to which Esc then returns from a drill.
    is_from_list: bool,
}

impl CourseScreen {
    /// Opens a chapter. Without one, opens the list at the chapter that suits the game in progress.
    pub fn new(chapter: Option<Chapter>, context: &mut Context) -> CourseScreen {
        let part = Some(Part::of(context.game().rules()));
        let (mut course, error) = Course::resume(&context.store, part);
        context.report(error);
        chapter.into_iter().for_each(|chapter| course.open(chapter));
        CourseScreen {
            phase: Phase::Solving(None),
            board: Board::on_a_free_point(course.exercise().game()),
            list: chapter.is_none().then(|| ChapterList::new(course.chapter())),
            is_from_list: chapter.is_none(),
            course,
        }
    }

    /// Changes the drill with `go`, and shows it from its start.
    fn show(&mut self, go: impl FnOnce(&mut Course)) {
        go(&mut self.course);
        self.board = Board::on_a_free_point(self.course.exercise().game());
        (self.phase, self.list) = (Phase::Solving(None), None);
    }

    fn answer(&mut self, point: Point, context: &mut Context) {
        let mut later = self.course.exercise().game().clone();
        let (answer, error) = match self.course.answer(point) {
            Ok(answered) => answered,
            Err(why) => return context.refuse_answer(&later, why),
        };
        context.report(error);
        self.phase = match answer {
            Answer::Solved => Phase::Solving(None),
            Answer::Right { reply } => Phase::Solving(Some(reply)),
            Answer::Wrong { refutation } => {
                let _ = later.play(point);
                Phase::Refuted(point, Walkthrough::new(&later, refutation).into())
            }
        };
    }

    fn handle_in_list(&mut self, input: Input) -> Flow {
        let Some(list) = &mut self.list else { return Flow::Pass(input) };
        let chosen = list.chosen;
        match input {
            Input::Enter => self.show(|course| course.open(chosen)),
            Input::Row(row) if let Some(&chapter) = Chapter::ALL.get(row) => {
                self.show(|course| course.open(chapter))
            }
            _ if let Some(rows) = input.rows(8) => list.move_by(rows),
            _ => return Flow::Pass(input),
        }
        Flow::Done
    }

    fn handle_in_drill(&mut self, input: Input, context: &mut Context) -> Flow {
        let is_untouched = matches!(self.phase, Phase::Solving(None)) && !self.course.is_done();
        match (&mut self.phase, input) {
            (_, Input::Esc) if !self.is_from_list => return Flow::Pass(input),
            (_, Input::Esc | Input::Do(Action::Chapters)) => {
                self.list = Some(ChapterList::new(self.course.chapter()))
            }
            (_, Input::Enter) if self.course.is_done() && self.course.is_last() => {
                context.open(first_puzzles(context))
            }
            (_, Input::Enter) if self.course.is_done() => self.show(Course::next),
            (_, Input::Do(Action::NextStep)) => self.show(Course::next),
            (_, Input::Do(Action::PreviousStep)) if !self.course.is_first() || !is_untouched => {
                self.show(Course::previous)
            }
            _ if self.course.is_done() => return Flow::Pass(input),
            (_, Input::Do(Action::Hint)) => {
                let Some((hint, step)) = self.course.hint() else { return Flow::Pass(input) };
                self.board.cursor =
                    if step == HintStep::Move { hint.point } else { self.board.cursor };
                self.phase = Phase::Hinted(hint, step);
            }
            (Phase::Refuted(_, line), Input::Down | Input::Up) if line.line().len() > 1 => {
                line.step(if input == Input::Up { -1 } else { 1 })
            }
            (Phase::Refuted(..), Input::Enter) => self.phase = Phase::Solving(None),
            _ => {
                // Moving the cursor or typing a point takes a wrong move back too.
                let moved = self.board.handle(input, self.course.exercise().game());
                if matches!(self.phase, Phase::Refuted(..)) && moved.is_ok() {
                    self.phase = Phase::Solving(None);
                }
                match moved {
                    Ok(point) => point.into_iter().for_each(|point| self.answer(point, context)),
                    Err(input) => return Flow::Pass(input),
                }
            }
        }
        Flow::Done
    }

    fn notes(&self, canvas: &Canvas) -> Vec<Note> {
        let (wording, palette, course) = (canvas.wording(), canvas.palette, &self.course);
        let (drill, gap) = (course.drill(), Note::default);
        let task = (text::course::task(wording, drill), palette.side(drill.game.turn()).bold());
        match &self.phase {
            _ if course.is_done() => {
                let end = course.is_last().then(|| say!(wording, "course.finished"));
                let done = (text::course::done(wording, course), palette.good());
                vec![done, gap(), (end.unwrap_or_default(), palette.accent())]
            }
            Phase::Solving(None) => {
                vec![task, gap(), (text::course::idea(wording, drill.chapter), Style::new())]
            }
            Phase::Solving(Some(reply)) => {
                vec![(text::course::go_on(wording, course, *reply), palette.good()), gap(), task]
            }
            Phase::Hinted(hint, step) => {
                vec![advice::hint_note(canvas, course.exercise().game(), hint, *step), gap(), task]
            }
            Phase::Refuted(point, line) => {
                let verdict = text::course::wrong(wording, course, *point, line.line());
                let steps = Some(line.notes(canvas)).filter(|_| line.line().len() > 1);
                [vec![(verdict, palette.bad()), gap()], steps.unwrap_or_default()].concat()
            }
        }
    }

    fn position(&self) -> &Game {
        match &self.phase {
            Phase::Refuted(_, line) => line.game(),
            Phase::Solving(_) | Phase::Hinted(..) => self.course.exercise().game(),
        }
    }

    fn marks(&self, canvas: &Canvas) -> Vec<Mark> {
        let (palette, exercise) = (canvas.palette, self.course.exercise());
        let forbidden = exercise.forbidden().into_iter().map(|it| Mark::forbidden(palette, it));
        let others = match &self.phase {
            _ if self.course.is_done() && exercise.drill.goal == Goal::Foul => Vec::from_iter(
                exercise.drill.solution.iter().map(|&it| Mark::forbidden(palette, it)),
            ),
            Phase::Solving(_) => Vec::new(),
            Phase::Hinted(hint, step) => advice::hint_marks(canvas, exercise.game(), hint, *step),
            Phase::Refuted(_, line) => line.marks(palette),
        };
        forbidden.chain(others).collect()
    }
}

/// Returns the route to easy puzzles after the course.
fn first_puzzles(context: &Context) -> Route {
    let easy = Selection { difficulty: Some(Difficulty::Easy), ..Selection::default() };
    let selection = easy.suited_to(context.game().rules());
    Route::Puzzles(PuzzleRequest { selection, ..Default::default() })
}

impl Screen for CourseScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        match (input, &self.list) {
            (Input::Do(Action::Course), Some(_)) => Flow::Pass(Input::Esc),
            (_, Some(_)) => self.handle_in_list(input),
            (_, None) => self.handle_in_drill(input, context),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        if let Some(list) = &mut self.list {
            let rules = list.chosen.drills().next().map(|drill| drill.game.rules());
            return list.draw(canvas, &self.course, context.wording_for(rules.unwrap_or_default()));
        }
        let (lang, [main, side], drill) = (canvas.lang, canvas.columns(), self.course.drill());
        canvas.you = Some(drill.game.turn());
        let is_solving = !self.course.is_done() && !matches!(self.phase, Phase::Refuted(..));
        let (name, game) = (text::course::title(lang, drill.chapter), self.position().clone());
        let picture =
            Picture::still(name, &game, self.marks(canvas), Cursor::holding_if(is_solving));
        self.board.draw(canvas, main, picture);
        let (at, of) = (self.course.number(), drill.chapter.drills().count());
        let title = say!(lang, "course.drill", at = at, of = of);
        canvas.notes_panel(side, &title, &self.notes(canvas));
        colour_tag(canvas, side, &title, canvas.you);
    }

    fn scopes(&self, _: &Context) -> Vec<Scope> {
        with_shared(self.list.is_none().then_some(Scope::Course))
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        let [hint, skip] = [Action::Hint, Action::NextStep].map(footer::key);
        let mut hints = match &self.phase {
            _ if self.list.is_some() => vec![footer::CHOOSE, footer::START],
            _ if self.course.is_done() && self.course.is_last() => vec![footer::TO_PUZZLES],
            _ if self.course.is_done() => vec![footer::NEXT_STEP],
            Phase::Refuted(..) => vec![footer::TRY_AGAIN, hint, skip],
            _ => vec![footer::MOVE, footer::PLACE, hint, skip],
        };
        if self.list.is_none() {
            hints.push(footer::key(Action::Chapters));
            hints.extend((!self.course.is_first()).then_some(footer::key(Action::PreviousStep)));
        }
        hints.extend([footer::key(Action::Help), footer::BACK]);
        hints
    }

    fn game<'a>(&'a self, _: &'a Context) -> &'a Game {
        self.position()
    }

    fn leaves_the_game(&self) -> bool {
        true
    }
}
