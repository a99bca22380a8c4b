//! The flags that describe a game to play with a friend.

use clap::Args;

use super::position::BoardArgs;
use super::values::opening_rule;
use crate::cli::output::UsageError;
use crate::engine::opening::{OpeningRule, Start};
use crate::net::shared_game::Terms;
use crate::record::Overrides;
use crate::store::Settings;
use crate::ui::text::{self, Lang};

#[derive(Args)]
pub struct GameArgs {
    #[command(flatten)]
    board: BoardArgs,
    /// Use a tournament opening rule, on 15x15 by default; you open the first game
    #[arg(long, value_name = "RULE", ignore_case = true, value_parser = opening_rule())]
    opening_rule: Option<OpeningRule>,
}

impl GameArgs {
    /// Returns whether no flag contradicts the board and the opening of these terms.
    pub fn allows(&self, Terms { rules, start, .. }: Terms) -> bool {
        let BoardArgs { size, win, rule } = self.board;
        size.is_none_or(|size| size == (rules.width(), rules.height()))
            && win.is_none_or(|win| win == rules.win())
            && rule.is_none_or(|rule| rule == rules.rule())
            && self.opening_rule.is_none_or(|rule| Some(Start::Rule(rule)) == start)
    }

    /// Returns the terms of a new game without a clock. As in a local game, absent flags default to
    /// the `last` settings.
    pub fn terms(&self, last: &Settings, lang: Lang) -> Result<Terms, UsageError> {
        let flags = self.board.overrides();
        let (rules, start) = if let Some(start) = self.opening_rule.map(Start::Rule) {
            (self.board.rules_for(start, lang)?, Some(start))
        } else if flags == Overrides::default() {
            (last.board, last.opening.filter(|start| start.suits(last.board)))
        } else {
            let rules = flags.rules_after(last.board);
            (rules.map_err(|why| UsageError(text::record::rules_error(lang, why)))?, None)
        };
        Ok(Terms { rules, start, clock: None })
    }
}
