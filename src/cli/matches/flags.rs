//! The flags of `inarow match`, and the match that they describe.

use std::path::PathBuf;
use std::time::Duration;

use super::players::{self, InfoFlag, LimitFlag, NamedPlayer};
use crate::ai::Limits;
use crate::app::arena::{Entrant, Match, Schedule, Sprt};
use crate::app::computer::EngineError;
use crate::cli::args::{self, BoardArgs, ClockArgs, FileArgs, SearchArgs};
use crate::cli::output::{UsageError, about, unreadable, warn};
use crate::engine::Game;
use crate::engine::opening::{OpeningRule, Start};
use crate::gomocup;
use crate::record::{self, openings};
use crate::referee::player::Player;
use crate::ui::text::{self, Lang};

/// The heading in the help for the flags that apply to one player.
const OWN_LIMITS: &str = "Limits for one player";

#[derive(clap::Args)]
pub struct Args {
    /// The first player: a level from 1 to 20 or by name, or engine:COMMAND. NAME= in front gives
    /// it a name
    #[arg(value_name = "PLAYER")]
    first: NamedPlayer,
    /// The second player
    #[arg(value_name = "PLAYER")]
    second: NamedPlayer,
    /// More players, for a round robin
    #[arg(value_name = "PLAYER")]
    others: Vec<NamedPlayer>,
    /// Play only the first player against each other one
    #[arg(long)]
    gauntlet: bool,
    #[command(flatten)]
    board: BoardArgs,
    /// How many games each two players play; each opening is played twice, with colours swapped
    /// [default: 20; with --sprt, 20000]
    #[arg(long, value_name = "N", value_parser = args::within(1..=100_000_000))]
    games: Option<usize>,
    #[command(flatten)]
    clock: ClockArgs,
    #[command(flatten)]
    pub(super) search: SearchArgs,
    /// Each player's memory, in MiB [default: 64 for a level]
    #[arg(long, value_name = "MIB", value_parser = args::mebibytes())]
    memory: Option<usize>,
    /// A file of openings, with a move list or Gomocup's offsets on each line [default: balanced
    /// openings made from --seed]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The players open each game themselves under this rule, on 15x15 by default, and take turns
    /// to begin
    #[arg(long, value_name = "RULE", ignore_case = true, value_parser = args::opening_rule())]
    #[arg(conflicts_with = "openings")]
    opening_rule: Option<OpeningRule>,
    #[command(flatten)]
    text: FileArgs,
    /// Save each game in this folder as it ends, with each move's time and score; the same command
    /// then resumes an interrupted match. A new match adds to the games of a finished one
    #[arg(long, value_name = "DIR")]
    pub(super) records: Option<PathBuf>,
    /// Add every line to and from the engines to this file
    #[arg(long, value_name = "FILE")]
    pub(super) log: Option<PathBuf>,
    /// Send INFO KEY VALUE to every engine, or to the one with this name or this position on the
    /// command line; may be repeated
    #[arg(long, value_name = "[PLAYER:]KEY=VALUE")]
    info: Vec<InfoFlag>,
    /// How many games run at once [default: the cores divided by the threads of a player]
    #[arg(long, value_name = "N", value_parser = args::threads())]
    parallel: Option<usize>,
    /// Stop once it is 95% sure whether the first player is LOW or HIGH Elo ahead, such as 0,20
    #[arg(long, value_name = "LOW,HIGH", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Print one JSON object
    #[arg(long)]
    pub(super) json: bool,
    /// Set time, nodes, threads or memory for the player with this name or this position on the
    /// command line, such as 3:time=200; may be repeated
    #[arg(long, value_name = "PLAYER:KEY=VALUE", help_heading = OWN_LIMITS)]
    limit: Vec<LimitFlag>,
    /// --time for the first player alone
    #[arg(long, value_name = "MS", value_parser = args::milliseconds(), help_heading = OWN_LIMITS)]
    first_time: Option<u64>,
    /// --time for the second player alone
    #[arg(long, value_name = "MS", value_parser = args::milliseconds(), help_heading = OWN_LIMITS)]
    second_time: Option<u64>,
    /// --nodes for the first player alone
    #[arg(long, value_name = "N", value_parser = args::positive(), help_heading = OWN_LIMITS)]
    first_nodes: Option<u64>,
    /// --nodes for the second player alone
    #[arg(long, value_name = "N", value_parser = args::positive(), help_heading = OWN_LIMITS)]
    second_nodes: Option<u64>,
    /// --threads for the first player alone
    #[arg(long, value_name = "N", value_parser = args::threads(), help_heading = OWN_LIMITS)]
    first_threads: Option<usize>,
    /// --threads for the second player alone
    #[arg(long, value_name = "N", value_parser = args::threads(), help_heading = OWN_LIMITS)]
    second_threads: Option<usize>,
}

