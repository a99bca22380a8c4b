//! Analysis: the best moves of a copy of the game, on which moves can be tried for both sides.

mod panel;
mod search;

use search::{BEST_FEW, LiveSearch};

use super::{Screen, Step, status};
use crate::ai::{Proof, Score};
use crate::engine::{Game, Move, Point, Rules};
use crate::play::Notice;
use crate::tui::action::Action;
use crate::tui::board::{Board, Mark, Picture};
use crate::tui::canvas::{Canvas, paragraphs, take_rows};
use crate::tui::keys::{self, Key};
use crate::tui::prompt::{Prompt, Purpose};
use crate::tui::{Context, moves};

/// An estimate's line says less the longer it gets. One that is asked for shows twice as much.
const GHOSTS: usize = 5;

pub struct Analysis {
    board: Board,
    search: LiveSearch,
    /// Moves taken back, the next to redo last.
    undone: Vec<Move>,
    /// The move whose line has the board to itself.
    followed: Option<Point>,
}

impl Analysis {
    pub fn new(game: Game, context: &Context) -> Analysis {
        let board = Board::at_last_move(&game);
        Analysis {
            board,
            search: LiveSearch::new(game, context),
            undone: Vec::new(),
            followed: None,
        }
    }

    fn change(&mut self, context: &Context, change: impl FnOnce(&mut Game)) {
        self.followed = None;
        self.search.change(context, change);
    }

    fn try_move(&mut self, point: Point, context: &mut Context) {
        if let Err(why) = self.search.game().check(point) {
            return context.notify([Notice::Refused(why)]);
        }
        self.undone.clear();
        self.change(context, |game| drop(game.play(point)));
    }

    /// The place of the followed move among the best few, as long as it is one of them.
    fn followed_rank(&self) -> Option<usize> {
        let mut best = self.search.candidates().iter().take(BEST_FEW);
        best.position(|candidate| Some(candidate.line.point) == self.followed)
    }

    fn follow(&mut self, rank: usize) {
        let candidate = self.search.candidates().get(rank).filter(|_| rank < BEST_FEW);
        self.followed = candidate.map(|candidate| candidate.line.point);
        self.board.cursor = self.followed.unwrap_or(self.board.cursor);
    }

    /// The play expected after the followed move, or else after the best.
    fn expected(&self) -> &[Point] {
        let rank = self.followed_rank();
        let Some(candidate) = self.search.candidates().get(rank.unwrap_or(0)) else { return &[] };
        let longest = match candidate.line.score {
            Score::Proven(_) => usize::MAX,
            Score::Estimate(_) if rank.is_some() => 2 * GHOSTS,
            Score::Estimate(_) => GHOSTS,
        };
        &candidate.line.moves[..candidate.line.moves.len().min(longest)]
    }

    /// A followed line or a solved position has the board to itself. Otherwise the expected line
    /// covers the moves that lose, and the other moves cover it.
    fn marks(&self, canvas: &Canvas) -> Vec<Mark> {
        let ghosts = Mark::ghosts(canvas.palette, self.search.game(), self.expected());
        if self.followed_rank().is_some() {
            return ghosts;
        }
        let lines = self.search.candidates().iter().map(|it| &it.line).enumerate();
        let (losing, others): (Vec<_>, Vec<_>) =
            lines.partition(|(_, line)| matches!(line.score, Score::Proven(Proof::Loss { .. })));
        let mark = |(rank, line)| panel::mark(canvas, line, rank);
        let ghosts = ghosts.into_iter().filter(|_| !self.search.is_solved());
        losing.into_iter().map(mark).chain(ghosts).chain(others.into_iter().map(mark)).collect()
    }
}

impl Screen for Analysis {
    fn act(&mut self, action: Action, context: &mut Context) -> Step {
        match self.board.act(action, self.search.game().rules()) {
            Ok(None) => {}
            Ok(Some(point)) => self.try_move(point, context),
            Err(Action::Undo) => match self.search.game().moves().last() {
                Some(&last) => {
                    self.undone.push(last);
                    self.change(context, |game| *game = game.after(game.moves().len() - 1));
                }
                None => context.notify([Notice::NothingToUndo]),
            },
            Err(Action::Redo) => match self.undone.pop() {
                Some(turn) => self.change(context, |game| drop(game.apply(turn))),
                None => context.notify([Notice::NothingToRedo]),
            },
            Err(Action::Tab) => self.follow(self.followed_rank().map_or(0, |rank| rank + 1)),
            Err(Action::Hint) => self.follow(0),
            Err(Action::Pick(rank)) => self.follow(rank),
            Err(Action::TypePoint) => context.prompt = Some(Prompt::new(Purpose::Point)),
            Err(Action::Analysis) => return Step::Pass(Action::Back),
            Err(action) => return Step::Pass(action),
        }
        Step::Stay
    }

    fn poll(&mut self, context: &mut Context) {
        self.search.poll(context);
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let (lang, game) = (canvas.lang, self.search.game());
        let (main, mut side) = canvas.columns();
        let name = lang.get("screen.menu.analysis");
        let picture = Picture { name, game, marks: self.marks(canvas), cursor: true };
        self.board.draw(canvas, main, picture);

        let height = if side.height < 17 { 3 } else { 5 };
        let inside =
            canvas.panel(take_rows(&mut side, height), lang.get("screen.panel.turn"), false);
        let trial = [(lang.get("screen.analysis.trial").to_owned(), canvas.palette.muted())];
        let notes = canvas.take_messages(inside.width, inside.height - 1);
        let notes = notes.unwrap_or_else(|| paragraphs(&trial, inside.width));
        canvas.lines(inside, [status(context, game).into()].into_iter().chain(notes));

        let height = if side.height < 22 { side.height } else { 18 };
        self.draw_best(canvas, take_rows(&mut side, height));
        moves::draw(canvas, side, game, self.undone.iter().rev().copied(), |_| None);
    }

    fn keys(&self, _: &Context) -> Vec<Key> {
        let (try_it, line) =
            ((Action::Confirm, "screen.key.try"), (Action::Tab, "screen.key.line"));
        vec![keys::MOVE, try_it, line, keys::UNDO, keys::BACK, keys::QUIT]
    }

    fn rules(&self, _: &Context) -> Rules {
        self.search.game().rules()
    }
}
