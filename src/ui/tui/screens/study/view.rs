//! Lays out the study screen, and draws its turn and its comments.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::mode::Mode;
use super::state::StudyScreen;
use super::{list, panels};
use crate::engine::Side;
use crate::ui::actions::Action;
use crate::ui::text::{self, say};
use crate::ui::tui::board::{Board, Cursor, Picture};
use crate::ui::tui::canvas::{Canvas, Note, paragraphs, split_top};
use crate::ui::tui::input::Input;
use crate::ui::tui::side_panel::{SidePanel, player_names, players};
use crate::ui::tui::{Context, moves};

/// The minimum height of the comment panel, including its border.
const MIN_NOTES_HEIGHT: u16 = 5;
const MAX_NOTES_HEIGHT: u16 = 10;
/// The bytes of a comment that are laid out for the panel. It is more than any panel can show.
const MAX_SHOWN_BYTES: usize = 16 << 10;

impl StudyScreen {
    pub(super) fn draw_study(&mut self, canvas: &mut Canvas, context: &Context) {
        let ([main, side], lang, game) = (canvas.columns(), canvas.lang, self.study.game());
        let has_notes = self.has_comments || self.mode == Mode::Study;
        let heights = MIN_NOTES_HEIGHT..=MAX_NOTES_HEIGHT;
        let below =
            Board::split_below(main, game.rules(), canvas.palette, heights).filter(|_| has_notes);
        let board = below.map_or(main, |[board, _]| board);
        let name = match self.mode {
            _ if self.drill.is_some() => lang.get("study.drill.title"),
            Mode::Replay => "inarow",
            Mode::Analysis => Action::Analysis.title(lang),
            Mode::Study => Action::Study.title(lang),
        };
        let marks = self.marks(canvas, context.settings.numbers);
        self.board.draw(
            canvas,
            board,
            Picture::still(name, game, marks, Cursor::holding_if(self.has_cursor)),
        );
        canvas.caption(board, players(canvas, self.study.original()));
        below.into_iter().for_each(|[_, notes]| self.draw_notes(canvas, notes));

        let mut rest = self.draw_turn(canvas, side);
        if self.drill.is_none() {
            rest = panels::draw(
                canvas,
                rest,
                &self.tools,
                game,
                self.followed_rank(),
                self.expected(),
            );
        }
        if has_notes && below.is_none() && rest.height >= 2 * MIN_NOTES_HEIGHT {
            let notes;
            [rest, notes] =
                split_top(rest, rest.height - (rest.height * 2 / 5).max(MIN_NOTES_HEIGHT));
            self.draw_notes(canvas, notes);
        }
        match self.drill {
            Some(_) => moves::draw(canvas, rest, game, std::iter::empty(), |_| None),
            None => list::draw(canvas, rest, self.study.tree(), &self.tools),
        }
    }

    /// Draws the turn or the result, with any clocks. Returns the area below them.
    fn draw_turn(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let (record, tree, palette) = (self.study.original(), self.study.tree(), canvas.palette);
        let names = player_names(canvas, record);
        let [x, o] = Side::BOTH.map(|side| {
            Some((tree.clock(side, record.clock?), names[side.index()].clone().unwrap_or_default()))
        });
        let ending = record.ending.filter(|_| record.game == *tree.game());
        let urgent = match &self.drill {
            Some(drill) => Some((text::study::drill(canvas.wording(), drill), palette.good())),
            None if self.tools.is_busy() => {
                Some((say!(canvas.lang, "study.searching"), palette.accent()))
            }
            None => self.advice.note(canvas, self.has_cursor.then_some(self.board.cursor)),
        };
        let panel = SidePanel {
            acting: tree.game().to_move().filter(|_| ending.is_none()),
            to_move: None,
            guide: None,
            tree,
            ending,
            clocks: x.zip(o).filter(|_| self.mode == Mode::Replay).map(Into::into),
            names,
            buttons: &[],
            urgent,
            notes: self.turn_notes(canvas),
            chat: None,
        };
        panel.draw_top(canvas, area, self.mode != Mode::Replay)
    }

    fn turn_notes(&self, canvas: &Canvas) -> Vec<Note> {
        let (lang, palette, record) = (canvas.lang, canvas.palette, self.study.original());
        let (at, of) = (self.study.tree().depth(), record.game.moves().len());
        let place = match self.mode {
            Mode::Replay => say!(lang, "screen.turn.viewing", at = at, of = of),
            Mode::Analysis => return vec![(say!(lang, "screen.analysis.trial"), palette.muted())],
            Mode::Study if self.study.has_unsaved_moves() => {
                return vec![(say!(lang, "study.unsaved"), palette.muted())];
            }
            Mode::Study => return Vec::new(),
        };
        let review = (record.game == *self.study.game() && record.finish().is_some())
            .then(|| (say!(lang, "screen.turn.review"), palette.good()));
        let opening = record.opening().filter(|opening| at <= opening.stones());
        let steps = opening.map(|it| (text::opening::steps(lang, &it), palette.accent()));
        [(place, palette.muted())].into_iter().chain(steps.or(review)).collect()
    }

    fn draw_notes(&self, canvas: &mut Canvas, area: Rect) {
        let (wording, palette) = (canvas.wording(), canvas.palette);
        let inside = canvas.panel(area, wording.lang.get("study.panel.comment"), false);
        if let Some(messages) = canvas.take_messages(inside.width, inside.height) {
            return canvas.lines(inside, messages);
        }
        // A comment could give the move away.
        if self.drill.as_ref().is_some_and(|drill| drill.is_asking()) {
            return;
        }
        let notes = text::study::long_notes(wording, &self.study, MAX_SHOWN_BYTES);
        let notes = notes[..notes.floor_char_boundary(MAX_SHOWN_BYTES)].lines();
        let notes = notes.take(usize::from(MAX_NOTES_HEIGHT) * 4);
        let notes = Vec::from_iter(notes.map(|line| (line.to_owned(), Style::new())));
        let (notes, click) = match notes.is_empty() {
            true if self.drill.is_some() => return,
            true => (vec![(say!(wording, "study.no_comment"), palette.muted())], Action::Comment),
            false => (notes, Action::ReadComment),
        };
        let lines = paragraphs(&notes, inside.width);
        if lines.len() > inside.height.into() && click == Action::ReadComment {
            let more = say!(wording, "study.read_on", key = Input::Do(click).name());
            canvas.caption(area, vec![Span::styled(more, palette.accent())]);
        }
        canvas.lines(inside, lines);
        canvas.targets.push((area, Input::Do(click)));
    }
}
