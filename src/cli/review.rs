//! `inarow review`: prints the lessons of a game, and on request judges its every move.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use serde_json::json;

use super::args::{PositionArgs, SearchArgs, one_of, within};
use super::insights::of_class;
use super::json::{rounded, side_word, strings, value_word};
use super::output::{UsageError, about, print, progress, save, unwritten};
use crate::ai::{Level, Stop};
use crate::app::cached_review;
use crate::coach::{Cause, JudgedChoice, Judgement, Lesson, Pupil, Review, Standing, Teaching};
use crate::engine::Side;
use crate::record::{Format, Output, Record, WriteError};
use crate::store::{SavedGame, Store};
use crate::ui::plain::ReviewText;
use crate::ui::text::{self, Lang, say};

#[derive(clap::Args)]
#[command(mut_arg("threads", |it| it.help("How many threads share the moves [default: every core]")))]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// Judge only from this move on, for example after an imposed opening [default: as the record
    /// says, or after the stones that look like those of an opening rule]
    #[arg(long, value_name = "N", value_parser = within(1..=u32::MAX as usize))]
    from: Option<usize>,
    /// Choose the lessons for a player of this level, 1 to 20 or a name such as hard [default:
    /// judged from the game]
    #[arg(long, value_name = "LEVEL")]
    level: Option<Level>,
    /// Choose the lessons for this side [default: the person in a game against the computer, or the
    /// loser]
    #[arg(long, ignore_case = true, value_parser = one_of(Side::BOTH, side_word))]
    side: Option<Side>,
    /// After the lessons, list every move with its verdict and its lines of play
    #[arg(long)]
    all: bool,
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
    let limits = args.search.limits();
    if let Some(folder) = args.position.file.as_ref().filter(|it| it.is_dir()) {
        let is_for_one_game = args.output.is_some() || args.position.game.is_some() || args.all;
        let is_for_one_player = args.from.is_some() || args.level.is_some() || args.side.is_some();
        if is_for_one_game || is_for_one_player || limits.time.is_some() {
            return Err(UsageError(about(folder, lang.get("command.review.folder"))).into());
        }
        let overrides = args.position.for_file(args.position.overrides(), lang);
        return of_class(std::slice::from_ref(folder), overrides, None, limits, args.json, lang);
    }
    let reading = args.position.reading(lang)?;
    let (mut record, has_others) =
        (reading.record, reading.games > 1 && args.position.game.is_none());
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
    let saved = SavedGame::with_its_seats(record.clone());
    let bar = progress(Some(record.game.moves().len()));
    let imposed = args.from.map(|from| from - 1).or(saved.known_imposed());
    let (store, stop, mut show) =
        (Store::locate(), Stop::default(), |it| bar.set_position(it as u64));
    let Some(mut review) = cached_review(&store, &record, imposed, &limits, &stop, &mut show)
    else {
        return Ok(());
    };
    bar.finish_and_clear();
    let level = args.level.map(|level| level.number(record.game.rules()));
    let teaching = review
        .teach(&record, Pupil { side: args.side.or(saved.only_person()), level, beaten_by: None });
    if let Some(path) = &args.output {
        let output = prepare(path, &text::review::annotated(lang.plain(), &record, &review))?;
        save(path, &output, args.force, lang)?;
    }
    if args.json {
        return print(json(&review, &teaching, &record, lang));
    }
    let (record, review, teaching) = (&record, &review, &teaching);
    let text = ReviewText { lang, record, review, teaching, flag: "", has_diagrams: true };
    let moves = if args.all { text.moves() } else { say!(lang, "command.review.all") };
    print(format!("{}\n{}\n\n{moves}", text::command::heading(lang, record), text.lessons()))?;
    if has_others {
        print(say!(lang, "command.review.others", count = reading.games))?;
    }
    Ok(())
}

fn json(review: &Review, teaching: &Teaching, record: &Record, lang: Lang) -> serde_json::Value {
    let entry = |(_, judgement): (usize, &Judgement)| {
        json!({
            "move": judgement.turn.to_string(),
            "side": side_word(judgement.side),
            "verdict": judgement.verdict.name(),
            "reason": text::review::account(lang.plain(), judgement),
            "judged": judgement.standing == Standing::Judged,
            "cause": judgement.cause.map(Cause::name),
            "lowest_level": judgement.lowest_level,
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
    let lesson = |Lesson { index, slip, chapter }: &Lesson| {
        json!({
            "number": index + 1,
            "wrong": text::review::judgement(lang.plain(), slip),
            "better": text::review::better(lang.plain(), slip),
            "chapter": chapter.name(),
        })
    };
    let [x, o] = Side::BOTH.map(|side| review.accuracy(side).map(|it| rounded(it, 1)));
    json!({
        "moves": Vec::from_iter(review.judged().map(entry)),
        "choices": Vec::from_iter(review.choices.iter().map(choice)),
        "accuracy": { "x": x, "o": o },
        "turning_point": review.turning_point(record).map(|index| index + 1),
        "lessons": Vec::from_iter(teaching.lessons.iter().map(|it| it.index + 1)),
        "advice": Vec::from_iter(teaching.lessons.iter().map(lesson)),
        "level": teaching.level,
        "pupil": teaching.side.map(side_word),
        "well_played": teaching.praise.map(|praise| praise.index + 1),
        "opening_stones": review.recognised_stones,
        "losing_move": review.losing_move(record).map(|index| index + 1),
    })
}

fn sgf(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_other = Format::of_path(&path).is_some_and(|format| format != Format::Sgf);
    if is_other { Err("only SGF (.sgf) holds comments and variations") } else { Ok(path) }
}
