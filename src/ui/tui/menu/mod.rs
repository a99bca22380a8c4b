//! The menu in the side panel: which rows it has now, and what keys do to them.

mod view;

use super::Context;
use super::input::{Input, cycle};
use super::setup::{BoardValue, Setup, step_size};
use crate::ai::Level;
use crate::engine::Rules;
use crate::ui::actions::Action;

/// The maximum number of rows. Everything else is in the command palette, which the last row opens.
const MAX_ROWS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Game,
    Opponent,
    Size,
    /// The clock, which has a row only while one is set.
    Clock,
    Do(Action),
}

/// What the screen's game is like now, which decides the menu's rows and their values.
pub struct MenuState {
    pub setup: Setup,
    /// The level at which `auto` plays this game.
    pub auto_level: Option<Level>,
    /// Whether the game has begun, so that another size must wait for a new game.
    pub has_begun: bool,
    /// Whether the user may choose the game, the opponent and the size. With a friend elsewhere
    /// they may not.
    pub has_choices: bool,
    /// The actions that apply, the most useful first. The menu shows as many as it has rows for.
    pub actions: Vec<Action>,
}

pub struct Menu {
    pub is_open: bool,
    state: MenuState,
    /// The board that the row "Size" has chosen, until a game starts on it.
    resized: Option<Rules>,
    value: Option<BoardValue>,
    chosen: Row,
    first_row: usize,
}

impl Menu {
    /// Creates a closed menu.
    pub fn new(state: MenuState) -> Menu {
        Menu { is_open: false, state, resized: None, value: None, chosen: Row::Game, first_row: 0 }
    }

    /// Brings the rows up to date. If the selected row no longer applies, the first is selected,
    /// so that Enter never runs an action that has just moved under the selection.
    pub fn update(&mut self, state: MenuState) {
        self.state = state;
        self.chosen = self.rows()[self.chosen_index()];
        self.value.iter_mut().for_each(BoardValue::poll);
    }

    /// Whether the chosen size differs from the board on screen.
    pub fn is_resized(&self) -> bool {
        self.resized.is_some()
    }

    /// Returns the choices for the next game, which have the chosen size.
    pub fn setup(&self) -> Setup {
        let setup = self.state.setup.clone();
        let (rules, start) = (self.resized.unwrap_or(setup.terms.rules), setup.terms.start);
        setup.on_board(rules, start)
    }

    pub fn start_game(&self, context: &mut Context) {
        let setup = self.setup();
        match self.resized {
            Some(rules) => context.start_board(setup.clone(), rules, setup.terms.start),
            None => context.start_setup(&setup),
        }
    }

    /// Applies the input to the menu. A closed menu responds only to Tab and to clicks on its rows.
    /// Returns any input that the screen must handle instead, and closes the menu in that case.
    pub fn handle(&mut self, input: Input, context: &Context) -> Option<Input> {
        let (rows, index) = (self.rows(), self.chosen_index());
        match (input, self.chosen) {
            (Input::Do(Action::Menu), _) if !self.is_open => {
                (self.is_open, self.chosen) = (true, rows[0])
            }
            (Input::Arrow(_, step), _) => {
                (self.is_open, self.chosen) = (true, Row::Size);
                self.resize(step, context);
            }
            (Input::Row(index), _) => {
                (self.is_open, self.chosen) = (true, *rows.get(index)?);
                if self.chosen != Row::Size {
                    return self.handle(Input::Enter, context);
                }
            }
            _ if !self.is_open => return Some(input),
            (Input::Up, _) => self.chosen = rows[cycle(index, -1, rows.len())],
            (Input::Down, _) => self.chosen = rows[cycle(index, 1, rows.len())],
            (Input::Left, Row::Size) => self.resize(-1, context),
            (Input::Right, Row::Size) => self.resize(1, context),
            _ if let Some(step) = input.rows(MAX_ROWS) => {
                self.chosen = rows[index.saturating_add_signed(step).min(rows.len() - 1)];
            }
            _ => {
                self.is_open = false;
                return self.on_closing(input);
            }
        }
        None
    }

    /// Returns what the input that closed the menu asks of the screen. Left leads back to the
    /// board, and right into a list.
    fn on_closing(&self, input: Input) -> Option<Input> {
        Some(Input::Do(match (input, self.chosen) {
            (Input::Enter | Input::Right, Row::Game) => Action::ChooseGame,
            (Input::Enter | Input::Right, Row::Opponent) => Action::ChooseOpponent,
            (Input::Enter | Input::Right, Row::Clock) => Action::SetClock,
            (Input::Enter, Row::Size) if self.is_resized() => Action::NewGame,
            (Input::Enter, Row::Do(action)) => action,
            (Input::Enter | Input::Left | Input::Right | Input::Esc, _) => return None,
            (Input::Do(Action::Menu), _) => return None,
            _ => return Some(input),
        }))
    }

    fn rows(&self) -> Vec<Row> {
        let clock = self.state.setup.terms.clock.map(|_| Row::Clock);
        let choices = [Row::Game, Row::Opponent, Row::Size].into_iter().chain(clock);
        let actions = self.state.actions.iter().copied().map(Row::Do);
        let rows = choices.filter(|_| self.state.has_choices).chain(actions);
        rows.take(MAX_ROWS - 1).chain([Row::Do(Action::Prompt)]).collect()
    }

    fn chosen_index(&self) -> usize {
        self.rows().iter().position(|&row| row == self.chosen).unwrap_or(0)
    }

    fn resize(&mut self, step: isize, context: &Context) {
        let rules = step_size(self.setup().terms.rules, step);
        self.resized = Some(rules).filter(|&rules| rules != self.state.setup.terms.rules);
        self.value = Some(BoardValue::of(rules, &context.waker));
    }
}
