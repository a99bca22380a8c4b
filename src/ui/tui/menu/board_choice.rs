//! The board and rule chosen in the menu, which may differ from those of the game in progress.

use crate::engine::opening::OpeningRule::{Swap2, Taraguchi10};
use crate::engine::opening::{OpeningRule, Start};
use crate::engine::{Rule, Rules};
use crate::ui::tui::input::{cycle, neighbour};

/// A named game: its width, height, k and rule, its opening rule, and the locale keys of its name
/// and its one-line description.
type Preset = ((usize, usize, usize, Rule), Option<OpeningRule>, &'static str, &'static str);

const PRESETS: [Preset; 12] = [
    ((3, 3, 3, Rule::Freestyle), None, "screen.preset.tic_tac_toe", "screen.about.tic_tac_toe"),
    ((7, 6, 4, Rule::Gravity), None, "screen.preset.four_in_a_row", "screen.about.four_in_a_row"),
    ((15, 15, 5, Rule::Freestyle), None, "screen.preset.gomoku", "screen.about.gomoku"),
    ((15, 15, 5, Rule::Renju), None, "screen.preset.renju_game", "screen.about.renju_game"),
    ((15, 15, 5, Rule::Exact), None, "screen.preset.exact_gomoku", "screen.about.exact_gomoku"),
    ((15, 15, 5, Rule::Exact), Some(Swap2), "opening.menu.gomoku", "opening.about.gomoku"),
    ((15, 15, 5, Rule::Renju), Some(Taraguchi10), "opening.menu.renju", "opening.about.renju"),
    ((20, 20, 5, Rule::Freestyle), None, "screen.preset.big_gomoku", "screen.about.big_gomoku"),
    ((9, 9, 5, Rule::Freestyle), None, "screen.preset.mini_gomoku", "screen.about.mini_gomoku"),
    (
        (5, 5, 4, Rule::Freestyle),
        None,
        "screen.preset.five_with_four",
        "screen.about.five_with_four",
    ),
    (
        (5, 5, 3, Rule::Freestyle),
        None,
        "screen.preset.five_with_three",
        "screen.about.five_with_three",
    ),
    ((4, 4, 4, Rule::Freestyle), None, "screen.preset.four_square", "screen.about.four_square"),
];

/// The menu's choice of board, rule and opening. Renju forces five in a row only while it is the
/// chosen rule, so that stepping through the rules leaves the size and k as they were.
#[derive(Clone, Copy)]
pub struct BoardChoice {
    board: Rules,
    rule: Rule,
    /// The chosen opening. It is ignored while it does not suit the board.
    start: Option<Start>,
}

impl BoardChoice {
    pub fn of(rules: Rules, start: Option<Start>) -> BoardChoice {
        BoardChoice { board: rules, rule: rules.rule(), start }
    }

    pub fn start(self) -> Option<Start> {
        self.start.filter(|start| start.suits(self.rules()))
    }

    /// Moves by `step` through the openings that suit the board. If none does, it picks Swap2 and
    /// its board.
    pub fn step_start(&mut self, step: isize) {
        let suits = |start: &Start| start.suits(self.rules());
        let choices =
            Vec::from_iter([None].into_iter().chain(Start::all().filter(suits).map(Some)));
        match choices.len() {
            1 => self.set_start(Some(Start::Rule(Swap2))),
            _ => self.start = neighbour(&choices, &self.start(), step),
        }
    }

    /// Chooses an opening. If it does not suit the board, the board becomes its tournament board.
    pub fn set_start(&mut self, start: Option<Start>) {
        self.start = start;
        if self.start() != start {
            self.rule = if start == Some(Start::Rule(Swap2)) { Rule::Exact } else { Rule::Renju };
            self.set((15, 15, 5));
        }
    }

    pub fn rules(self) -> Rules {
        let (width, height) = (self.board.width(), self.board.height());
        Rules::new(width, height, self.board.win(), self.rule)
            .or_else(|_| Rules::new(width, height, 5, self.rule))
            .or_else(|_| Rules::new(15, 15, 5, self.rule))
            .unwrap_or(self.board)
    }

    /// Returns the locale keys of the chosen game's name and its one-line description.
    pub fn words(self) -> [&'static str; 2] {
        let preset = self.preset().map(|index| PRESETS[index]);
        preset.map_or(["screen.preset.custom", "screen.about.custom"], |(.., name, about)| {
            [name, about]
        })
    }

    pub fn step_preset(&mut self, step: isize) {
        let index = match self.preset() {
            Some(index) => cycle(index, step, PRESETS.len()),
            None => cycle(0, step.min(0), PRESETS.len()),
        };
        let ((width, height, win, rule), opening, ..) = PRESETS[index];
        (self.rule, self.start) = (rule, opening.map(Start::Rule));
        self.set((width, height, win));
    }

    fn preset(self) -> Option<usize> {
        let is_chosen = |&((width, height, win, rule), opening, ..): &Preset| {
            Rules::new(width, height, win, rule) == Ok(self.rules())
                && opening.is_some() == matches!(self.start(), Some(Start::Rule(_)))
        };
        PRESETS.iter().position(is_chosen)
    }

    pub fn step_size(&mut self, across: isize, up: isize) {
        let (width, height, win) = self.shape();
        let (width, height) =
            (width.saturating_add_signed(across), height.saturating_add_signed(up));
        self.set((width, height, win.min(width.max(height))));
    }

    pub fn step_win(&mut self, step: isize) {
        let (width, height, win) = self.shape();
        self.set((width, height, win.saturating_add_signed(step)));
    }

    pub fn step_rule(&mut self, step: isize) {
        self.rule = neighbour(&Rule::ALL, &self.rule, step);
    }

    fn shape(self) -> (usize, usize, usize) {
        let rules = self.rules();
        (rules.width(), rules.height(), rules.win())
    }

    /// Changes the size and k if they are valid. If the rule does not allow them, it becomes
    /// freestyle.
    fn set(&mut self, (width, height, win): (usize, usize, usize)) {
        let under = |rule| Rules::new(width, height, win, rule);
        if let Ok(rules) = under(self.rule).or_else(|_| under(Rule::Freestyle)) {
            *self = BoardChoice::of(rules, self.start);
        }
    }
}
