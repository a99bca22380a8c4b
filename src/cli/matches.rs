//! `inarow match`: plays a match between levels or engines, and reports the result.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::json;

use super::args::{self, BoardArgs, ClockArgs, FileArgs, SearchArgs};
use super::json::rounded;
use super::output::{UsageError, about, failed, interruption, print, progress, unreadable, warn};
use crate::ai::Limits;
use crate::app::arena::{Entrant, Match, Sprt, Tally};
use crate::app::computer::EngineError;
use crate::app::today;
use crate::engine::Game;
use crate::engine::opening::{OpeningRule, Start};
use crate::gomocup;
use crate::record::{self, Record, openings};
use crate::referee::player::Player;
use crate::sys::atomic_file;
use crate::ui::text::{self, Lang, say};

/// The heading in the help for the flags that apply to one player.
const OWN_LIMITS: &str = "Limits for one player";

#[derive(clap::Args)]
pub struct Args {
    /// The first player, whose results are reported: a level from 1 to 20 or by name, or
    /// engine:COMMAND
    #[arg(value_name = "PLAYER", value_parser = computer)]
    first: Player,
    /// The second player
    #[arg(value_name = "PLAYER", value_parser = computer)]
    second: Player,
    #[command(flatten)]
    board: BoardArgs,
    /// How many games to play; each opening is played twice, with colours swapped [default: 20;
    /// with --sprt, 20000]
    #[arg(long, value_name = "N", value_parser = args::within(1..=100_000_000))]
    games: Option<usize>,
    #[command(flatten)]
    clock: ClockArgs,
    #[command(flatten)]
    search: SearchArgs,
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
    /// Save each game in this folder as it ends
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
    /// How many games run at once [default: the cores divided by the threads of a player]
    #[arg(long, value_name = "N", value_parser = args::threads())]
    parallel: Option<usize>,
    /// Stop once it is 95% sure whether the first player is LOW or HIGH Elo ahead, such as 0,20
    #[arg(long, value_name = "LOW,HIGH", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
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

pub fn run(args: Args, lang: Lang) -> anyhow::Result<()> {
    let setup = args.setup(lang)?;
    let names = setup.names();
    let mut records =
        args.records.as_deref().map(|folder| RecordFolder::open(folder, lang)).transpose()?;
    let (stop, bar) = (interruption()?, progress(Some(setup.games)));
    let (mut tally, mut verdict, mut saved) = (Tally::default(), None, Ok(()));
    let mut unplayable = None;
    setup.run(&stop, |played| {
        // Ignore games that finish after the verdict, so that they do not change the figures behind
        // it.
        if verdict.is_some() || unplayable.is_some() {
            return;
        }
        unplayable = tally.unplayable_engine(&played).cloned();
        if unplayable.is_some() {
            return stop.request();
        }
        tally.add(&played);
        if let Some((seat, failure)) = &played.forfeit {
            let why = text::engine::failure(lang, &names[seat.index()], failure);
            let game = played.index + 1;
            bar.suspend(|| warn(&say!(lang, "command.match.forfeit", game = game, why = why)));
        }
        if let (Some(records), Ok(())) = (&mut records, &saved) {
            saved = records.add(played.record, lang);
        }
        verdict = args.sprt.and_then(|sprt| sprt.verdict(&tally));
        if verdict.is_some() || saved.is_err() {
            stop.request();
        }
        bar.set_message(text::command::running_score(&tally, args.sprt));
        bar.inc(1);
    });
    bar.finish_and_clear();
    let test = args.sprt.map(|sprt| (sprt, verdict));
    // If an engine played and then could not be restarted, its games are still reported.
    if unplayable.as_ref().is_none_or(|(seat, _)| tally.usage[seat.index()].moves > 0) {
        match args.json {
            true => print(json(&setup, &tally, test))?,
            false => print(text::command::match_report(lang, &setup, &tally, test))?,
        }
    }
    if let Some((seat, failure)) = unplayable {
        anyhow::bail!(text::engine::abandoned(lang, &names[seat.index()], &failure));
    }
    saved
}

impl Args {
    fn setup(&self, lang: Lang) -> anyhow::Result<Match> {
        let shared = self.search.limits();
        let entrant =
            |player: &Player, time: Option<u64>, nodes: Option<u64>, threads: Option<_>| {
                let limits = Limits {
                    time: time.map(Duration::from_millis).or(shared.time),
                    nodes: nodes.or(shared.nodes),
                    threads: threads.or(shared.threads).or(Some(1)),
                    memory: self.memory,
                    ..shared
                };
                Entrant { player: player.clone(), limits }
            };
        let entrants = [
            entrant(&self.first, self.first_time, self.first_nodes, self.first_threads),
            entrant(&self.second, self.second_time, self.second_nodes, self.second_threads),
        ];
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
            [&self.first, &self.second].into_iter(),
            lang,
        )?;
        if let Some(Entrant { player, .. }) = engine.filter(|_| !gomocup::supports(rules.rule())) {
            let why =
                text::engine::failure(lang, &player.name(), &EngineError::UnsupportedRule.into());
            return Err(UsageError(why).into());
        }
        Ok(Match {
            entrants,
            rules: openings.first().map_or(rules, Game::rules),
            clock: self.clock.or(None),
            openings,
            opening_rule: self.opening_rule,
            games: self.games.unwrap_or(if self.sprt.is_some() { 20_000 } else { 20 }),
            parallel: self.parallel.unwrap_or((cores / threads).max(1)),
            seed: self.search.seed(),
        })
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

/// The folder of `--records`. Files are numbered in the order in which games end, skipping any
/// numbers that are taken.
struct RecordFolder<'a> {
    folder: &'a Path,
    last_number: usize,
}

impl RecordFolder<'_> {
    fn open(folder: &Path, lang: Lang) -> anyhow::Result<RecordFolder<'_>> {
        atomic_file::make_folder(folder).map_err(|error| failed(folder, &error, lang))?;
        atomic_file::sweep(folder);
        Ok(RecordFolder { folder, last_number: 0 })
    }

    fn add(&mut self, record: Record, lang: Lang) -> anyhow::Result<()> {
        let record = Record { date: today().to_string(), ..record };
        let text = record::write(&record, record::Format::Sgf).text;
        loop {
            self.last_number += 1;
            let path = self.folder.join(format!("{:04}.sgf", self.last_number));
            match atomic_file::create(&path, &text, atomic_file::Readers::Usual) {
                Ok(()) => return Ok(()),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(failed(&path, &error, lang)),
            }
        }
    }
}

