//! A study's menu.

use ratatui::layout::Rect;

use crate::ui::actions::Action;
use crate::ui::tui::canvas::{Canvas, scrolled};
use crate::ui::tui::input::{Input, cycle};

const ITEMS: [Action; 24] = [
    Action::WinByFours,
    Action::WinByThreats,
    Action::Defences,
    Action::StudyAnalysis,
    Action::Explore,
    Action::EditPosition,
    Action::PlayOn,
    Action::Comment,
    Action::Label,
    Action::Mark,
    Action::Promote,
    Action::DeleteMove,
    Action::Undo,
    Action::NextBranch,
    Action::NextFork,
    Action::CopyMoves,
    Action::CopyPosition,
    Action::Export,
    Action::Open,
    Action::Studies,
    Action::StudyNumbers,
    Action::ReadComment,
    Action::PlayBest,
    Action::ComputerPlaysOn,
];

#[derive(Default)]
pub struct StudyMenu {
    /// The index of the selected row, or `None` while the menu is closed.
    chosen: Option<usize>,
    first_row: usize,
}

impl StudyMenu {
    pub fn is_open(&self) -> bool {
        self.chosen.is_some()
    }

    /// Applies the input to the menu. Returns any input that the screen must handle instead, and
    /// closes the menu in that case.
    pub fn handle(&mut self, input: Input) -> Option<Input> {
        let pick = |index: usize| ITEMS.get(index).copied().map(Input::Do);
        let Some(chosen) = self.chosen.take() else {
            self.chosen = (input == Input::Do(Action::Menu)).then_some(0);
            return self.chosen.is_none().then_some(input);
        };
        self.chosen = Some(match input {
            Input::Do(Action::Menu) | Input::Esc => return None,
            Input::Enter => return pick(chosen),
            Input::Row(index) => return pick(index),
            Input::Up => cycle(chosen, -1, ITEMS.len()),
            Input::Down => cycle(chosen, 1, ITEMS.len()),
            _ if let Some(rows) = input.rows(10) => {
                chosen.saturating_add_signed(rows).min(ITEMS.len() - 1)
            }
            _ => return Some(input),
        });
        None
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let inside = canvas.panel(area, canvas.lang.get("screen.panel.menu"), true);
        let rows = usize::from(inside.height);
        self.first_row = scrolled(self.first_row, self.chosen.unwrap_or(0), rows, ITEMS.len());
        for ((index, action), place) in
            ITEMS.into_iter().enumerate().skip(self.first_row).zip(inside.rows())
        {
            let (title, key) = (action.title(canvas.lang), Input::Do(action).name());
            canvas.button(place, index, title, &key, self.chosen == Some(index));
        }
        if self.first_row + rows < ITEMS.len() {
            canvas.more_below(area);
            canvas.targets.push((Rect { y: area.bottom() - 1, height: 1, ..area }, Input::End));
        }
    }
}
