//! `inarow best`: prints the move that a level plays, or several of the best moves.

use anyhow::anyhow;
use serde_json::json;

use super::args::{self, PositionArgs, SearchArgs};
use super::json::{rounded, strings, value_word};
use super::output::{UsageError, interruption, print};
use crate::ai::{Level, Limits, Line, LineRequest, Thinker, master_limits};
use crate::coach;
use crate::engine::{Game, Move, Rules, Side};
use crate::record::list;
use crate::ui::text::{self, Lang, say};

/// No position has more moves than this.
const MAX_LINES: usize = Rules::MAX_SIDE * Rules::MAX_SIDE;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The level whose move to print: a number from 1 to 20, or a name
    #[arg(long, default_value = "master", value_parser = args::LevelParser)]
    level: Level,
    /// Print the N best moves at full strength, each with its score and its line
    #[arg(long, value_name = "N", conflicts_with = "level", value_parser = args::within(1..=MAX_LINES))]
    lines: Option<usize>,
    /// Leave these moves out, such as "h8 i9"
    #[arg(long, value_name = "LIST", conflicts_with = "level")]
    exclude: Option<String>,
    /// Print the moves that keep the position most even, instead of the best ones
    #[arg(long, conflicts_with = "level")]
    even: bool,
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
    let Some(side) = game.to_move() else {
        let result = text::game::status(lang.plain(), &game, None);
        return Err(anyhow!(say!(lang, "command.best.over", result = result)));
    };
    let lines = match line_request(&args, &game, lang)? {
        Some(request) => thinker.analyse_with(
            &game,
            &request,
            &master_limits(&game, &limits),
            &stop,
            &mut |_| (),
        ),
        None => Vec::from_iter(thinker.choose(&game, args.level, &limits, &stop)),
    };
    let lines =
        Vec::from_iter(lines.into_iter().map(|it| coach::complete(&mut thinker, &game, it, &stop)));
    let best =
        lines.first().ok_or_else(|| UsageError(say!(lang, "study.analysis.all_excluded")))?;
    if !args.json {
        return print(match args.lines {
            Some(_) => text::command::best_lines(lang, &lines, side),
            None => text::command::best(lang, best, side),
        });
    }
    let mut report = line_json(best, side);
    report["nodes"] = json!(best.nodes);
    if args.lines.is_some() {
        report["lines"] = lines.iter().map(|line| line_json(line, side)).collect();
    }
    print(report)
}

/// Returns the lines that the flags ask for, or `None` if they ask only for a level's move.
fn line_request(args: &Args, game: &Game, lang: Lang) -> Result<Option<LineRequest>, UsageError> {
    let refusal = |why: String| UsageError(format!("--exclude: {why}"));
    let mut excluded = Vec::new();
    for typed in args.exclude.iter().flat_map(|it| it.split([' ', ','])).filter(|it| !it.is_empty())
    {
        let moves = match text::typed::column(typed, game.rules()) {
            Some(column) => vec![Move::Place(game.landing(column))],
            None => list::parse(typed).map_err(|why| refusal(text::record::error(lang, &why)))?,
        };
        for point in moves.into_iter().filter_map(Move::point) {
            game.check(point).map_err(|why| refusal(text::game::illegal(lang.plain(), why)))?;
            excluded.push(point);
        }
    }
    let request = LineRequest {
        excluded,
        keep_even: args.even,
        ..LineRequest::best(args.lines.unwrap_or(1))
    };
    Ok(Some(request).filter(|it| args.lines.is_some() || *it != LineRequest::best(1)))
}

fn line_json(line: &Line, side: Side) -> serde_json::Value {
    json!({
        "move": line.point.to_string(),
        "score": line.score.number(),
        "chance": rounded(line.score.chance(), 3),
        "human_chance": rounded(line.score.human_chance(), 3),
        "proven": line.score.proven(side).map(value_word),
        "line": strings(&line.moves),
        "depth": line.depth,
    })
}
