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

enum Phase {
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
    state: Phase,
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

    fn game(&self) -> &Game {
        match &self.state {
            Phase::Checking(_, game, _) => game,
            Phase::Refuted(_, variation) | Phase::Revealed(variation) => variation.game(),
            Phase::Solving(_) | Phase::Hinted(_) | Phase::Solved => self.attempt.game(),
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
        self.state = Phase::Checking(point, later, job);
    }

    /// Gives back an action that means nothing in the present state.
    fn act_in_state(&mut self, action: Action, context: &mut Context) -> Option<Action> {
        match (&mut self.state, action) {
            (Phase::Solved, Action::Confirm) => self.next(),
            (Phase::Solved | Phase::Checking(..), _) => return Some(action),
            (
                Phase::Refuted(..) | Phase::Revealed(_),
                Action::Confirm | Action::Undo | Action::Place(_),
            ) => self.state = Phase::Solving(None),
            (_, Action::TypePoint) => {
                self.state = Phase::Solving(None);
                context.prompt = Some(Prompt::new(Purpose::Point));
            }
            (_, Action::Hint) => {
                self.board.cursor = self.attempt.next_move()?;
                self.state = Phase::Hinted(self.board.cursor);
                self.record(false, context);
            }
            (_, Action::Review) => {
                let (game, line) = (self.attempt.game().clone(), self.attempt.solution().to_vec());
                self.state = Phase::Revealed(Variation::new(game, line));
                self.record(false, context);
            }
            (Phase::Refuted(_, variation) | Phase::Revealed(variation), _) => match action {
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
            Phase::Refuted(point, variation)
                if variation.line().is_empty() || variation.played() > 0 =>
            {
                (say!(lang, "screen.puzzle.wrong", point = point), palette.bad())
            }
            Phase::Refuted(point, _) => {
                (say!(lang, "screen.puzzle.refuted", point = point, side = foe), palette.bad())
            }
            Phase::Revealed(_) => (say!(lang, "screen.puzzle.revealed"), Style::new()),
            Phase::Solved => (say!(lang, "screen.puzzle.solved"), palette.good()),
        });
        if let Phase::Refuted(_, variation) | Phase::Revealed(variation) = &self.state {
            notes.push(Note::default());
            notes.extend(variation.notes(canvas));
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
    fn act(&mut self, action: Action, context: &mut Context) -> Step {
        match self.act_in_state(action, context) {
            None | Some(Action::Review) => {}
            Some(Action::New) => self.next(),
            Some(Action::Undo) => {
                (self.attempt, self.state) = (Attempt::new(&self.puzzle), Phase::Solving(None));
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
        let Phase::Checking(point, later, job) = &self.state else { return };
        let Some((attempt, answer)) = job.latest() else { return };
        self.attempt = attempt;
        self.state = match answer {
            Ok(Answer::Solved) => Phase::Solved,
            Ok(Answer::Right { reply }) => Phase::Solving(Some(reply)),
            Ok(Answer::Wrong { refutation }) => {
                Phase::Refuted(*point, Variation::new(later.clone(), refutation))
            }
            Err(why) => {
                context.notify([Notice::Refused(why)]);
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
        let (main, mut side) = canvas.columns();
        let marks = match &self.state {
            Phase::Hinted(point) => {
                vec![Mark::advice(palette, *point, lang.get("screen.menu.hint"))]
            }
            Phase::Refuted(_, variation) | Phase::Revealed(variation) => variation.marks(palette),
            Phase::Solving(_) | Phase::Checking(..) | Phase::Solved => Vec::new(),
        };
        let cursor = matches!(self.state, Phase::Solving(_) | Phase::Hinted(_));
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
            Phase::Solved => vec![NEXT, (Action::Undo, "screen.key.again"), keys::ANALYSIS],
            Phase::Refuted(_, line) => {
                [TRY, SOLUTION, NEXT].into_iter().chain(line.key()).collect()
            }
            Phase::Revealed(line) => line.key().into_iter().chain([TRY, NEXT]).collect(),
            _ => vec![keys::PLACE, keys::HINT, SOLUTION, NEXT],
        };
        keys.extend([keys::HELP, keys::BACK]);
        keys
    }

    fn rules(&self, _: &Context) -> Rules {
        self.puzzle.game.rules()
    }
}
