//! The board chosen in the menu, which need not be that of the game in progress.

use crate::engine::opening::OpeningRule::{Swap2, Taraguchi10};
use crate::engine::opening::{OpeningRule, Start};
use crate::engine::{Rule, Rules};
use crate::ui::tui::input::{cycle, neighbour};

/// A board's width, height, k and rule, its opening rule, and the locale keys of its name and of a line about it.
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

/// A choice of rules. Renju bends the board to suit it, but only while it is chosen, so that
/// looking through the rules changes nothing else.
#[derive(Clone, Copy)]
pub struct BoardChoice {
    board: Rules,
    rule: Rule,
    /// It counts only while it suits the board.
    start: Option<Start>,
}

impl BoardChoice {
    pub fn of(rules: Rules, start: Option<Start>) -> BoardChoice {
        BoardChoice { board: rules, rule: rules.rule(), start }
    }

    pub fn start(self) -> Option<Start> {
        self.start.filter(|start| start.suits(self.rules()))
    }

    /// Among those that suit the board. Where none does, an opening rule brings its own board.
    pub fn step_start(&mut self, step: isize) {
        let suits = |start: &Start| start.suits(self.rules());
        let choices =
            Vec::from_iter([None].into_iter().chain(Start::all().filter(suits).map(Some)));
        match choices.len() {
            1 => self.set_start(Some(Start::Rule(Swap2))),
            _ => self.start = neighbour(&choices, &self.start(), step),
        }
    }

    /// With the board of its tournaments, unless it suits the one that is chosen.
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

    /// The locale keys of the game's name and of a line about it.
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

    /// Takes the shape if it makes a game, giving up renju if it must.
    fn set(&mut self, (width, height, win): (usize, usize, usize)) {
        let under = |rule| Rules::new(width, height, win, rule);
        if let Ok(rules) = under(self.rule).or_else(|_| under(Rule::Freestyle)) {
            *self = BoardChoice::of(rules, self.start);
        }
    }
}
