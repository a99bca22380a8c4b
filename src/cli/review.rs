//! `inarow review`.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use serde_json::json;

use super::args::{PositionArgs, SearchArgs};
use super::output::{exists, print, progress, rounded, save, side_word, strings, value_word};
use crate::ai::Stop;
use crate::coach::{self, Judgement, Review};
use crate::engine::Side;
use crate::record::{Format, Record};
use crate::text::{self, Lang};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// Also write the review as an SGF with comments and variations
    #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(sgf))]
    output: Option<PathBuf>,
    /// Replace OUT if it exists
    #[arg(long, requires = "output")]
    force: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, lang: Lang) -> anyhow::Result<()> {
    let record = args.position.read(lang)?;
    if let Some(path) = args.output.as_ref().filter(|path| !args.force && path.exists()) {
        return Err(exists(path, lang));
    }
    let game = &record.game;
    let bar = progress(Some(game.moves().len()));
    let review = coach::review(game, &args.search.limits(), &Stop::default(), &mut |_| bar.inc(1));
    bar.finish_and_clear();
    if let Some(path) = &args.output {
        save(path, &text::review::annotated(lang, &record, &review), args.force, lang)?;
    }
    if args.json {
        return print(json(&review, &record, lang));
    }
    print(text::command::heading(lang, &record))?;
    print(text::command::review(lang, &review, &record))
}

fn json(review: &Review, record: &Record, lang: Lang) -> serde_json::Value {
    let entry = |(_, judgement): (usize, &Judgement)| {
        json!({
            "move": judgement.turn.to_string(),
            "side": side_word(judgement.side),
            "verdict": judgement.verdict.name(),
            "reason": text::review::account(lang, judgement),
            "better": judgement.better.map(|hint| hint.point.to_string()),
            "better_reason": judgement.better.map(|hint| text::coach::reason(lang, &hint.reason)),
            "better_line": strings(&judgement.better_line),
            "punishment": strings(&judgement.punishment),
            "x_chance": rounded(judgement.x_chance, 3),
            "proven": judgement.proven.map(value_word),
        })
    };
    let [x, o] = Side::BOTH.map(|side| review.accuracy(side).map(|it| rounded(it, 1)));
    json!({
        "moves": Vec::from_iter(review.judged().map(entry)),
        "accuracy": { "x": x, "o": o },
        "turning_point": review.turning_point(record).map(|index| index + 1),
        "losing_move": review.losing_move(record).map(|index| index + 1),
    })
}

fn sgf(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_other = Format::of_path(&path).is_some_and(|format| format != Format::Sgf);
    if is_other { Err("only SGF (.sgf) holds comments and variations") } else { Ok(path) }
}
