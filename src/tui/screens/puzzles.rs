//! Puzzles: find the forced win against the computer's longest defence.

use rand::SeedableRng;
use rand::rngs::SmallRng;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::analysis::Analysis;
use super::{Screen, Step};
use crate::ai::Thinker;
use crate::coach::{Answer, Attempt, Progress, Puzzle};
use crate::engine::{Game, IllegalMove, Point, Rule, Rules};
use crate::play::{Job, Notice};
use crate::text::{self, say};
use crate::tui::Context;
use crate::tui::action::Action;
use crate::tui::board::{Board, Mark, Picture};
use crate::tui::canvas::{Canvas, Note, paragraphs, take_last_rows};
use crate::tui::keys::{self, Key};
use crate::tui::prompt::{Prompt, Purpose};
use crate::tui::variation::Variation;

/// How often to pick again when the next puzzle is the same one.
const PICKS: usize = 20;

enum State {
    /// The person is to move, perhaps after this defence.
    Solving(Option<Point>),
    Hinted(Point),
    /// The game shows the move that is being checked.
    Checking(Point, Game, Job<(Attempt, Result<Answer, IllegalMove>)>),
    Refuted(Point, Variation),
    Revealed(Variation),
    Solved,
}

pub struct Puzzles {
    progress: Progress,
    rng: SmallRng,
    puzzle: Puzzle,
    attempt: Attempt,
    state: State,
    /// The change of rating, once the puzzle has been solved or missed.
    change: Option<i32>,
    board: Board,
}

impl Puzzles {
    pub fn new(context: &mut Context) -> Puzzles {
        let (progress, trouble) = context.store.load::<Progress>();
        context.report(trouble);
        let mut rng = SmallRng::seed_from_u64(context.table.budget.seed);
        Puzzles::on(progress.next(&mut rng), progress, rng)
    }

    fn on(puzzle: Puzzle, progress: Progress, rng: SmallRng) -> Puzzles {
        let (attempt, board) = (Attempt::new(&puzzle), Board::at_last_move(&puzzle.game));
        Puzzles { progress, rng, puzzle, attempt, state: State::Solving(None), change: None, board }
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

    fn game(&self) -> &Game {
        match &self.state {
            State::Checking(_, game, _) => game,
            State::Refuted(_, variation) | State::Revealed(variation) => variation.game(),
            State::Solving(_) | State::Hinted(_) | State::Solved => self.attempt.game(),
        }
    }

    fn answer(&mut self, point: Point, context: &mut Context) {
        let (mut attempt, mut later) = (self.attempt.clone(), self.attempt.game().clone());
        if let Err(why) = later.play(point) {
            return context.notify([Notice::Refused(why)]);
        }
        let job = Job::spawn(&context.waker, move |stop, report| {
            let answer = attempt.answer(&mut Thinker::new(0), point, stop);
            report((attempt, answer));
        });
        self.state = State::Checking(point, later, job);
    }

    /// Gives back an action that means nothing in the present state.
    fn act_in_state(&mut self, action: Action, context: &mut Context) -> Option<Action> {
        match (&mut self.state, action) {
            (State::Solved, Action::Confirm) => self.next(),
            (State::Solved | State::Checking(..), _) => return Some(action),
            (
                State::Refuted(..) | State::Revealed(_),
                Action::Confirm | Action::Undo | Action::Place(_),
            ) => self.state = State::Solving(None),
            (_, Action::TypePoint) => {
                self.state = State::Solving(None);
                context.prompt = Some(Prompt::new(Purpose::Point));
            }
            (_, Action::Hint) => {
                self.board.cursor = self.attempt.next_move()?;
                self.state = State::Hinted(self.board.cursor);
                self.record(false, context);
            }
            (_, Action::Review) => {
                let (game, line) = (self.attempt.game().clone(), self.attempt.solution().to_vec());
                self.state = State::Revealed(Variation::new(game, line));
                self.record(false, context);
            }
            (State::Refuted(_, variation) | State::Revealed(variation), _) => match action {
                Action::Left => variation.step(-1),
                Action::Right => variation.step(1),
                _ => match action.rows(1) {
                    Some(moves) => variation.step(moves),
                    None => return Some(action),
                },
            },
            _ => match self.board.act(action, self.puzzle.game.rules()) {
                Ok(point) => self.answer(point?, context),
                Err(action) => return Some(action),
            },
        }
        None
    }

    fn notes(&self, canvas: &Canvas) -> Vec<Note> {
        let (lang, theme, puzzle) = (canvas.lang, canvas.theme, &self.puzzle);
        let side = puzzle.game.mover(puzzle.game.moves().len());
        let (foe, kind) = (side.opponent(), text::coach::theme(lang, puzzle.theme));
        let mut notes = vec![
            (text::coach::task(lang, puzzle), theme.side(side).bold()),
            (
                say!(lang, "screen.puzzle.about", theme = kind, rating = puzzle.rating),
                theme.muted(),
            ),
            Note::default(),
        ];
        notes.push(match &self.state {
            State::Solving(None) => (say!(lang, "screen.puzzle.start"), Style::new()),
            State::Solving(Some(reply)) => {
                (say!(lang, "screen.puzzle.right", side = foe, point = reply), theme.good())
            }
            State::Hinted(point) => {
                (say!(lang, "screen.puzzle.hinted", point = point), theme.good())
            }
            State::Checking(..) => (say!(lang, "screen.puzzle.checking"), theme.muted()),
            State::Refuted(point, variation)
                if variation.line().is_empty() || variation.played() > 0 =>
            {
                (say!(lang, "screen.puzzle.wrong", point = point), theme.bad())
            }
            State::Refuted(point, _) => {
                (say!(lang, "screen.puzzle.refuted", point = point, side = foe), theme.bad())
            }
            State::Revealed(_) => (say!(lang, "screen.puzzle.revealed"), Style::new()),
            State::Solved => (say!(lang, "screen.puzzle.solved"), theme.good()),
        });
        if let State::Refuted(_, variation) | State::Revealed(variation) = &self.state {
            notes.push(Note::default());
            notes.extend(variation.notes(canvas));
        } else if puzzle.game.rules().rule() != Rule::Freestyle {
            let rule = text::game::goal(lang, puzzle.game.rules());
            notes.extend([Note::default(), (rule, theme.accent())]);
        }
        notes
    }

    fn draw_progress(&self, canvas: &mut Canvas, area: Rect) {
        let (lang, theme) = (canvas.lang, canvas.theme);
        let inside = canvas.panel(area, lang.get("screen.puzzle.you"), false);
        let mut rating =
            Line::from(say!(lang, "screen.puzzle.rating", rating = self.progress.rating()));
        if let Some(change) = self.change.filter(|&change| change != 0) {
            let style = if change > 0 { theme.good() } else { theme.bad() };
            rating.push_span(Span::styled(format!("  {change:+}"), style));
        }
        let solved = say!(lang, "screen.puzzle.count", count = self.progress.solved());
        canvas.lines(inside, [rating, solved.into()]);
    }
}

impl Screen for Puzzles {
    fn act(&mut self, action: Action, context: &mut Context) -> Step {
        match self.act_in_state(action, context) {
            None | Some(Action::Review) => {}
            Some(Action::New) => self.next(),
            Some(Action::Undo) => {
                (self.attempt, self.state) = (Attempt::new(&self.puzzle), State::Solving(None));
            }
            Some(Action::Analysis) => {
                self.record(false, context);
                return Step::Open(Box::new(Analysis::new(self.game().clone(), context)));
            }
            Some(Action::Puzzles) => return Step::Pass(Action::Back),
            Some(action) => return Step::Pass(action),
        }
        Step::Stay
    }

