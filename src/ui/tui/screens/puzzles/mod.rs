//! The puzzle screen. The user finds a forced win against the longest defence, or the move that
//! stops a threat.

mod choice;
mod panel;

use choice::PuzzleChooser;

use super::{Flow, Screen, with_shared};
use crate::app::{Job, JudgedMove, Practice, PuzzleRequest};
use crate::coach::{Answer, Hint, HintStep, Puzzle};
use crate::engine::tree::Tree;
use crate::engine::{Game, Point};
use crate::record::Record;
use crate::ui::actions::{Action, Scope};
use crate::ui::text::say;
use crate::ui::tui::board::{Board, Cursor, Picture};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;
use crate::ui::tui::queue::Route;
use crate::ui::tui::walkthrough::Walkthrough;
use crate::ui::tui::{Context, Tone, advice};

enum Phase {
    /// The user is to move. The point is the defender's last reply, if there was one.
    Solving(Option<Point>),
    Hinted(Hint, HintStep),
    /// This input is postponed until the puzzle has been verified.
    Waiting(Input),
    /// A job is judging the user's move on this point. The game is the position after that move.
    Checking(Point, Game, Job<JudgedMove>),
    Showing(Shown, Walkthrough),
    Solved,
}

/// The kind of line that the board is showing.
#[derive(Clone, Copy)]
enum Shown {
    Refutation(Point),
    Solution,
    Threat,
}

pub struct Puzzles {
    practice: Practice,
    state: Phase,
    /// The job that verifies a puzzle made from the user's own game, while the user thinks about
    /// it.
    check: Option<Job<Option<Puzzle>>>,
    /// The panel for choosing puzzles, which replaces the side panel while it is open.
    choice: Option<PuzzleChooser>,
    board: Board,
}

impl Puzzles {
    pub fn new(request: PuzzleRequest, context: &mut Context) -> Puzzles {
        let (practice, error) =
            Practice::new(&context.store, request, context.session.options().seed);
        context.report(error);
        let board = Board::at_last_move(practice.game());
        let check = start_check(&practice, context);
        Puzzles { practice, state: Phase::Solving(None), check, choice: None, board }
    }

    /// Resets the screen for a puzzle that is at its first position.
    fn start(&mut self, context: &Context) {
        self.board = Board::at_last_move(self.practice.game());
        (self.state, self.choice) = (Phase::Solving(None), None);
        self.check = start_check(&self.practice, context);
    }

    fn finish_check(&mut self, checked: Option<Puzzle>, context: &mut Context) {
        let is_dropped = checked.is_none();
        let error = self.practice.finish_check(checked);
        if is_dropped {
            context.tell(Tone::Info, say!(context.lang(), "practice.puzzle.dropped"));
            self.start(context);
        } else {
            self.check = None;
        }
        context.report(error);
        if let Phase::Waiting(input) = self.state {
            self.state = Phase::Solving(None);
            self.act_in_state(input, context);
        }
    }

    fn next(&mut self, context: &Context) {
        self.practice.next();
        self.start(context);
    }

    fn is_defence(&self) -> bool {
        self.practice.puzzle.theme.is_defence()
    }

    /// Gives the input to the panel for choosing puzzles. Returns an input that the panel does not
    /// use.
    fn choose(&mut self, input: Input, context: &mut Context) -> Option<Input> {
        let choice = self.choice.as_mut()?;
        match choice.handle(input)? {
            Input::Enter if self.practice.choose(choice.selection) => self.start(context),
            Input::Enter => {
                context.tell(Tone::Problem, say!(context.lang(), "practice.puzzle.none"))
            }
            Input::Esc | Input::Do(Action::ChoosePuzzles) => self.choice = None,
            other => return Some(other),
        }
        None
    }

    /// Whether the puzzle is shown just as it starts.
    fn is_untouched(&self) -> bool {
        matches!(self.state, Phase::Solving(_))
            && *self.practice.game() == self.practice.puzzle.game
    }