fn json(setup: &Match, tally: &Tally, test: Option<(Sprt, Option<bool>)>) -> serde_json::Value {
    let milliseconds = |time: Duration| rounded(time.as_secs_f64() * 1000.0, 1);
    let players = [0, 1].map(|entrant| {
        let usage = tally.usage[entrant];
        json!({
            "name": setup.names()[entrant],
            "moves": usage.moves,
            "mean_ms": milliseconds(usage.mean()),
            "longest_ms": milliseconds(usage.longest),
            "forfeits": tally.forfeits[entrant],
        })
    });
    let sprt = test.map(|(sprt, verdict)| {
        let accepted = verdict.map(|high| if high { "high" } else { "low" });
        json!({ "llr": rounded(sprt.ratio(tally), 2), "accepted": accepted })
    });
    let (elo, error) = tally.elo();
    json!({
        "games": tally.games(),
        "wins": tally.wins,
        "losses": tally.losses,
        "draws": tally.draws,
        "score": rounded(tally.score(), 4),
        "opener_score": setup.opening_rule.map(|_| rounded(tally.openers_score(), 4)),
        "elo": tally.is_rated().then(|| rounded(elo, 1)),
        "elo_error": tally.is_rated().then(|| rounded(error, 1)),
        "players": players,
        "sprt": sprt,
        "seed": setup.seed,
    })
}

/// Parses a player of a match, which must be a level or an engine.
fn computer(text: &str) -> Result<Player, String> {
    match text.parse() {
        Ok(Player::Human(_)) => Err("a match is between levels or engines".to_owned()),
        Ok(Player::Auto) => Err("auto follows a person; give a level from 1 to 20".to_owned()),
        parsed => parsed.map_err(|error| error.to_string()),
    }
}

fn sprt(text: &str) -> Result<Sprt, &'static str> {
    let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1000.0);
    let bounds = text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high)));
    let ordered = bounds.filter(|(low, high)| low < high).map(|(low, high)| Sprt { low, high });
    ordered.ok_or("expected two Elo differences within 1000, the lower first, such as 0,20")
}
