//! The board chosen in the menu, which need not be that of the game in progress.

use crate::engine::{Rule, Rules};
use crate::tui::input::neighbour;

/// Width, height, k, and the locale key of a name.
const PRESETS: [(usize, usize, usize, Option<&str>); 7] = [
    (3, 3, 3, Some("screen.preset.tic_tac_toe")),
    (4, 4, 4, None),
    (5, 5, 3, Some("screen.preset.five_with_three")),
    (5, 5, 4, Some("screen.preset.five_with_four")),
    (9, 9, 5, None),
    (15, 15, 5, Some("screen.preset.gomoku")),
    (20, 20, 5, None),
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

    /// The locale key of the board's name, if it has one.
    pub fn name(self) -> Option<&'static str> {
        PRESETS.iter().find(|preset| (preset.0, preset.1, preset.2) == self.shape())?.3
    }

    pub fn step_preset(&mut self, step: isize) {
        let rank = |(width, height, win)| (width * height, width, win);
        let here = rank(self.shape());
        let mut presets = PRESETS.map(|(width, height, win, _)| (width, height, win));
        if step < 0 {
            presets.reverse();
        }
        let is_beyond =
            |&preset: &_| if step < 0 { rank(preset) < here } else { rank(preset) > here };
        self.set(presets.into_iter().find(is_beyond).unwrap_or(presets[0]));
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