    fn position(&self) -> &Game {
        match &self.state {
            Phase::Checking(_, game, _) => game,
            Phase::Showing(_, walkthrough) => walkthrough.game(),
            Phase::Solving(_) | Phase::Hinted(..) | Phase::Waiting(_) | Phase::Solved => {
                self.practice.game()
            }
        }
    }

    fn answer(&mut self, point: Point, context: &mut Context) {
        let pending = match self.practice.submit(point) {
            Ok(pending) => pending,
            Err(why) => return context.refuse_answer(self.practice.game(), why),
        };
        if self.check.is_some() {
            self.state = Phase::Waiting(Input::Point(point));
            return;
        }
        let later = pending.position().clone();
        let job = Job::spawn(&context.waker, move |stop, report| report(pending.judge(stop)));
        self.state = Phase::Checking(point, later, job);
    }

    /// Applies the input to the puzzle. Returns an input that means nothing in the current phase.
    fn act_in_state(&mut self, input: Input, context: &mut Context) -> Option<Input> {
        match (&mut self.state, input) {
            (Phase::Solved, Input::Enter) => self.next(context),
            (Phase::Solved | Phase::Waiting(_) | Phase::Checking(..), _) => return Some(input),
            (Phase::Showing(Shown::Solution, _), Input::Do(Action::Solution)) => {
                self.state = Phase::Solving(None)
            }
            (_, Input::Do(Action::Hint | Action::Solution)) if self.check.is_some() => {
                self.state = Phase::Waiting(input)
            }
            (
                Phase::Showing(..),
                Input::Enter | Input::Do(Action::RestartPuzzle) | Input::Point(_) | Input::Drop(_),
            ) => self.state = Phase::Solving(None),
            (_, Input::Do(Action::Prompt)) => {
                self.state = Phase::Solving(None);
                return Some(input);
            }
            (_, Input::Do(Action::Hint)) => {
                let (hint, error) = self.practice.hint();
                context.report(error);
                let (hint, step) = hint?;
                self.board.cursor =
                    if step == HintStep::Move { hint.point } else { self.board.cursor };
                self.state = Phase::Hinted(hint, step);
            }
            (_, Input::Do(Action::Solution)) => {
                let (line, error) = self.practice.reveal_solution();
                context.report(error);
                self.state =
                    Phase::Showing(Shown::Solution, Walkthrough::new(self.practice.game(), line));
            }
            (Phase::Showing(Shown::Threat, _), Input::Do(Action::ShowThreat)) => {
                self.state = Phase::Solving(None)
            }
            (_, Input::Do(Action::ShowThreat)) if let Some(line) = self.practice.threat() => {
                let game = self.practice.puzzle.after_a_pass();
                self.state = Phase::Showing(Shown::Threat, Walkthrough::new(&game, line));
            }
            (Phase::Showing(_, walkthrough), _) => match input {
                Input::Left => walkthrough.step(-1),
                Input::Right => walkthrough.step(1),
                _ => match input.rows(1) {
                    Some(moves) => walkthrough.step(moves),
                    None => return Some(input),
                },
            },
            _ => match self.board.handle(input, self.practice.game()) {
                Ok(point) => self.answer(point?, context),
                Err(input) => return Some(input),
            },
        }
        None
    }
}

fn start_check(practice: &Practice, context: &Context) -> Option<Job<Option<Puzzle>>> {
    let puzzle = practice.is_unchecked.then(|| practice.puzzle.clone())?;
    Some(Job::spawn(&context.waker, move |stop, report| report(puzzle.checked(stop))))
}

