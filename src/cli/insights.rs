//! `inarow insights`: summarises the slips (bad moves of any grade) and the results of the user, or
//! of each player in some files.

use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use clap::ValueHint;
use serde_json::{Map, Value, json};

use super::args::{self, BoardArgs, FileArgs};
use super::json::rounded;
use super::output::{about, interruption, print, progress, warn};
use crate::ai::Limits;
use crate::ai::rating::Rating;
use crate::app::{AmbiguousName, Class, HistoryReview, MAX_CLASS_GAMES};
use crate::coach::{Change, Habit, Insights, Results, Trend};
use crate::record::Overrides;
use crate::store::{Settings, Store};
use crate::ui::text::{self, Lang, safe, say};

#[derive(clap::Args)]
#[command(mut_arg("size", |it| it.help("The board's size in files that do not give it").requires("files")))]
#[command(mut_arg("win", |it| it.help("How many in a row win in those files").requires("files")))]
#[command(mut_arg("rule", |it| it.help("The rule of those files").requires("files")))]
pub struct Args {
    /// Files or folders of other people's games, to sum up in one table by player [default: your
    /// own saved games]
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
    files: Vec<PathBuf>,
    /// Count only the games and moves of the player whose name has this in it, including imported
    /// games [default: your side, or the name that most games have]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    text: FileArgs,
    /// How many positions a review may search for a move [default: as for review]
    #[arg(long, value_name = "N", value_parser = args::positive())]
    nodes: Option<u64>,
    /// How many games are reviewed at once [default: one on every core]
    #[arg(long, value_name = "N", value_parser = args::threads())]
    threads: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, lang: Lang) -> anyhow::Result<()> {
    let limits = Limits { nodes: args.nodes, threads: args.threads, ..Limits::default() };
    let part = args.name.as_deref();
    if !args.files.is_empty() {
        let overrides = args.text.overrides(args.board.overrides(), lang);
        return of_class(&args.files, overrides, part, limits, args.json, lang);
    }
    let (store, stop) = (Store::locate(), interruption()?);
    let (settings, _) = store.load::<Settings>();
    let name = find_player(part, |part| HistoryReview::find(&store, part, &stop), lang)?;
    let (name, own_name) = (name.as_deref().or(part), settings.own_name());
    let survey = HistoryReview { store: &store, name, own_name, except: None, limits };
    let bar = progress(Some(0));
    let (insights, error) = survey.run(&stop, &mut |so_far| {
        bar.set_length(so_far.games as u64);
        bar.set_position(so_far.reviewed as u64);
    });
    bar.finish_and_clear();
    let (ratings, rating_error) = HistoryReview::ratings(&store, name, own_name);
    error.or(rating_error).inspect(|error| warn(&text::notice::store_error(lang, error)));
    match (args.json, name) {
        (true, _) => print(json(&insights, &ratings)),
        (false, Some(name)) if insights.games == 0 => {
            print(say!(lang, "insights.class.unknown", part = safe(name)))
        }
        (false, _) => print_report(name, &insights, &ratings, lang),
    }
}

