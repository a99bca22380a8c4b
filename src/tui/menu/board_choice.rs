//! The board chosen in the menu, which need not be that of the game in progress.

use crate::engine::{Rule, Rules};
use crate::tui::input::{cycle, neighbour};

/// A board's width, height, k and rule, and the locale keys of its name and of a line about it.
type Preset = ((usize, usize, usize, Rule), &'static str, &'static str);

const PRESETS: [Preset; 10] = [
    ((3, 3, 3, Rule::Freestyle), "screen.preset.tic_tac_toe", "screen.about.tic_tac_toe"),
    ((7, 6, 4, Rule::Gravity), "screen.preset.four_in_a_row", "screen.about.four_in_a_row"),
    ((15, 15, 5, Rule::Freestyle), "screen.preset.gomoku", "screen.about.gomoku"),
    ((15, 15, 5, Rule::Renju), "screen.preset.renju_game", "screen.about.renju_game"),
    ((15, 15, 5, Rule::Exact), "screen.preset.exact_gomoku", "screen.about.exact_gomoku"),
    ((20, 20, 5, Rule::Freestyle), "screen.preset.big_gomoku", "screen.about.big_gomoku"),
    ((9, 9, 5, Rule::Freestyle), "screen.preset.mini_gomoku", "screen.about.mini_gomoku"),
    ((5, 5, 4, Rule::Freestyle), "screen.preset.five_with_four", "screen.about.five_with_four"),
    ((5, 5, 3, Rule::Freestyle), "screen.preset.five_with_three", "screen.about.five_with_three"),
    ((4, 4, 4, Rule::Freestyle), "screen.preset.four_square", "screen.about.four_square"),
];

/// A choice of rules. Renju bends the board to suit it, but only while it is chosen, so that
/// looking through the rules changes nothing else.
#[derive(Clone, Copy)]
pub struct BoardChoice {
    board: Rules,
    rule: Rule,
}

impl BoardChoice {
    pub fn of(rules: Rules) -> BoardChoice {
        BoardChoice { board: rules, rule: rules.rule() }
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
        preset.map_or(["screen.preset.custom", "screen.about.custom"], |(_, name, about)| {
            [name, about]
        })
    }

    pub fn step_preset(&mut self, step: isize) {
        let index = match self.preset() {
            Some(index) => cycle(index, step, PRESETS.len()),
            None => cycle(0, step.min(0), PRESETS.len()),
        };
        let ((width, height, win, rule), ..) = PRESETS[index];
        self.rule = rule;
        self.set((width, height, win));
    }

    fn preset(self) -> Option<usize> {
        let is_chosen = |&((width, height, win, rule), ..): &Preset| {
            Rules::new(width, height, win, rule) == Ok(self.rules())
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
            *self = BoardChoice::of(rules);
        }
    }
}
