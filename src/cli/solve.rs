//! `inarow solve`: proves the value of a position.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::anyhow;
use indicatif::ProgressBar;
use serde_json::json;

use super::args::{self, PositionArgs};
use super::json::{rounded, side_word, strings, value_word};
use super::output::{UsageError, about, interruption, print, progress, save, unwritten, warn};
use crate::ai::{Limits, Value, solve};
use crate::app::proving::{ProofEvent, ProofOutcome, make_proof};
use crate::engine::Placement;
use crate::record::Output;
use crate::store::Store;
use crate::ui::text::command::Unsolved;
use crate::ui::text::{self, Lang, safe, say};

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
    /// If one side wins, also write a proof that `verify` can check. An interrupted proof goes on
    /// when the command is run again
    #[arg(long, value_name = "FILE", conflicts_with = "shortest")]
    proof: Option<PathBuf>,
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
    let mut show_nodes =
        |nodes: u64| bar.set_message(say!(lang, "command.solve.progress", nodes = nodes));
    let outcome = match &args.proof {
        None => {
            let solution = solve(&game, &limits, &stop, &mut show_nodes);
            ProofOutcome { solution, proof: None, can_resume: false }
        }
        Some(path) => {
            Output::check_proof_path(path).map_err(|error| unwritten(path, &error, lang))?;
            make_proof(&Store::locate(), &game, &limits, &stop, &mut |it| show(it, &bar, lang))
        }
    };
    let solution = outcome.solution;
    let took = started.elapsed();
    bar.finish_and_clear();
    let stopped_by = solution.value.is_none().then(|| match solution.out_of_memory {
        true => Unsolved::Memory,
        false if stop.is_requested() => Unsolved::Interrupt,
        false => Unsolved::Time,
    });
    let written = args.proof.as_deref().map(|path| write_proof(path, outcome, lang)).transpose();
    if !args.json {
        print(text::command::solution(lang, &game, &solution, stopped_by, took))?;
        return written?.map_or(Ok(()), |(_, sentence)| print(sentence));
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
    if let Some(path) = &args.proof {
        let is_written = matches!(written, Ok(Some((true, _))));
        report["proof"] = json!(is_written.then(|| path.to_string_lossy()));
    }
    print(report)?;
    written.map(drop)
}

fn show(event: ProofEvent, bar: &ProgressBar, lang: Lang) {
    match event {
        ProofEvent::Resumed => bar.suspend(|| warn(lang.get("proof.resumed"))),
        ProofEvent::NotSaved(error) => {
            bar.suspend(|| warn(&text::notice::store_error(lang, &error)))
        }
        ProofEvent::Building { nodes, won } => {
            bar.set_message(say!(lang, "proof.building", won = won, nodes = nodes))
        }
        ProofEvent::Checking { positions } => {
            bar.set_message(say!(lang, "proof.checking", count = positions))
        }
    }
}

/// Writes the proof if there is one. Returns whether there was, and a sentence that says so. It is
/// an error if the position is a win but the proof is not finished.
fn write_proof(path: &Path, outcome: ProofOutcome, lang: Lang) -> anyhow::Result<(bool, String)> {
    let unfinished =
        lang.get(if outcome.can_resume { "proof.resumable" } else { "proof.unfinished" });
    match (outcome.proof, outcome.solution.value) {
        (Some(Ok((strategy, positions))), _) => {
            let output =
                Output::of_proof(path, &strategy).map_err(|it| unwritten(path, &it, lang))?;
            save(path, &output, true, lang)?;
            let path = safe(&path.to_string_lossy());
            Ok((true, say!(lang, "proof.written", path = path, positions = positions)))
        }
        (Some(Err(flaw)), _) => Err(anyhow!(about(path, &text::proof::flaw(lang, &flaw)))),
        (None, Some(Value::Win(_))) if outcome.solution.out_of_memory => {
            Err(anyhow!(say!(lang, "proof.memory")))
        }
        (None, Some(Value::Win(_))) => Err(anyhow!(unfinished)),
        (None, Some(Value::Draw)) => Ok((false, say!(lang, "proof.no_win"))),
        (None, None) => Ok((false, unfinished.to_owned())),
    }
}
