//! `inarow puzzle`: opens, lists or prints the puzzles.

use serde_json::json;

use super::args::{self, BoardArgs, LookArgs, one_of};
use super::front::practise;
use super::json::{GameJson, strings};
use super::output::print;
use super::worksheet;
use crate::ai::Limits;
use crate::app::{PuzzleRequest, SearchOptions, today};
use crate::coach::{Difficulty, Puzzle, Selection, Theme, daily, puzzles};
use crate::engine::Placement;
use crate::ui::text::{self, Lang};
use crate::ui::tui::FirstScreen;

#[derive(clap::Args)]
#[command(mut_arg("size", |it| it.help("Only puzzles on this board")))]
#[command(mut_arg("win", |it| it.help("Only puzzles with this many in a row")))]
#[command(mut_arg("rule", |it| it.help("Only puzzles under this rule")))]
pub struct Args {
    /// Only puzzles of this theme [default: any; in a list, any but defend]
    #[arg(long, ignore_case = true, value_parser = one_of(Theme::BUILT_IN, Theme::name))]
    theme: Option<Theme>,
    #[command(flatten)]
    board: BoardArgs,
    /// Only the easiest, the middle or the hardest third of each theme
    #[arg(long, ignore_case = true, value_parser = one_of(Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,
    /// Today's puzzle, which is the same for everyone
    #[arg(long, conflicts_with_all = ["theme", "size", "win", "rule", "difficulty"])]
    daily: bool,
    /// List the puzzles instead of opening them
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    sheet: worksheet::Args,
    /// List the puzzles as one JSON object, with their solutions; with --output, name the file
    #[arg(long)]
    json: bool,
    /// The same seed and progress give the same order of puzzles; the same seed gives the same
    /// worksheet [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many threads the analysis searches on [default: every core]
    #[arg(long, value_name = "N", value_parser = args::threads())]
    threads: Option<usize>,
    #[command(flatten)]
    look: LookArgs,
}

pub fn run(args: Args, lang: Lang) -> anyhow::Result<()> {
    let selection =
        Selection { theme: args.theme, board: args.board.overrides(), difficulty: args.difficulty };
    let seed = args.seed.unwrap_or_else(rand::random);
    if let Some(path) = &args.sheet.output {
        args.sheet.write(path, selection, args.daily, seed, lang)?;
        return if args.json { print(json!({ "output": path.to_string_lossy() })) } else { Ok(()) };
    }
    // Scripts that list puzzles without a theme expect every solution to be a win, so defences are
    // left out. Gravity's puzzles are left out too, unless a flag asks for them.
    let wants_gravity = selection.board.rule.is_some()
        || selection.board.size.is_some()
        || args.theme.is_some_and(Theme::needs_gravity);
    let is_listed = |it: &&Puzzle| {
        selection.accepts(it)
            && (args.theme.is_some() || !it.theme.is_defence())
            && match it.game.rules().placement() {
                Placement::Free => true,
                Placement::Gravity => wants_gravity,
            }
    };
    let listed = if args.daily {
        vec![daily(today())]
    } else {
        puzzles().iter().filter(is_listed).collect()
    };
    if args.json {
        return print(json!({ "puzzles": Vec::from_iter(listed.into_iter().map(json)) }));
    }
    anyhow::ensure!(
        puzzles().iter().any(|it| selection.accepts(it)),
        lang.get("practice.puzzle.none")
    );
    if args.list {
        return listed
            .into_iter()
            .try_for_each(|puzzle| print(text::command::puzzle(lang, puzzle)));
    }
    let limits = Limits { threads: args.threads, ..Limits::default() };
    let options = SearchOptions { limits, time: None, seed };
    practise(
        args.look,
        options,
        FirstScreen::Puzzles(PuzzleRequest { selection, is_daily: args.daily, is_due: false }),
    )
}

fn json(puzzle: &Puzzle) -> serde_json::Value {
    let mut json = json!(GameJson::of(&puzzle.game));
    json["id"] = json!(puzzle.id);
    json["solution"] = json!(strings(&puzzle.solution));
    if puzzle.theme.is_defence() {
        json["holds"] =
            std::mem::replace(&mut json["solution"], json!(strings(puzzle.solution.first())));
    }
    // Scripts that read the list do not know the theme `quiet`, so such a puzzle is listed under
    // `threats`, with a separate key `quiet`.
    let is_quiet = puzzle.theme == Theme::Quiet;
    json["theme"] = json!(if is_quiet { Theme::Threats } else { puzzle.theme }.name());
    json["quiet"] = json!(is_quiet);
    json["rating"] = json!(puzzle.rating);
    json["difficulty"] = json!(Difficulty::of(puzzle).name());
    json
}
