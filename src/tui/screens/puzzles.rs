//! Puzzles: find the forced win against the computer's longest defence.

use rand::SeedableRng;
use rand::rngs::SmallRng;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::analysis::Analysis;
use super::{Route, Screen};
use crate::ai::Thinker;
use crate::coach::{Answer, Attempt, Progress, Puzzle};
use crate::engine::{Game, IllegalMove, Point, Rule};
use crate::play::{Job, Notice};
use crate::text::{self, say};
use crate::tree::Tree;
use crate::tui::Context;
use crate::tui::board::{Board, Cursor, Mark, Picture};
use crate::tui::canvas::{Canvas, Note, paragraphs, split_top};
use crate::tui::footer::{self, KeyHint};
use crate::tui::input::{self, Input};
use crate::tui::prompt::Purpose;
use crate::tui::walkthrough::Walkthrough;

const NEXT: Input = input::NEW;
const AGAIN: Input = input::UNDO;
const SOLUTION: Input = Input::Char('v');
/// How often to pick again when the next puzzle is the same one.
const PICKS: usize = 20;

enum Phase {
    /// The person is to move, perhaps after this defence.
    Solving(Option<Point>),
    Hinted(Point),
    /// The game shows the move that is being checked.
    Checking(Point, Game, Job<(Attempt, Result<Answer, IllegalMove>)>),
    Refuted(Point, Walkthrough),
    Revealed(Walkthrough),
    Solved,
}

pub struct Puzzles {
    progress: Progress,
    rng: SmallRng,
    puzzle: Puzzle,
    attempt: Attempt,
    state: Phase,
    /// The change of rating, once the puzzle has been solved or missed.
    change: Option<i32>,
    board: Board,
}

impl Puzzles {
    pub fn new(context: &mut Context) -> Puzzles {
        let (progress, trouble) = context.store.load::<Progress>();
        context.report(trouble);
        let mut rng = SmallRng::seed_from_u64(context.session.options.seed);
        Puzzles::on(progress.next(&mut rng), progress, rng)
    }

    fn on(puzzle: Puzzle, progress: Progress, rng: SmallRng) -> Puzzles {
        let (attempt, board) = (Attempt::new(&puzzle), Board::at_last_move(&puzzle.game));
        Puzzles { progress, rng, puzzle, attempt, state: Phase::Solving(None), change: None, board }
    }

    fn next(&mut self) {
        // Skipping costs nothing, but counts as a try in this one choice.
        let mut as_if_tried = self.progress.clone();
        as_if_tried.record(&self.puzzle, false);
        let mut picks = std::iter::repeat_with(|| as_if_tried.next(&mut self.rng)).take(PICKS);
        let puzzle = picks.find(|it| it.id != self.puzzle.id).unwrap_or(self.puzzle.clone());
        *self = Puzzles::on(puzzle, self.progress.clone(), self.rng.clone());
    }

    /// The first result is the one that counts.
    fn record(&mut self, solved: bool, context: &mut Context) {
        if self.change.is_none() {
            self.change = Some(self.progress.record(&self.puzzle, solved));
            let stored = context.store.update(|progress: &mut Progress| {
                progress.record(&self.puzzle, solved);
            });
            context.report(stored.err());
        }
    }

    fn position(&self) -> &Game {
        match &self.state {
            Phase::Checking(_, game, _) => game,
            Phase::Refuted(_, walkthrough) | Phase::Revealed(walkthrough) => walkthrough.game(),
            Phase::Solving(_) | Phase::Hinted(_) | Phase::Solved => self.attempt.game(),
        }
    }

    fn answer(&mut self, point: Point, context: &mut Context) {
        let (mut attempt, mut later) = (self.attempt.clone(), self.attempt.game().clone());
        if let Err(why) = later.play(point) {
            return context.notify([Notice::Refused(why.into())]);
        }
        let job = Job::spawn(&context.waker, move |stop, report| {
            let answer = attempt.answer(&mut Thinker::new(0), point, stop);
            report((attempt, answer));
        });
        self.state = Phase::Checking(point, later, job);
    }

