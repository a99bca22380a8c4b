//! `inarow best`: prints the move that a level plays.

use anyhow::anyhow;
use serde_json::json;

use super::args::{self, PositionArgs, SearchArgs};
use super::json::{rounded, strings, value_word};
use super::output::{interruption, print};
use crate::ai::{Level, Limits, Thinker};
use crate::coach;
use crate::ui::text::{self, Lang, say};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The level whose move to print: a number from 1 to 20, or a name
    #[arg(long, default_value = "master", value_parser = args::LevelParser)]
    level: Level,
    #[command(flatten)]
    search: SearchArgs,
    /// The memory that the search may use, in MiB [default: 64]
    #[arg(long, value_name = "MIB", value_parser = args::mebibytes())]
    memory: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, lang: Lang) -> anyhow::Result<()> {
    let game = args.position.read(lang)?.game;
    let limits = Limits { memory: args.memory, ..args.search.limits() };
    let (mut thinker, stop) = (Thinker::new(args.search.seed()), interruption()?);
    let line = thinker.choose(&game, args.level, &limits, &stop);
    let line = line.map(|line| coach::complete(&mut thinker, &game, line, &stop));
    let Some((line, side)) = line.zip(game.to_move()) else {
        return Err(anyhow!(say!(
            lang,
            "command.best.over",
            result = text::game::status(lang.plain(), &game, None)
        )));
    };
    if !args.json {
        return print(text::command::best(lang, &line, side));
    }
    print(json!({
        "move": line.point.to_string(),
        "score": line.score.number(),
        "chance": rounded(line.score.chance(), 3),
        "human_chance": rounded(line.score.human_chance(), 3),
        "proven": line.score.proven(side).map(value_word),
        "line": strings(&line.moves),
        "depth": line.depth,
        "nodes": line.nodes,
    }))
}
