//! `inarow engine` and `pbrain-inarow`: play as an engine over the Gomocup protocol.

use std::io;

use super::args;
use crate::ai::Level;
use crate::gomocup;

/// Speak the Gomocup protocol on standard input and output
#[derive(clap::Parser)]
#[command(name = "pbrain-inarow", version)]
#[command(after_help = "Example:\n  printf 'START 15\\nTURN 7,7\\n' | pbrain-inarow")]
pub struct Args {
    /// The level to play at: a number from 1 to 20, or a name
    #[arg(long, default_value = "master", value_parser = args::LevelParser)]
    level: Level,
    /// With one thread and no time limit, the same seed gives the same moves [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let seed = args.seed.unwrap_or_else(rand::random);
    Ok(gomocup::serve(io::stdin(), io::stdout().lock(), args.level, seed)?)
}