impl Args {
    pub(super) fn setup(&self, lang: Lang) -> anyhow::Result<Match> {
        let entrants = self.entrants()?;
        if self.sprt.is_some() && entrants.len() > 2 {
            return Err(UsageError("--sprt compares two players, and no more".to_owned()).into());
        }
        let cores = Limits::default().thread_count();
        let threads = entrants.iter().filter_map(|it| it.limits.threads).max().unwrap_or(1);
        let rules = match self.opening_rule {
            Some(rule) => self.board.rules_for(Start::Rule(rule), lang)?,
            None => args::rules(self.board.overrides(), [], lang)?,
        };
        let openings = self.openings(lang)?;
        let engine = entrants.iter().find(|it| matches!(it.player, Player::Engine(_)));
        args::check_engines_support_opening(
            self.opening_rule,
            entrants.iter().map(|it| &it.player),
            lang,
        )?;
        if let Some(Entrant { name, .. }) = engine.filter(|_| !gomocup::supports(rules.rule())) {
            let why = text::engine::failure(lang, name, &EngineError::UnsupportedRule.into());
            return Err(UsageError(why).into());
        }
        let games = self.games.unwrap_or(if self.sprt.is_some() { 20_000 } else { 20 });
        Ok(Match {
            schedule: Schedule::new(entrants.len(), games, self.gauntlet),
            entrants,
            rules: openings.first().map_or(rules, Game::rules),
            clock: self.clock.or(None),
            openings,
            opening_rule: self.opening_rule,
            sprt: self.sprt,
            parallel: self.parallel.unwrap_or((cores / threads).max(1)),
            seed: self.search.seed(),
        })
    }

    /// Returns the players with their names, limits and `INFO` values.
    fn entrants(&self) -> Result<Vec<Entrant>, UsageError> {
        let threads = self.search.threads.or(Some(1));
        let shared = Limits { threads, memory: self.memory, ..self.search.limits() };
        let named = Vec::from_iter([&self.first, &self.second].into_iter().chain(&self.others));
        let mut entrants = players::entrants(&named, shared)?;
        let own = [
            (self.first_time, self.first_nodes, self.first_threads),
            (self.second_time, self.second_nodes, self.second_threads),
        ];
        for (Entrant { limits, .. }, (time, nodes, threads)) in entrants.iter_mut().zip(own) {
            limits.time = time.map(Duration::from_millis).or(limits.time);
            limits.nodes = nodes.or(limits.nodes);
            limits.threads = threads.or(limits.threads);
        }
        self.limit.iter().try_for_each(|flag| flag.apply(&mut entrants))?;
        players::give_info(&self.info, &mut entrants)?;
        Ok(entrants)
    }

    /// Reads the file of `--openings`. Returns no games if the flag is absent.
    fn openings(&self, lang: Lang) -> anyhow::Result<Vec<Game>> {
        let Some(file) = &self.openings else { return Ok(Vec::new()) };
        let unreadable = |error| unreadable(file, &error, lang);
        let given = self.text.overrides(self.board.overrides(), lang);
        let decoded = record::read_text(file, given).map_err(unreadable)?;
        let (games, remarks) = openings::parse(&decoded.text, given)
            .map_err(|it| unreadable(decoded.with_encoding_hint(it)))?;
        for remark in decoded.remark.iter().chain(&remarks) {
            warn(&about(file, &text::record::remark(lang.plain(), remark)));
        }
        Ok(games)
    }
}

fn sprt(text: &str) -> Result<Sprt, &'static str> {
    let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1000.0);
    let bounds = text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high)));
    let ordered = bounds.filter(|(low, high)| low < high).map(|(low, high)| Sprt { low, high });
    ordered.ok_or("expected two Elo differences within 1000, the lower first, such as 0,20")
}
