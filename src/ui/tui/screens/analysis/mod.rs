//! The analysis screen. It shows the best moves on a copy of the game, where the user can try moves
//! for both sides.

mod panel;

use super::{Flow, Screen, with_shared};
use crate::ai::{Proof, Score};
use crate::engine::tree::Tree;
use crate::engine::{Game, Move, Point};
use crate::picture::BoardStyle;
use crate::record::Record;
use crate::ui::actions::{Action, Scope};
use crate::ui::tui::board::{Cursor, Mark, Picture};
use crate::ui::tui::canvas::{Canvas, paragraphs, split_top};
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;
use crate::ui::tui::live_search::LiveSearch;
use crate::ui::tui::side_panel::{colour_tag, status};
use crate::ui::tui::viewer::Viewer;
use crate::ui::tui::{Context, Tone, move_values, moves};

/// The number of moves drawn of an unproven line, whose later moves are unreliable. A line that the
/// user selects shows twice as many.
const ESTIMATE_LINE_LENGTH: usize = 5;
/// The most legal moves for which losing moves are marked. More marks would hide the stones and the
/// moves that do not lose.
const MAX_MOVES_TO_MARK_LOSSES: usize = 36;

pub struct Analysis {
    viewer: Viewer,
    search: LiveSearch,
    /// The move that the user has selected. The board then shows only that move's line.
    selected: Option<Point>,
    /// Whether the user asked for a hint before the search had a move to give.
    awaits_hint: bool,
}

impl Analysis {
    pub fn new(tree: Tree, context: &mut Context) -> Analysis {
        context.note_coaching(tree.game());
        let search = LiveSearch::new(tree.game(), None, context);
        Analysis { viewer: Viewer::new(tree), search, selected: None, awaits_hint: false }
    }

    fn try_move(&mut self, point: Point, context: &mut Context) {
        let tree = &mut self.viewer.tree;
        let tried = tree.game().check(point).and_then(|()| tree.play(Move::Place(point)));
        if let Err(why) = tried {
            context.refuse_move(tree.game().rules(), why);
        }
    }

    /// Returns the selected move's rank among the best moves, or `None` if it has dropped out of
    /// them.
    fn selected_rank(&self) -> Option<usize> {
        self.search.best().iter().position(|candidate| Some(candidate.line.point) == self.selected)
    }

    fn follow(&mut self, rank: usize) {
        let candidate = self.search.best().get(rank).copied();
        self.selected = candidate.map(|candidate| candidate.line.point);
        if let Some(point) = self.selected {
            (self.viewer.board.cursor, self.viewer.has_cursor) = (point, true);
        }
    }

    /// Puts the cursor on the best move, or arranges to once the search has one.
    fn hint(&mut self) {
        self.follow(0);
        self.awaits_hint = self.selected.is_none();
    }

    /// Returns the principal variation of the selected move, or else of the best move.
    fn expected(&self) -> &[Point] {
        let rank = self.selected_rank();
        let Some(candidate) = self.search.best().get(rank.unwrap_or(0)).copied() else {
            return &[];
        };
        let longest = match candidate.line.score {
            Score::Proven(_) => usize::MAX,
            Score::Estimate(_) if rank.is_some() => 2 * ESTIMATE_LINE_LENGTH,
            Score::Estimate(_) => ESTIMATE_LINE_LENGTH,
        };
        &candidate.line.moves[..candidate.line.moves.len().min(longest)]
    }

