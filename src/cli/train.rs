//! The `inarow train` command, which generates both networks, the search's parameters, the opening
//! book and the balanced openings.

use std::path::PathBuf;

use anyhow::Context;

use super::args;
use super::output::{interruption, print, progress};
use crate::ai::eval::has_network;
use crate::ai::opening::stock_making::{self, StockMaker};
use crate::ai::{Limits, Thinker};
use crate::app::arena::Sprt;
use crate::engine::opening::{NamedOpening, OpeningRule};
use crate::engine::{Rule, Rules};
use crate::train::{self, FitOptions, GameLog, Variant, WeightsChoice};

const VARIANT_HELP: &str = "A variant of the search: settings joined by commas, of weights=FILE, \
weights=none, nodes=N, time=MS, clock=M+S, threads=N and any of the search's margins by name";

const OUTPUT_HELP: &str = "A file to add the games to, for `fit`";

const EFFORT_ROUNDS: usize = 8;
/// The number of games in the first round of `train effort`. Round `n` plays `n` times as many.
const EFFORT_GAMES: usize = 400;

#[derive(clap::Args)]
pub struct Args {
    /// The seed for the openings, or for the initial weights and the order of the positions
    // A global flag's value also reaches the top-level command, where the id `seed` is already used
    // for the game's seed.
    #[arg(id = "train_seed", long = "seed", global = true, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The rule to train for, which picks the shipped weights and the games to play
    #[arg(id = "train_rule", long = "rule", global = true, value_name = "RULE")]
    #[arg(default_value = "freestyle", value_parser = args::one_of(Rule::ALL, Rule::name))]
    rule: Rule,
    #[command(subcommand)]
    step: Stage,
}

