//! The board, rule and opening of a custom game, which stay valid while each of them is changed.

use crate::engine::opening::OpeningRule::Swap2;
use crate::engine::opening::Start;
use crate::engine::{Rule, Rules};
use crate::ui::tui::input::neighbour;

/// A choice of board, rule and opening. A rule such as renju brings five in a row only while it is
/// the chosen rule, so that stepping through the rules leaves the size and k as they were.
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
        let brings_five = self.rule.is_usually_five() && !self.board.rule().is_usually_five();
        Rules::new(width, height, if brings_five { 5 } else { self.board.win() }, self.rule)
            .or_else(|_| Rules::new(width, height, 5, self.rule))
            .or_else(|_| Rules::new(15, 15, 5, self.rule))
            .unwrap_or(self.board)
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
