//! The panel that chooses puzzles by theme, game and difficulty.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::app::{Practice, today};
use crate::coach::{Difficulty, Selection, Theme, puzzles};
use crate::engine::Rule;
use crate::record::Overrides;
use crate::ui::actions::Action;
use crate::ui::text::{Lang, game, practice as words, say};
use crate::ui::tui::canvas::Canvas;
use crate::ui::tui::columns::{pad, width};
use crate::ui::tui::input::{Input, cycle, neighbour};

const CHOOSERS: usize = 3;
const BUTTONS: [Input; 4] = [
    Input::Enter,
    Input::Do(Action::DailyPuzzle),
    Input::Do(Action::Course),
    Input::Do(Action::Insights),
];

pub struct PuzzleChooser {
    pub selection: Selection,
    row: usize,
}

/// Returns the choices for the row "game": any board, and then each board that has puzzles,
/// smallest first.
fn boards() -> Vec<Overrides> {
    let mut rules = Vec::from_iter(puzzles().iter().map(|puzzle| puzzle.game.rules()));
    rules.sort_by_key(|it| (it.width(), Rule::ALL.iter().position(|&rule| rule == it.rule())));
    rules.dedup();
    [Overrides::default()].into_iter().chain(rules.into_iter().map(Overrides::from)).collect()
}

fn board_name(lang: Lang, board: Overrides) -> String {
    match (board.size, board.rule) {
        (_, Some(Rule::Renju)) => say!(lang, "practice.choice.renju"),
        (_, Some(Rule::Gravity)) => say!(lang, "practice.choice.gravity"),
        (_, Some(Rule::Exact)) => say!(lang, "practice.choice.exact"),
        (_, Some(rule @ (Rule::Caro | Rule::CaroLong | Rule::Omok))) => {
            game::rule(lang, rule).to_owned()
        }
        (Some((15, 15)), _) | (None, Some(Rule::Freestyle)) => say!(lang, "practice.choice.gomoku"),
        (Some((width, height)), _) => format!("{width}x{height}"),
        (None, None) => say!(lang, "practice.choice.any"),
    }
}

fn or_any<T: Copy>(all: &[T]) -> Vec<Option<T>> {
    [None].into_iter().chain(all.iter().copied().map(Some)).collect()
}

impl PuzzleChooser {
    pub fn new(selection: Selection) -> PuzzleChooser {
        PuzzleChooser { selection, row: 0 }
    }

    /// Applies the input to the panel. Returns the input of a pressed button, or an input that the
    /// panel does not use.
    pub fn handle(&mut self, input: Input) -> Option<Input> {
        match input {
            Input::Up | Input::Down => {
                self.row = cycle(self.row, input.rows(1)?, CHOOSERS + BUTTONS.len())
            }
            Input::Left => self.change(-1),
            Input::Right => self.change(1),
            Input::Arrow(row, step) => {
                self.row = row;
                self.change(step);
            }
            Input::Row(row) if row < CHOOSERS => return self.handle(Input::Arrow(row, 1)),
            Input::Row(row) => return BUTTONS.get(row - CHOOSERS).copied(),
            Input::Enter => return Some(BUTTONS[self.row.saturating_sub(CHOOSERS)]),
            _ => return Some(input),
        }
        None
    }

    fn change(&mut self, step: isize) {
        let Selection { theme, board, difficulty } = &mut self.selection;
        match self.row {
            0 => *theme = neighbour(&or_any(&Theme::BUILT_IN), theme, step),
            1 => *board = neighbour(&boards(), board, step),
            2 => *difficulty = neighbour(&or_any(&Difficulty::ALL), difficulty, step),
            _ => {}
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, practice: &Practice) {
        let (lang, any) = (canvas.lang, canvas.lang.get("practice.choice.any"));
        let inside = canvas.panel(area, lang.get("practice.choice.title"), true);
        let Selection { theme, board, difficulty } = self.selection;
        let choosers = [
            ("practice.choice.theme", theme.map_or(any, |it| words::theme(lang, it)).to_owned()),
            ("practice.choice.game", board_name(lang, board)),
            (
                "practice.choice.difficulty",
                difficulty.map_or(any, |it| words::difficulty(lang, it)).to_owned(),
            ),
        ];
        let mut rows = inside.rows();
        for ((index, (label, value)), place) in choosers.into_iter().enumerate().zip(&mut rows) {
            canvas.chooser_with_padded_label(
                place,
                index,
                &pad(lang.get(label), (width(lang.get(label)) + 1).max(6)),
                &(value, Style::new()),
                index == self.row,
            );
        }
        let count = puzzles().iter().filter(|it| self.selection.accepts(it)).count();
        if let Some(place) = rows.next() {
            let count = say!(lang, "practice.choice.count", count = count);
            canvas.centred(place, 0, Line::styled(count, canvas.palette.muted()));
        }
        let is_done = practice.progress.has_solved_daily(today());
        for ((index, button), place) in (CHOOSERS..).zip(BUTTONS).zip(rows.skip(1)) {
            let label = match button {
                Input::Do(Action::DailyPuzzle) if is_done => lang.get("practice.choice.daily_done"),
                Input::Do(action) => action.title(lang),
                _ => lang.get("practice.choice.start"),
            };
            canvas.button(place, index, label, &button.name(), index == self.row);
        }
    }
}