#[derive(clap::Subcommand)]
enum Stage {
    /// Add self-play games to a file until it holds enough
    Games {
        #[arg(help = VARIANT_HELP)]
        variant: Variant,
        /// The file of games
        #[arg(long, value_name = "FILE")]
        output: PathBuf,
        /// How many games the file is to hold
        #[arg(long, value_name = "N")]
        games: u64,
    },
    /// Fit weights to files of games
    Fit {
        /// Files of games
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The file of weights
        #[arg(long, value_name = "FILE")]
        output: PathBuf,
        /// Passes over the positions
        #[arg(long, value_name = "N", default_value_t = 4)]
        #[arg(value_parser = clap::value_parser!(u64).range(1..1000))]
        epochs: u64,
        /// The weights to start from: shipped, a file, or none
        #[arg(long, value_name = "WEIGHTS", default_value = "shipped")]
        from: String,
        /// The highest learning rate
        #[arg(long, value_name = "RATE", default_value_t = 0.004)]
        rate: f32,
        /// For each position of the games, how many fresh ones the starting weights label, so that
        /// the fit does not forget what they learnt
        #[arg(long, value_name = "RATIO", default_value_t = 1.0)]
        rehearse: f32,
    },
    /// Play two variants until a sequential test tells whether the first is stronger
    Duel {
        #[arg(help = VARIANT_HELP)]
        first: Variant,
        /// The variant to beat
        #[arg(value_parser = |text: &str| text.parse().map(Box::<Variant>::new))]
        second: Box<Variant>,
        /// The maximum number of pairs of games
        #[arg(long, value_name = "N", default_value_t = 2_000)]
        pairs: u64,
        /// The gain in Elo to test for; the null hypothesis is no gain
        #[arg(long, value_name = "ELO", default_value_t = 20.0)]
        gain: f64,
        #[arg(long, value_name = "FILE", help = OUTPUT_HELP)]
        output: Option<PathBuf>,
    },
    /// Fit the weights with which the solver guesses the length of a proof
    Effort {
        /// The file of weights
        #[arg(long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Solve the opening book for gravity, or go on with it
    Book {
        /// The book's file
        #[arg(long, value_name = "FILE")]
        output: PathBuf,
        /// The memory that it may use, in MiB
        #[arg(long, value_name = "MIB", default_value = "1024", value_parser = args::mebibytes())]
        memory: usize,
        /// How many threads it searches on [default: every core]
        #[arg(long, value_name = "N", value_parser = args::threads())]
        threads: Option<usize>,
    },
    /// Find even openings for Swap2, Soosyrv-8 and Taraguchi-10, and print them as a table
    Openings {
        /// How many Swap2 openings to find for each rule
        #[arg(long, value_name = "N", default_value_t = 50)]
        count: usize,
        /// How many positions the longest search of each opening may visit
        #[arg(long, value_name = "N", default_value_t = 4_000_000, value_parser = args::positive())]
        nodes: u64,
    },
    /// Tune the search's margins by self-play, and print them
    Tune {
        #[arg(help = VARIANT_HELP)]
        variant: Variant,
        /// Pairs of games
        #[arg(long, value_name = "N", default_value_t = 2_000)]
        pairs: u64,
        #[arg(long, value_name = "FILE", help = OUTPUT_HELP)]
        output: Option<PathBuf>,
    },
}

pub fn run(Args { seed, rule, step }: Args) -> anyhow::Result<()> {
    let rules = Rules::new(15, 15, 5, rule)?;
    anyhow::ensure!(has_network(rules), "--rule {rule} has no network to train");
    match step {
        Stage::Games { variant, output, games } => {
            train::generate(&variant, rules, &output, games, seed)
        }
        Stage::Fit { files, output, epochs, from, rate, rehearse } => {
            anyhow::ensure!(rate > 0.0 && rate < 1.0, "--rate must be above 0 and below 1");
            anyhow::ensure!((0.0..=100.0).contains(&rehearse), "--rehearse must be from 0 to 100");
            let start = from.parse::<WeightsChoice>().context(from)?.network(rules);
            let options = FitOptions { start: start.as_ref(), rehearse, epochs, rate, seed };
            train::fit(&files, &output, options, &mut |line| print(line))
        }
        Stage::Duel { first, second, pairs, gain, output } => {
            let test = Sprt { low: 0.0, high: gain };
            let log = &mut GameLog::open(output.as_deref())?;
            let tally = train::duel(&[first, *second], rules, pairs, test, seed, log)?;
            let verdict = match test.verdict(&tally) {
                Some(true) => "passed",
                Some(false) => "failed",
                None => "undecided",
            };
            let (elo, error) = tally.elo();
            print(format!(
                "+{} ={} -{}, {elo:+.0} ± {error:.0} Elo, {verdict}",
                tally.wins, tally.draws, tally.losses
            ))
        }
        Stage::Effort { output } => {
            train::fit_effort(&output, EFFORT_ROUNDS, EFFORT_GAMES, seed, &mut |line| print(line))
        }
        Stage::Book { output, memory, threads } => {
            let (limits, bar) =
                (Limits { memory: Some(memory), threads, ..Limits::default() }, progress(None));
            let mut show = |left| bar.set_message(format!("{left} positions left"));
            train::book(&output, &limits, &interruption()?, &mut show)
                .context(output.display().to_string())
        }
        Stage::Openings { count, nodes } => {
            let mut maker =
                StockMaker { thinker: Thinker::new(seed), nodes, stop: &interruption()? };
            print(stock_making::HEADING)?;
            let mut by_name = Rule::ALL;
            by_name.sort_by_key(|rule| rule.name());
            for rule in by_name {
                let rules = Rules::new(15, 15, 5, rule)?;
                if OpeningRule::Swap2.suits(rules) {
                    maker.swap2(rules).take(count).try_for_each(print)?;
                }
            }
            NamedOpening::all().flat_map(|it| maker.fifth_moves(it)).flatten().try_for_each(print)
        }
        Stage::Tune { variant, pairs, output } => {
            let mut tuning =
                train::tune(&variant, rules, pairs, seed, &mut GameLog::open(output.as_deref())?)?;
            let settings =
                tuning.knobs().into_iter().map(|knob| format!("{}={}", knob.name, knob.value));
            print(settings.collect::<Vec<_>>().join(","))
        }
    }
}
