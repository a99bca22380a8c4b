//! Draws the study screen.

use std::collections::BTreeMap;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::{StudyScreen, list};
use crate::engine::Point;
use crate::engine::tree::{Figure, Markup, NodeId};
use crate::ui::actions::Action;
use crate::ui::text::{self, Wording, say};
use crate::ui::tui::board::{Board, Cursor, Mark, MarkKind, Picture};
use crate::ui::tui::canvas::{Canvas, paragraphs, split_top};
use crate::ui::tui::columns::width;
use crate::ui::tui::input::Input;
use crate::ui::tui::side_panel::{colour_tag, players, status};

/// The minimum height of the comment panel, including its border.
const MIN_NOTES_HEIGHT: u16 = 5;
const MAX_NOTES_HEIGHT: u16 = 10;
/// The bytes of a comment that are laid out for the panel. It is more than any panel can show.
const MAX_SHOWN_BYTES: usize = 16 << 10;

impl StudyScreen {
    pub(super) fn draw_study(&mut self, canvas: &mut Canvas) {
        let ([main, side], lang) = (canvas.columns(), canvas.lang);
        let (tree, game) = (self.study.tree(), self.study.game());
        let below = Board::split_below(
            main,
            game.rules(),
            canvas.palette,
            MIN_NOTES_HEIGHT..=MAX_NOTES_HEIGHT,
        );
        let board = below.map_or(main, |[board, _]| board);
        let cursor = Cursor::holding_if(self.has_cursor && !self.menu.is_open());
        let picture = Picture::still(Action::Study.title(lang), game, self.marks(canvas), cursor);
        self.board.draw(canvas, board, picture);
        canvas.caption(board, players(canvas, self.study.original()));
        below.into_iter().for_each(|[_, notes]| self.draw_notes(canvas, notes));
        if self.menu.is_open() {
            return self.menu.draw(canvas, side);
        }

        let [turn, rest] = split_top(side, 3);
        let inside = canvas.panel(turn, lang.get("screen.panel.turn"), false);
        colour_tag(canvas, turn, lang.get("screen.panel.turn"), game.to_move());
        let heading = self.study.original();
        canvas.line(
            inside,
            0,
            status(canvas, game, heading.ending.filter(|_| heading.game == *game)),
        );
        let mut rest = self.tools.draw(canvas, rest);
        if below.is_none() && rest.height >= 2 * MIN_NOTES_HEIGHT {
            let notes;
            [rest, notes] =
                split_top(rest, rest.height - (rest.height * 2 / 5).max(MIN_NOTES_HEIGHT));
            self.draw_notes(canvas, notes);
        }
        list::draw(canvas, rest, tree);
    }

    /// Returns the current move's comment and other notes, followed by the labels that are too long
    /// to show on the board.
    pub(super) fn notes(&self, wording: Wording, max_bytes: usize) -> String {
        let is_long = |(_, markup): &&(Point, Markup)| matches!(markup, Markup::Label(text) if width(text) > 2);
        let labels =
            text::study::markup(wording, self.study.tree().notes().markup.iter().filter(is_long));
        text::study::notes(wording, &self.study, max_bytes) + &labels.unwrap_or_default()
    }

    fn draw_notes(&self, canvas: &mut Canvas, area: Rect) {
        let (wording, palette) = (canvas.wording(), canvas.palette);
        let inside = canvas.panel(area, wording.lang.get("study.panel.comment"), false);
        if let Some(messages) = canvas.take_messages(inside.width, inside.height) {
            return canvas.lines(inside, messages);
        }
        let notes = self.notes(wording, MAX_SHOWN_BYTES);
        let notes = notes[..notes.floor_char_boundary(MAX_SHOWN_BYTES)].lines();
        let notes = notes.take(usize::from(MAX_NOTES_HEIGHT) * 4);
        let notes = Vec::from_iter(notes.map(|line| (line.to_owned(), Style::new())));
        let (notes, click) = match notes.is_empty() {
            _ if self.tools.is_asking() => {
                (vec![(say!(wording, "study.searching"), palette.accent())], Input::Esc)
            }
            true => (
                vec![(say!(wording, "study.no_comment"), palette.muted())],
                Input::Do(Action::Comment),
            ),
            false => (notes, Input::Do(Action::ReadComment)),
        };
        let lines = paragraphs(&notes, inside.width);
        if lines.len() > inside.height.into() && click == Input::Do(Action::ReadComment) {
            canvas.caption(
                area,
                vec![Span::styled(
                    say!(wording, "study.read_on", key = click.name()),
                    palette.accent(),
                )],
            );
        }
        canvas.lines(inside, lines);
        canvas.targets.push((area, click));
    }

    /// Returns the board's marks in drawing order: move numbers, the next moves, and then the
    /// annotator's labels and shapes.
    fn marks(&self, canvas: &Canvas) -> Vec<Mark> {
        let (palette, tree) = (canvas.palette, self.study.tree());
        let mut marks = if self.has_numbers { Mark::numbers(tree.game()) } else { Vec::new() };
        let point = |id: NodeId| tree[id].played()?.point();
        let others = tree.children(tree.cursor()).filter_map(point).map(|it| (it, MarkKind::Good));
        let ahead = tree.nodes_ahead().next().and_then(point).map(|it| (it, MarkKind::Best));
        let mut next = BTreeMap::from_iter(others);
        next.extend(ahead);
        let (solid, hollow) = (palette.symbol("◆", "@"), palette.symbol("◇", "+"));
        for (&point, &sign) in &next {
            marks.push(Mark::new(point, if sign == MarkKind::Best { solid } else { hollow }, sign));
        }
        let notes = tree.notes();
        let drawn = notes.markup.iter().map(|(point, markup)| {
            let kind = next.get(point).copied().unwrap_or(MarkKind::Caption);
            let ascii = match markup {
                Markup::Figure(Figure::Triangle) if palette.ascii => "^",
                Markup::Figure(Figure::Square) if palette.ascii => "=",
                Markup::Figure(Figure::Circle) if palette.ascii => "0",
                Markup::Figure(Figure::Cross) if palette.ascii => "%",
                _ => return Mark::of_markup(*point, markup, kind),
            };
            Some(Mark::new(*point, ascii, kind))
        });
        marks.extend(drawn.flatten());
        marks
    }
}
