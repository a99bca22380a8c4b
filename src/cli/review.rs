//! `inarow review`: judges each move of a game.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use serde_json::json;

use super::args::{PositionArgs, SearchArgs, within};
use super::json::{rounded, side_word, strings, value_word};
use super::output::{print, progress, save, unwritten};
use crate::ai::Stop;
use crate::coach::{self, Cause, JudgedChoice, Judgement, Review, Standing};
use crate::engine::Side;
use crate::record::{Format, Output, Record, WriteError};
use crate::ui::text::{self, Lang};

#[derive(clap::Args)]
#[command(mut_arg("threads", |it| it.help("How many threads to search on, with --time [default: every core]")))]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// Judge only from this move on, for example after an imposed opening [default: 1, or as the
    /// record says]
    #[arg(long, value_name = "N", value_parser = within(1..=u32::MAX as usize))]
    from: Option<usize>,
    /// Also write the review as an SGF with comments and variations. It includes the other games of
    /// the input, unless --game picks one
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
    let mut record = args.position.read(lang)?;
    let prepare = |path, record: &Record| {
        Output::of_record(path, record, args.position.request())
            .map_err(|error| unwritten(path, &error, lang))
    };
    // Check that the output can be written now, and not after a long search.
    if let Some(path) = &args.output {
        record = args.position.with_origin(record, true, lang);
        prepare(path, &record)?;
        if !args.force && path.exists() {
            return Err(unwritten(path, &WriteError::Exists, lang));
        }
    }
    let game = &record.game;
    let bar = progress(Some(game.moves().len()));
    let (imposed, limits) =
        (args.from.map_or(record.imposed(), |from| from - 1), args.search.limits());
    let stop = Stop::default();
    let mut review = coach::review(game, imposed, &limits, &stop, &mut |_| bar.inc(1));
    let choices =
        record.opening().into_iter().flat_map(|it| coach::judge_choices(&it, &limits, &stop));
    review.choices = choices.filter(|it| args.from.is_none_or(|from| it.stones >= from)).collect();
    bar.finish_and_clear();
    if let Some(path) = &args.output {
        let output = prepare(path, &text::review::annotated(lang.plain(), &record, &review))?;
        save(path, &output, args.force, lang)?;
    }
    if args.json {
        return print(json(&review, &record, lang));
    }
    print(text::command::heading(lang, &record))?;
    print(text::review::report(lang, &review, &record, "inarow"))
}

fn json(review: &Review, record: &Record, lang: Lang) -> serde_json::Value {
    let entry = |(_, judgement): (usize, &Judgement)| {
        json!({
            "move": judgement.turn.to_string(),
            "side": side_word(judgement.side),
            "verdict": judgement.verdict.name(),
            "reason": text::review::account(lang.plain(), judgement),
            "judged": judgement.standing == Standing::Judged,
            "cause": judgement.cause.map(Cause::name),
            "stones": strings(&judgement.stones),
            "better": judgement.better().map(|point| point.to_string()),
            "better_reason": text::review::remedy(lang.plain(), judgement),
            "better_line": strings(&judgement.better_line),
            "punishment": strings(&judgement.punishment),
            "x_chance": rounded(judgement.x_chance, 3),
            "proven": judgement.proven.map(value_word),
        })
    };
    let choice = |judged: &JudgedChoice| {
        json!({
            "stones": judged.stones,
            "side": side_word(judged.side),
            "choice": judged.taken.action.to_string(),
            "verdict": judged.verdict.name(),
            "chance": rounded(judged.chance, 3),
            "better": judged.better.map(|(action, _)| action.to_string()),
            "reason": text::opening::judgement(lang.plain(), judged),
        })
    };
    let [x, o] = Side::BOTH.map(|side| review.accuracy(side).map(|it| rounded(it, 1)));
    json!({
        "moves": Vec::from_iter(review.judged().map(entry)),
        "choices": Vec::from_iter(review.choices.iter().map(choice)),
        "accuracy": { "x": x, "o": o },
        "turning_point": review.turning_point(record).map(|index| index + 1),
        "lessons": Vec::from_iter(review.lessons(record, None).into_iter().map(|index| index + 1)),
        "losing_move": review.losing_move(record).map(|index| index + 1),
    })
}

fn sgf(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_other = Format::of_path(&path).is_some_and(|format| format != Format::Sgf);
    if is_other { Err("only SGF (.sgf) holds comments and variations") } else { Ok(path) }
}