    /// Returns the marks for the board. A selected move shows only its line, and a solved position
    /// only its values. Otherwise three layers are drawn: losing moves, the best line, and then the
    /// other moves. Under gravity each column has its value above it.
    fn marks(&self, canvas: &Canvas) -> Vec<Mark> {
        let ghosts = Mark::line(canvas.palette, self.search.game(), self.expected());
        if canvas.palette.board_style() == BoardStyle::Rack {
            let lines = self.search.candidates().iter().map(|it| &it.line).enumerate();
            let values = lines.map(|(rank, line)| move_values::heading(canvas, line, rank));
            return ghosts
                .into_iter()
                .filter(|_| self.selected_rank().is_some())
                .chain(values)
                .collect();
        }
        if self.selected_rank().is_some() {
            return ghosts;
        }
        let lines = self.search.candidates().iter().map(|it| &it.line).enumerate();
        let (losing, others): (Vec<_>, Vec<_>) =
            lines.partition(|(_, line)| matches!(line.score, Score::Proven(Proof::Loss { .. })));
        let is_crowd = self.search.game().legal_moves().count() > MAX_MOVES_TO_MARK_LOSSES;
        let losing = losing.into_iter().filter(|_| !is_crowd);
        let mark = |(rank, line)| move_values::mark(canvas, line, rank);
        let ghosts = ghosts.into_iter().filter(|_| is_crowd || !self.search.is_solved());
        losing.map(mark).chain(ghosts).chain(others.into_iter().map(mark)).collect()
    }
}

impl Screen for Analysis {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        self.awaits_hint = false;
        match self.viewer.handle(input) {
            Ok(None) => {}
            Ok(Some(point)) => self.try_move(point, context),
            Err(Input::Do(Action::NextLine)) if !self.search.best().is_empty() => {
                self.follow(self.selected_rank().map_or(0, |rank| rank + 1))
            }
            Err(Input::Do(Action::Hint)) if self.viewer.tree.game().to_move().is_some() => {
                self.hint();
                if self.awaits_hint {
                    context.tell(Tone::Info, context.lang().get("screen.turn.hinting"));
                }
            }
            Err(Input::Row(rank)) => self.follow(rank),
            Err(Input::Do(Action::Study)) => {
                let mut tree = self.viewer.tree.clone();
                tree.go_to_main(usize::MAX);
                let game = tree.game().clone();
                let record = Record { annotated: Some(tree), ..Record::new(game) };
                context.open_study(record, self.viewer.tree.game());
            }
            Err(Input::Do(Action::Analysis)) => return Flow::Pass(Input::Esc),
            Err(input) => return Flow::Pass(input),
        }
        Flow::Done
    }

    fn poll(&mut self, context: &mut Context) {
        if self.search.game() != self.viewer.tree.game() {
            self.selected = None;
            self.search.restart(self.viewer.tree.game(), context);
        }
        self.search.poll(context);
        if self.awaits_hint {
            self.hint();
            if !self.awaits_hint {
                context.messages.clear();
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let (lang, game, [main, side]) = (canvas.lang, self.search.game(), canvas.columns());
        let (name, cursor) = (Action::Analysis.title(lang), self.viewer.has_cursor);
        let picture = Picture::still(name, game, self.marks(canvas), Cursor::holding_if(cursor));
        self.viewer.board.draw(canvas, main, picture);

        let [turn, rest] = split_top(side, if side.height < 17 { 3 } else { 5 });
        let inside = canvas.panel(turn, lang.get("screen.panel.turn"), false);
        colour_tag(canvas, turn, lang.get("screen.panel.turn"), game.to_move());
        let trial = [(lang.get("screen.analysis.trial").to_owned(), canvas.palette.muted())];
        let notes = canvas.take_messages(inside.width, inside.height - 1);
        let notes = notes.unwrap_or_else(|| paragraphs(&trial, inside.width));
        canvas.lines(inside, [status(canvas, game, None).into()].into_iter().chain(notes));

        let [best, list] = split_top(rest, if rest.height < 22 { rest.height } else { 18 });
        self.draw_best(canvas, best);
        moves::draw(canvas, list, game, self.viewer.tree.moves_ahead(), |_| None);
    }

    fn scopes(&self, _: &Context) -> Vec<Scope> {
        with_shared([Scope::Analysis])
    }

    fn hints(&self, _: &Context) -> Vec<KeyHint> {
        let own = vec![footer::key(Action::NextLine), footer::BACK, footer::key(Action::Quit)];
        [self.viewer.hints(footer::TRY), own].concat()
    }

    fn game<'a>(&'a self, _: &'a Context) -> &'a Game {
        self.viewer.tree.game()
    }
}