    fn poll(&mut self, context: &mut Context) {
        let State::Checking(point, later, job) = &self.state else { return };
        let Some((attempt, answer)) = job.latest() else { return };
        self.attempt = attempt;
        self.state = match answer {
            Ok(Answer::Solved) => State::Solved,
            Ok(Answer::Right { reply }) => State::Solving(Some(reply)),
            Ok(Answer::Wrong { refutation }) => {
                State::Refuted(*point, Variation::new(later.clone(), refutation))
            }
            Err(why) => {
                context.notify([Notice::Refused(why)]);
                State::Solving(None)
            }
        };
        match self.state {
            State::Solved => self.record(true, context),
            State::Refuted(..) => self.record(false, context),
            _ => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let (lang, theme) = (canvas.lang, canvas.theme);
        let (main, mut side) = canvas.columns();
        let marks = match &self.state {
            State::Hinted(point) => vec![Mark::advice(theme, *point, lang.get("screen.menu.hint"))],
            State::Refuted(_, variation) | State::Revealed(variation) => variation.marks(theme),
            State::Solving(_) | State::Checking(..) | State::Solved => Vec::new(),
        };
        let cursor = matches!(self.state, State::Solving(_) | State::Hinted(_));
        let (name, game) = (lang.get("screen.puzzle.name"), &self.game().clone());
        self.board.draw(canvas, main, Picture { name, game, marks, cursor });

        if side.height >= 17 {
            self.draw_progress(canvas, take_last_rows(&mut side, 4));
        }
        let inside = canvas.panel(side, name, false);
        let mut lines = paragraphs(&self.notes(canvas), inside.width);
        let room = inside.height.saturating_sub(lines.len() as u16 + 1);
        lines.push(Line::default());
        lines.extend(canvas.take_messages(inside.width, room).unwrap_or_default());
        canvas.lines(inside, lines);
    }

    fn keys(&self, _: &Context) -> Vec<Key> {
        const NEXT: Key = (Action::New, "screen.key.next_puzzle");
        const SOLUTION: Key = (Action::Review, "screen.key.solution");
        const TRY: Key = (Action::Confirm, "screen.key.try_again");
        let mut keys = match &self.state {
            State::Solved => vec![NEXT, (Action::Undo, "screen.key.again"), keys::ANALYSIS],
            State::Refuted(_, line) => {
                [TRY, SOLUTION, NEXT].into_iter().chain(line.key()).collect()
            }
            State::Revealed(line) => line.key().into_iter().chain([TRY, NEXT]).collect(),
            _ => vec![keys::PLACE, keys::HINT, SOLUTION, NEXT],
        };
        keys.extend([keys::HELP, keys::BACK]);
        keys
    }

    fn rules(&self, _: &Context) -> Rules {
        self.puzzle.game.rules()
    }
}
