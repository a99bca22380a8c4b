//! `inarow show`: prints a position and its result.

use serde_json::json;

use super::args::PositionArgs;
use super::json::{GameJson, side_word, strings};
use super::output::print;
use crate::engine::opening::NamedOpening;
use crate::engine::{Game, Outcome, Point, Side};
use crate::record::{Ending, Record};
use crate::ui::plain::board::with_points;
use crate::ui::text::{self, Lang};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Draw with ASCII characters only, as this command always does
    #[arg(long)]
    ascii: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, lang: Lang) -> anyhow::Result<()> {
    let reading = args.position.reading(lang)?;
    if args.json {
        return json(&reading.record, reading.games).print();
    }
    position(&reading.record, lang)?;
    let others = args.position.others(&reading, lang);
    others.map_or(Ok(()), |contents| print(text::command::contents(lang, &contents)))
}

/// Prints a record's heading, its board and the state of the game.
pub fn position(record: &Record, lang: Lang) -> anyhow::Result<()> {
    print(text::command::heading(lang, record))?;
    print(with_points(&record.game))?;
    print(text::command::standing(lang, record))
}

fn json(record: &Record, games: usize) -> GameJson<'_> {
    let game = &record.game;
    let (outcome, line) = match game.outcome() {
        Outcome::Continue => ("continue", &[][..]),
        Outcome::Win { side, line } => (side_word(*side), &line[..]),
        Outcome::Draw => ("draw", &[][..]),
    };
    let mut whole = GameJson::of(game);
    let json = &mut whole.keys;
    json["outcome"] = json!(outcome);
    json["to_move"] = json!(game.to_move().map(side_word));
    json["line"] = json!(strings(line));
    json["forbidden"] = json!(strings(forbidden(game)));
    json["foul"] = json!(game.foul().map(|foul| foul.to_string()));
    for side in Side::BOTH {
        let stones = game.setup().iter().filter(|stone| stone.1 == side).map(|stone| stone.0);
        json["setup"][side_word(side)] = json!(strings(stones));
        json["players"][side_word(side)] = json!(record.names[side.index()]);
    }
    let finish = record.finish();
    json["winner"] = json!(finish.map(|finish| finish.winner.map_or("draw", side_word)));
    json["ending"] = json!(finish.and_then(|finish| finish.ending).map(ending_word));
    json["opening"] = json!(NamedOpening::of(game).map(|named| named.to_string()));
    let opening = record.opening();
    json["opening_rule"] = json!(opening.as_ref().map(|opening| opening.rule().name()));
    json["opening_steps"] = json!(strings(opening.iter().flat_map(|opening| opening.actions())));
    json["date"] = json!(record.date);
    json["games"] = json!(games);
    let census = record.census();
    json["nodes"] = json!(census.moves);
    json["comments"] = json!(census.comments);
    whole
}

fn ending_word(ending: Ending) -> &'static str {
    match ending {
        Ending::Resignation(_) => "resignation",
        Ending::Time(_) => "time",
        Ending::Forfeit(_) => "forfeit",
        Ending::Draw => "agreement",
        Ending::Win(_) => "unstated",
    }
}

fn forbidden(game: &Game) -> Vec<Point> {
    let mut points: Vec<Point> = game.forbidden().map(|(point, _)| point).collect();
    points.sort();
    points
}
