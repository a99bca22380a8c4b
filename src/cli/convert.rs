//! `inarow convert`: writes a position in another format.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use serde_json::json;

use super::args::PositionArgs;
use super::output::{about, print, save, unreadable, unwritten, warn};
use crate::picture::ImageFormat;
use crate::record::{Format, Output, WriteError, names_library};
use crate::ui::text::{self, Lang, say};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The file to write; its extension picks the format: .sgf, .psq, .txt or RenLib's .lib, a
    /// position as .svg or .png, or an animated .gif. An .sgf gets every game of the input, unless
    /// --game picks one
    #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(with_known_extension))]
    output: PathBuf,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
    /// Print one JSON object, which names the file
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, lang: Lang) -> anyhow::Result<()> {
    let (path, position) = (&args.output, &args.position);
    let given = position.for_file(position.overrides(), lang);
    let is_sgf = Format::of_path(path) == Some(Format::Sgf);
    let collection = is_sgf.then(|| position.collection(lang)).flatten();
    let output = match collection {
        Some(source) => Output::of_collection(path, source, given, position.request()),
        None => Output::of_record(path, &position.read(lang)?, position.request()),
    };
    let output = output.map_err(|error| match (error, &position.file) {
        (WriteError::BadSource(error), Some(file)) => unreadable(file, &error, lang),
        (error, _) => unwritten(path, &error, lang),
    })?;
    save(path, &output, args.force, lang)?;
    for (game, remark) in &output.findings.remarks {
        let what = text::record::remark(lang.plain(), remark);
        let line = say!(lang, "study.import.of_game", game = game, what = what);
        position.file.iter().for_each(|file| warn(&about(file, &line)));
    }
    if args.json { print(json!({ "output": args.output.to_string_lossy() })) } else { Ok(()) }
}

fn with_known_extension(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_known = Format::of_path(&path).is_some()
        || ImageFormat::of_path(&path).is_some()
        || names_library(&path);
    is_known
        .then_some(path)
        .ok_or("the extension must be .sgf, .psq, .txt, .lib, .svg, .png or .gif")
}