    /// Gives back an input that means nothing in the present state.
    fn act_in_state(&mut self, input: Input, context: &mut Context) -> Option<Input> {
        match (&mut self.state, input) {
            (Phase::Solved, Input::Enter) => self.next(),
            (Phase::Solved | Phase::Checking(..), _) => return Some(input),
            (Phase::Refuted(..) | Phase::Revealed(_), Input::Enter | AGAIN | Input::Point(_)) => {
                self.state = Phase::Solving(None)
            }
            (_, input::TYPE) => {
                self.state = Phase::Solving(None);
                context.ask(Purpose::Move, "");
            }
            (_, input::HINT) => {
                self.board.cursor = self.attempt.next_move()?;
                self.state = Phase::Hinted(self.board.cursor);
                self.record(false, context);
            }
            (_, SOLUTION) => {
                let (game, line) = (self.attempt.game().clone(), self.attempt.solution().to_vec());
                self.state = Phase::Revealed(Walkthrough::new(&game, line));
                self.record(false, context);
            }
            (Phase::Refuted(_, walkthrough) | Phase::Revealed(walkthrough), _) => match input {
                Input::Left => walkthrough.step(-1),
                Input::Right => walkthrough.step(1),
                _ => match input.rows(1) {
                    Some(moves) => walkthrough.step(moves),
                    None => return Some(input),
                },
            },
            _ => match self.board.handle(input, self.puzzle.game.rules()) {
                Ok(point) => self.answer(point?, context),
                Err(input) => return Some(input),
            },
        }
        None
    }

    fn notes(&self, canvas: &Canvas) -> Vec<Note> {
        let (lang, palette, puzzle) = (canvas.lang, canvas.palette, &self.puzzle);
        let side = puzzle.game.mover(puzzle.game.moves().len());
        let (foe, kind) = (side.opponent(), text::coach::theme(lang, puzzle.theme));
        let mut notes = vec![
            (text::coach::task(lang, puzzle), palette.side(side).bold()),
            (
                say!(lang, "screen.puzzle.about", theme = kind, rating = puzzle.rating),
                palette.muted(),
            ),
            Note::default(),
        ];
        notes.push(match &self.state {
            Phase::Solving(None) => (say!(lang, "screen.puzzle.start"), Style::new()),
            Phase::Solving(Some(reply)) => {
                (say!(lang, "screen.puzzle.right", side = foe, point = reply), palette.good())
            }
            Phase::Hinted(point) => {
                (say!(lang, "screen.puzzle.hinted", point = point), palette.good())
            }
            Phase::Checking(..) => (say!(lang, "screen.puzzle.checking"), palette.muted()),
            Phase::Refuted(point, walkthrough)
                if walkthrough.line().is_empty() || walkthrough.played() > 0 =>
            {
                (say!(lang, "screen.puzzle.wrong", point = point), palette.bad())
            }
            Phase::Refuted(point, _) => {
                (say!(lang, "screen.puzzle.refuted", point = point, side = foe), palette.bad())
            }
            Phase::Revealed(_) => (say!(lang, "screen.puzzle.revealed"), Style::new()),
            Phase::Solved => (say!(lang, "screen.puzzle.solved"), palette.good()),
        });
        if let Phase::Refuted(_, walkthrough) | Phase::Revealed(walkthrough) = &self.state {
            notes.push(Note::default());
            notes.extend(walkthrough.notes(canvas));
        } else if puzzle.game.rules().rule() != Rule::Freestyle {
            let rule = text::game::goal(lang, puzzle.game.rules());
            notes.extend([Note::default(), (rule, palette.accent())]);
        }
        notes
    }

