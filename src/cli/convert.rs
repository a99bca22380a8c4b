//! `inarow convert`.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use serde_json::json;

use super::args::{IdleSeed, PositionArgs};
use super::output::{print, save};
use crate::record::Format;
use crate::text::Lang;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The file to write; its extension picks the format: .sgf, .psq, .txt or .svg
    #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(known))]
    output: PathBuf,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    seed: IdleSeed,
    /// Print one JSON object, which names the file
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, lang: Lang) -> anyhow::Result<()> {
    save(&args.output, &args.position.read(lang)?, args.force, lang)?;
    if args.json { print(json!({ "output": args.output.to_string_lossy() })) } else { Ok(()) }
}

fn known(path: PathBuf) -> Result<PathBuf, &'static str> {
    Format::of_path(&path).map(|_| path).ok_or("the extension must be .sgf, .psq, .txt or .svg")
}
