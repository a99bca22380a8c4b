//! `inarow solve`: proves the value of a position.

use std::time::{Duration, Instant};

use serde_json::json;

use super::args::{self, PositionArgs};
use super::json::{rounded, side_word, strings, value_word};
use super::output::{UsageError, interruption, print, progress};
use crate::ai::{Limits, solve};
use crate::engine::Placement;
use crate::ui::text::command::Unsolved;
use crate::ui::text::{self, Lang, say};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Give up after this many milliseconds [default: never; Ctrl-C gives up too]
    #[arg(long, value_name = "MS", value_parser = args::milliseconds())]
    time: Option<u64>,
    /// The memory that the solver may use, in MiB [default: 1024]
    #[arg(long, value_name = "MIB", value_parser = args::mebibytes())]
    memory: Option<usize>,
    /// How many threads to search on [default: every core]
    #[arg(long, value_name = "N", value_parser = args::threads())]
    threads: Option<usize>,
    /// Accepted like the other search flags, though solving makes no random choice
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Under gravity, also find how many moves the game lasts with perfect play
    #[arg(long)]
    shortest: bool,
    /// Under gravity, search even where the opening book has the answer
    #[arg(long)]
    no_book: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, lang: Lang) -> anyhow::Result<()> {
    let game = args.position.read(lang)?.game;
    let can_find_shortest = match game.rules().placement() {
        Placement::Free => false,
        Placement::Gravity => true,
    };
    if args.shortest && !can_find_shortest {
        return Err(UsageError(say!(lang, "command.solve.needs_gravity")).into());
    }
    let time = args.time.map(Duration::from_millis);
    let limits = Limits {
        time,
        memory: args.memory,
        threads: args.threads,
        find_shortest: args.shortest,
        skip_book: args.no_book,
        ..Limits::default()
    };
    let (stop, bar, started) = (interruption()?, progress(None), Instant::now());
    let solution = solve(&game, &limits, &stop, &mut |nodes| {
        bar.set_message(say!(lang, "command.solve.progress", nodes = nodes));
    });
    let took = started.elapsed();
    bar.finish_and_clear();
    let stopped_by = solution.value.is_none().then(|| match solution.out_of_memory {
        true => Unsolved::Memory,
        false if stop.is_requested() => Unsolved::Interrupt,
        false => Unsolved::Time,
    });
    if !args.json {
        return print(text::command::solution(lang, &game, &solution, stopped_by, took));
    }
    let mut report = json!({
        "value": solution.value.map_or("unknown", value_word),
        "move": solution.point.map(|point| point.to_string()),
        "cannot_win": solution.cannot_win.map(side_word),
        "stopped_by": stopped_by.map(|stopped_by| match stopped_by {
            Unsolved::Time => "time",
            Unsolved::Memory => "memory",
            Unsolved::Interrupt => "interrupt",
        }),
        "nodes": solution.nodes,
        "seconds": rounded(took.as_secs_f64(), 4),
        "book": solution.used_book,
    });
    if args.shortest {
        (report["plies"], report["line"]) =
            (json!(solution.plies), json!(strings(solution.line())));
    }
    print(report)
}