    fn draw_progress(&self, canvas: &mut Canvas, area: Rect) {
        let (lang, palette) = (canvas.lang, canvas.palette);
        let inside = canvas.panel(area, lang.get("screen.puzzle.you"), false);
        let mut rating =
            Line::from(say!(lang, "screen.puzzle.rating", rating = self.progress.rating()));
        if let Some(change) = self.change.filter(|&change| change != 0) {
            let style = if change > 0 { palette.good() } else { palette.bad() };
            rating.push_span(Span::styled(format!("  {change:+}"), style));
        }
        let solved = say!(lang, "screen.puzzle.count", count = self.progress.solved());
        canvas.lines(inside, [rating, solved.into()]);
    }
}

impl Screen for Puzzles {
    fn handle(&mut self, input: Input, context: &mut Context) -> Route {
        match self.act_in_state(input, context) {
            None | Some(SOLUTION) => {}
            Some(NEXT) => self.next(),
            Some(AGAIN) => {
                (self.attempt, self.state) = (Attempt::new(&self.puzzle), Phase::Solving(None));
            }
            Some(input::ANALYSIS) => {
                self.record(false, context);
                return Analysis::open(Tree::of(self.position()), context);
            }
            Some(input::PUZZLES) => return Route::Pass(Input::Esc),
            Some(input) => return Route::Pass(input),
        }
        Route::Stay
    }

    fn poll(&mut self, context: &mut Context) {
        let Phase::Checking(point, later, job) = &self.state else { return };
        let Some((attempt, answer)) = job.latest() else { return };
        self.attempt = attempt;
        self.state = match answer {
            Ok(Answer::Solved) => Phase::Solved,
            Ok(Answer::Right { reply }) => Phase::Solving(Some(reply)),
            Ok(Answer::Wrong { refutation }) => {
                Phase::Refuted(*point, Walkthrough::new(later, refutation))
            }
            Err(why) => {
                context.notify([Notice::Refused(why.into())]);
                Phase::Solving(None)
            }
        };
        match self.state {
            Phase::Solved => self.record(true, context),
            Phase::Refuted(..) => self.record(false, context),
            _ => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let (lang, palette) = (canvas.lang, canvas.palette);
        let [main, mut side] = canvas.columns();
        let marks = match &self.state {
            Phase::Hinted(point) => {
                vec![Mark::advice(palette, *point, lang.get("screen.menu.hint"))]
            }
            Phase::Refuted(_, walkthrough) | Phase::Revealed(walkthrough) => {
                walkthrough.marks(palette)
            }
            Phase::Solving(_) | Phase::Checking(..) | Phase::Solved => Vec::new(),
        };
        let cursor = matches!(self.state, Phase::Solving(_) | Phase::Hinted(_));
        let (name, game) = (lang.get("screen.puzzle.name"), &self.position().clone());
        self.board.draw(
            canvas,
            main,
            Picture::still(name, game, marks, Cursor::holding_if(cursor)),
        );

        if side.height >= 17 {
            let progress;
            [side, progress] = split_top(side, side.height - 4);
            self.draw_progress(canvas, progress);
        }
        let inside = canvas.panel(side, name, false);
        let mut lines = paragraphs(&self.notes(canvas), inside.width);
        let room = inside.height.saturating_sub(lines.len() as u16 + 1);
        lines.push(Line::default());
        lines.extend(canvas.take_messages(inside.width, room).unwrap_or_default());
        canvas.lines(inside, lines);
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        let (next, solution) =
            ((NEXT, "screen.key.next_puzzle"), (SOLUTION, "screen.key.solution"));
        let retry = (Input::Enter, "screen.key.try_again");
        let mut hints = match &self.state {
            Phase::Solved => vec![next, (AGAIN, "screen.key.again"), footer::ANALYSIS],
            Phase::Refuted(_, line) => {
                [retry, solution, next].into_iter().chain(line.key()).collect()
            }
            Phase::Revealed(line) => line.key().into_iter().chain([retry, next]).collect(),
            _ => vec![footer::PLACE, footer::HINT, solution, next],
        };
        hints.extend([footer::HELP, footer::BACK]);
        hints
    }

    fn game<'a>(&'a self, _: &'a Context) -> &'a Game {
        self.position()
    }

    fn leaves_the_game(&self) -> bool {
        true
    }
}
