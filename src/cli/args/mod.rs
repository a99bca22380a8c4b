//! The flags that several commands share.

mod game;
mod position;
mod values;

use std::time::Duration;

use clap::Args;
pub use game::GameArgs;
pub use position::{BoardArgs, FileArgs, PositionArgs, rules};
use values::named_opening;
pub use values::{
    LevelParser, mebibytes, milliseconds, one_of, opening_rule, positive, threads, within,
};

use super::output::UsageError;
use crate::ai::Limits;
use crate::app::SearchOptions;
use crate::app::computer::EngineError;
use crate::engine::Rules;
use crate::engine::clock::TimeControl;
use crate::engine::opening::{NamedOpening, OpeningRule, Start};
use crate::referee::player::Player;
use crate::store::Graphics;
use crate::ui::text::{self, Lang};

#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub position: PositionArgs,
    /// Who plays X: human, human:NAME, a level from 1 to 20, auto, random, easy, medium, hard, expert, master or engine:COMMAND [default: human]
    #[arg(long, value_name = "PLAYER")]
    pub first: Option<Player>,
    /// Who plays O [default: auto in the full screen, medium in plain mode]
    #[arg(long, value_name = "PLAYER")]
    pub second: Option<Player>,
    #[command(flatten)]
    pub clock: ClockArgs,
    /// Use a tournament opening rule, on 15x15 by default; the --first player opens, and plays X
    /// until a swap
    #[arg(long, value_name = "RULE", ignore_case = true, value_parser = opening_rule(), conflicts_with_all = ["file", "moves"])]
    pub opening_rule: Option<OpeningRule>,
    /// Practise from one of the 26 openings of renju, by code or name: D4, kagetsu
    #[arg(long, value_name = "NAME", value_parser = named_opening)]
    #[arg(conflicts_with_all = ["file", "moves", "opening_rule"])]
    pub opening: Option<NamedOpening>,
    #[command(flatten)]
    pub search: SearchArgs,
    #[command(flatten)]
    pub look: LookArgs,
}

impl PlayArgs {
    /// Returns the opening that the flags ask for, if any, with the board to play it on.
    pub fn start(&self, lang: Lang) -> Result<Option<(Start, Rules)>, UsageError> {
        check_engines_support_opening(
            self.opening_rule,
            self.first.iter().chain(&self.second),
            lang,
        )?;
        let start = self.opening_rule.map(Start::Rule).or(self.opening.map(Start::Named));
        start.map(|it| Ok((it, self.position.board.rules_for(it, lang)?))).transpose()
    }
}

#[derive(Args)]
pub struct ClockArgs {
    /// M minutes for each player plus S seconds for each move, such as 5+3 or 0.5+0; or off
    /// [default: off]
    #[arg(long, value_name = "M+S", allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| text::typed::clock(text).map(ClockChoice))]
    clock: Option<ClockChoice>,
}

/// The value of `--clock`. `None` stands for `off`.
#[derive(Clone, Copy)]
struct ClockChoice(Option<TimeControl>);

impl ClockArgs {
    pub fn is_given(&self) -> bool {
        self.clock.is_some()
    }

    /// Returns the time control from `--clock`, or `default` if the flag is absent.
    pub fn or(&self, default: Option<TimeControl>) -> Option<TimeControl> {
        self.clock.map_or(default, |choice| choice.0)
    }
}

#[derive(Args)]
pub struct LookArgs {
    /// Use plain mode, which prints and reads lines, instead of the full screen
    #[arg(long)]
    pub plain: bool,
    /// Use plain mode for screen readers: announce moves and threats, and print the board only when
    /// you type "board"
    #[arg(long)]
    pub quiet: bool,
    /// Draw with ASCII characters only
    #[arg(long)]
    pub ascii: bool,
    /// Whether to draw the board in pixels; auto does so if the terminal says that it can show
    /// images [default: the setting, which starts as auto]
    #[arg(long, value_name = "WHEN", ignore_case = true)]
    #[arg(value_parser = one_of(Graphics::ALL, Graphics::name))]
    pub graphics: Option<Graphics>,
    /// The language [default: from the locale]
    #[arg(long, global = true, ignore_case = true, display_order = 900)]
    #[arg(value_parser = one_of(Lang::ALL, Lang::code))]
    pub lang: Option<Lang>,
}

impl LookArgs {
    pub fn language(&self) -> Lang {
        self.lang.unwrap_or_else(Lang::from_locale)
    }
}

#[derive(Args)]
pub struct PersonArgs {
    /// The name that your friend sees, up to 60 characters
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    pub look: LookArgs,
    /// The seed of any game against the computer that follows the game with the friend.
    #[arg(long, value_name = "N", hide = true)]
    seed: Option<u64>,
}

impl PersonArgs {
    pub fn name(&self) -> Result<Option<String>, UsageError> {
        let checked = |name| text::friend::checked_name(self.look.language(), name);
        self.name.as_deref().map(checked).transpose().map_err(UsageError)
    }

    /// Returns the options for any game against the computer that follows.
    pub fn options(&self) -> SearchOptions {
        SearchOptions { seed: self.seed.unwrap_or_else(rand::random), ..SearchOptions::default() }
    }
}

#[derive(Args)]
pub struct SearchArgs {
    /// The computer's time for a move, in milliseconds
    #[arg(long, value_name = "MS", value_parser = milliseconds())]
    pub time: Option<u64>,
    /// How many positions the computer may search for a move
    #[arg(long, value_name = "N", value_parser = positive())]
    pub nodes: Option<u64>,
    /// How many threads to search on [default: every core; in a match, 1]
    #[arg(long, value_name = "N", value_parser = threads())]
    pub threads: Option<usize>,
    /// With one thread and no time limit, the same seed gives the same moves [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl SearchArgs {
    pub fn limits(&self) -> Limits {
        let time = self.time.map(Duration::from_millis);
        Limits { time, nodes: self.nodes, threads: self.threads, ..Limits::default() }
    }

    pub fn options(&self) -> SearchOptions {
        SearchOptions { limits: self.limits(), time: None, seed: self.seed() }
    }

    /// Returns the seed from `--seed`, or a random one. A random seed has only 32 bits, since a
    /// match prints it for people to retype and in JSON.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| rand::random::<u32>().into())
    }
}

/// Fails if a player is an external engine and the opening rule is not Swap2, the only one that the
/// Gomocup protocol has.
pub fn check_engines_support_opening<'a>(
    rule: Option<OpeningRule>,
    mut players: impl Iterator<Item = &'a Player>,
    lang: Lang,
) -> Result<(), UsageError> {
    let engine = players.find(|player| matches!(player, Player::Engine(_)));
    let refused = engine.filter(|_| rule.is_some_and(|rule| rule != OpeningRule::Swap2));
    let message = |it: &Player| {
        text::engine::failure(lang, &it.name(), &EngineError::UnsupportedOpening.into())
    };
    refused.map(message).map(UsageError).map_or(Ok(()), Err)
}