impl Screen for Puzzles {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        let left = match self.choice {
            Some(_) => self.choose(input, context),
            None => self.act_in_state(input, context),
        };
        match left {
            None => {}
            Some(Input::Do(Action::ChoosePuzzles)) => {
                self.choice = Some(PuzzleChooser::new(self.practice.selection))
            }
            Some(Input::Do(Action::DailyPuzzle)) => {
                self.practice.go_to_daily();
                self.start(context);
            }
            Some(Input::Do(Action::NextPuzzle)) => self.next(context),
            Some(Input::Do(Action::RestartPuzzle)) if !self.is_untouched() => {
                self.practice.restart();
                self.start(context);
            }
            Some(Input::Do(Action::Analysis)) => {
                context.report(self.practice.give_up());
                context.open(Route::Analysis(Tree::of(self.position()).into()));
            }
            Some(Input::Do(Action::Study)) => {
                context.report(self.practice.give_up());
                context.open_study(Record::new(self.position().clone()), self.position());
            }
            Some(Input::Do(Action::Puzzles)) => return Flow::Pass(Input::Esc),
            Some(input) => return Flow::Pass(input),
        }
        Flow::Done
    }

    fn poll(&mut self, context: &mut Context) {
        if let Some(checked) = self.check.as_ref().and_then(Job::latest) {
            self.finish_check(checked, context);
        }
        let Phase::Checking(point, later, job) = &self.state else { return };
        let Some(judged) = job.latest() else { return };
        let (answer, error) = self.practice.apply(judged);
        self.state = match answer {
            Ok(Answer::Solved) => Phase::Solved,
            Ok(Answer::Right { reply }) => Phase::Solving(Some(reply)),
            Ok(Answer::Wrong { refutation }) => {
                Phase::Showing(Shown::Refutation(*point), Walkthrough::new(later, refutation))
            }
            Err(why) => {
                context.refuse_answer(self.practice.game(), why);
                Phase::Solving(None)
            }
        };
        context.report(error);
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let (lang, palette) = (canvas.lang, canvas.palette);
        let [main, side] = canvas.columns();
        canvas.you = Some(self.practice.puzzle.side());
        let marks = match &self.state {
            Phase::Hinted(hint, step) => {
                advice::hint_marks(canvas, self.practice.game(), hint, *step)
            }
            Phase::Showing(_, walkthrough) => walkthrough.marks(palette),
            Phase::Solving(_) | Phase::Waiting(_) | Phase::Checking(..) | Phase::Solved => {
                Vec::new()
            }
        };
        let cursor = matches!(self.state, Phase::Solving(_) | Phase::Hinted(..));
        let (name, game) = (lang.get("screen.puzzle.name"), &self.position().clone());
        self.board.draw(
            canvas,
            main,
            Picture::still(name, game, marks, Cursor::holding_if(cursor && self.choice.is_none())),
        );

        match &self.choice {
            Some(choice) => choice.draw(canvas, side, &self.practice),
            None => self.draw_side(canvas, side),
        }
    }

    fn scopes(&self, _: &Context) -> Vec<Scope> {
        with_shared([Scope::PuzzleScreen, Scope::Puzzle])
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        let (next, solution) = (footer::key(Action::NextPuzzle), footer::key(Action::Solution));
        let retry = footer::TRY_AGAIN;
        let choose = footer::key(Action::ChoosePuzzles);
        let mut hints = match &self.state {
            _ if self.choice.is_some() => {
                vec![footer::CHOOSE, footer::START]
            }
            Phase::Solved => {
                vec![
                    next,
                    choose,
                    footer::key(Action::RestartPuzzle),
                    footer::key(Action::Analysis),
                    footer::key(Action::Study),
                ]
            }
            Phase::Showing(Shown::Refutation(_), line) => {
                [retry, solution, next].into_iter().chain(line.key()).collect()
            }
            Phase::Showing(Shown::Threat, line) => {
                line.key().into_iter().chain([footer::TRY, next]).collect()
            }
            Phase::Showing(_, line) => line.key().into_iter().chain([retry, next]).collect(),
            _ => vec![
                footer::PLACE,
                footer::key(Action::Hint),
                solution,
                footer::SKIP_PUZZLE,
                choose,
            ],
        };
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
