//! `inarow mine`, which makes `assets/puzzles/puzzles.tsv`.

use super::args;
use super::output::{interruption, print, progress};
use crate::coach::puzzle::mining::{mine, table};

#[derive(clap::Args)]
pub struct Args {
    /// How many puzzles to look for
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = args::within(1..=1_000_000))]
    count: usize,
    /// The same build and seed give the same puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let bar = progress(Some(args.count));
    let puzzles = mine(args.count, args.seed, &interruption()?, &mut |found| {
        bar.set_position(found as u64);
    });
    bar.finish_and_clear();
    print(table(&puzzles))
}
