//! `inarow insights`: summarises the user's slips (bad moves of any grade) and results.

use serde_json::{Map, Value, json};

use super::args;
use super::json::rounded;
use super::output::{interruption, print, progress, warn};
use crate::ai::Limits;
use crate::app::HistoryReview;
use crate::coach::{Habit, Insights, Results};
use crate::store::{Settings, Store};
use crate::ui::text::{self, Lang};

#[derive(clap::Args)]
pub struct Args {
    /// Count only the games and moves of this player, including imported games [default: your side,
    /// or the name that most games have]
    #[arg(long)]
    name: Option<String>,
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
    let store = Store::locate();
    let (settings, _) = store.load::<Settings>();
    let (name, own_name) = (args.name.as_deref(), settings.own_name());
    let survey = HistoryReview { store: &store, name, own_name, except: None, limits };
    let bar = progress(Some(0));
    let (insights, error) = survey.run(&interruption()?, &mut |so_far| {
        bar.set_length(so_far.games as u64);
        bar.set_position(so_far.reviewed as u64);
    });
    bar.finish_and_clear();
    error.inspect(|error| warn(&text::notice::store_error(lang, error)));
    if args.json {
        print(json(&insights))
    } else {
        print(text::practice::insights(lang, &insights))
    }
}

fn json(insights: &Insights) -> Value {
    let results =
        |[wins, draws, losses]: Results| json!({ "wins": wins, "draws": draws, "losses": losses });
    let by_cause = |value: fn(&Habit) -> Value| {
        Map::from_iter(
            insights.habits.iter().map(|habit| (habit.cause.name().to_owned(), value(habit))),
        )
    };
    let levels = insights.by_level.iter().map(|&(level, it)| (level.to_string(), results(it)));
    let openings = insights.by_opening.iter().map(|(named, &it)| (named.to_string(), results(it)));
    json!({
        "games": insights.games,
        "reviewed": insights.reviewed,
        "causes": by_cause(|habit| json!(habit.count)),
        "trends": by_cause(|habit| json!(habit.trend.map(|rates| rates.map(|rate| rounded(rate, 2))))),
        "by_colour": { "x": results(insights.by_side[0]), "o": results(insights.by_side[1]) },
        "by_level": Map::from_iter(levels),
        "by_opening": Map::from_iter(openings),
    })
}