/// Reviews the games in some files and folders. Prints a table by player, or the insights of the
/// one player whose name has `part` in it.
pub fn of_class(
    paths: &[PathBuf],
    overrides: Overrides,
    part: Option<&str>,
    limits: Limits,
    is_json: bool,
    lang: Lang,
) -> anyhow::Result<()> {
    let class = Class::read(paths, overrides);
    for (path, error) in &class.errors {
        let reason = about(path, &text::record::error(lang, error));
        warn(&say!(lang, "insights.class.skipped", reason = reason));
    }
    ensure!(class.games() > 0, say!(lang, "insights.class.empty"));
    let too_many = say!(lang, "insights.class.too_many", most = MAX_CLASS_GAMES);
    ensure!(class.games() <= MAX_CLASS_GAMES, too_many);
    let name = find_player(part, |part| class.find(part), lang)?;
    if let (Some(part), None) = (part, &name) {
        return Err(anyhow!(say!(lang, "insights.class.unknown", part = safe(part))));
    }
    let (stop, bar) = (interruption()?, progress(Some(0)));
    let (players, error) =
        class.review(&Store::locate(), name.as_deref(), limits, &stop, &mut |done, all| {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        });
    bar.finish_and_clear();
    error.inspect(|error| warn(&text::notice::store_error(lang, error)));
    if stop.is_requested() {
        warn(&say!(lang, "insights.class.interrupted"));
    }
    let entry = |(name, insights): &(String, Insights)| {
        let mut entry = json(insights, &[]);
        entry["name"] = json!(name);
        entry
    };
    match &players[..] {
        _ if is_json => print(json!({ "players": Vec::from_iter(players.iter().map(entry)) })),
        [] => Err(anyhow!(say!(lang, "insights.class.only_computers"))),
        [(name, insights)] if part.is_some() => print_report(Some(name), insights, &[], lang),
        _ => {
            let (table, tip) = (
                text::insights::class_table(lang, &players),
                lang.get("insights.class.one_player"),
            );
            print(format!("{table}\n\n{tip}"))
        }
    }
}

/// Returns the whole name that `find` gives for `part`. It is an error if several names fit.
fn find_player(
    part: Option<&str>,
    find: impl FnOnce(&str) -> Result<Option<String>, AmbiguousName>,
    lang: Lang,
) -> anyhow::Result<Option<String>> {
    let Some(part) = part else { return Ok(None) };
    find(part).map_err(|names| anyhow!(text::insights::ambiguous(lang, part, &names)))
}

fn print_report(
    name: Option<&str>,
    insights: &Insights,
    ratings: &[Rating],
    lang: Lang,
) -> anyhow::Result<()> {
    name.map(safe).into_iter().try_for_each(print)?;
    print(text::insights::report(lang, insights, ratings))
}

fn json(insights: &Insights, ratings: &[Rating]) -> Value {
    let results =
        |[wins, draws, losses]: Results| json!({ "wins": wins, "draws": draws, "losses": losses });
    let by_cause = |value: fn(&Habit) -> Value| {
        Map::from_iter(
            insights.habits.iter().map(|habit| (habit.cause.name().to_owned(), value(habit))),
        )
    };
    let levels = insights.by_level.iter().map(|&(level, it)| (level.to_string(), results(it)));
    let openings = insights.by_opening.iter().map(|(named, &it)| (named.to_string(), results(it)));
    let rating = |it: &Rating| {
        let best = it.best_beaten.map(|level| level.to_string());
        json!({ "game": it.game, "rating": it.now(), "history": it.history, "best_beaten": best })
    };
    json!({
        "games": insights.games,
        "reviewed": insights.reviewed,
        "causes": by_cause(|habit| json!(habit.count)),
        "trends": by_cause(|habit| json!(habit.trend.map(|it| it.per_game.map(|rate| rounded(rate, 2))))),
        "changes": by_cause(|habit| json!(habit.trend.map(change))),
        "work_on": insights.advice.map(|advice| advice.cause.name()),
        "accuracy": insights.accuracy.map(|it| rounded(it, 1)),
        "level": insights.level,
        "ratings": Vec::from_iter(ratings.iter().map(rating)),
        "by_colour": { "x": results(insights.by_side[0]), "o": results(insights.by_side[1]) },
        "by_level": Map::from_iter(levels),
        "by_opening": Map::from_iter(openings),
    })
}

fn change(trend: Trend) -> Value {
    let word = trend.change.map(|change| match change {
        Change::Rarer => "rarer",
        Change::Commoner => "commoner",
    });
    let [slips, chances] = [trend.tallies.map(|it| it.slips), trend.tallies.map(|it| it.chances)];
    json!({ "slips": slips, "chances": chances, "change": word })
}
