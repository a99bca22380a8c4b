//! `inarow study`: opens a position for study.

use super::args::{LookArgs, PositionArgs, SearchArgs};
use super::front::{PLAIN_PLAYERS, console, context, file_games, is_plain};
use crate::app::study::Study;
use crate::app::{SearchOptions, Session, facing};
use crate::engine::{Game, Rules};
use crate::record::{Reading, Record};
use crate::referee::Contest;
use crate::store::Store;
use crate::ui::plain::{Plain, PlainStudy};
use crate::ui::text::Lang;
use crate::ui::tui::{self, Events, FirstScreen};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    look: LookArgs,
}

pub fn run(args: Args, lang: Lang) -> anyhow::Result<()> {
    let options = args.search.options();
    let (store, position) = (Store::locate(), &args.position);
    if is_plain(&args.look, position.is_standard_input()) {
        let reading = position.is_given().then(|| position.reading(lang)).transpose()?;
        return plain(&args, study(&store, position, reading, lang), options);
    }
    let events = Events::new();
    let mut context = context(&args.look, options, &events);
    let lang = context.lang();
    let reading =
        position.is_given().then(|| position.read_with(position.overrides(), lang)).transpose()?;
    context.resume_or_start();
    let all_games = reading.as_ref().and_then(|it| file_games(position, it, true, lang));
    if let Some(reading) = &reading {
        context.tell_remarks(&reading.remarks, all_games.is_some());
    }
    let latest = reading.is_none().then(|| store.studies().ok()?.into_iter().next()).flatten();
    let latest = latest.and_then(|it| {
        Study::open(&store, &it, true).map_err(|error| context.report([error])).ok()?
    });
    context.study(latest.unwrap_or_else(|| study(&store, position, reading, lang)));
    context.list_games(all_games);
    Ok(tui::run(context, &events, FirstScreen::Game)?)
}

/// Creates a study of `reading`, or of an empty gomoku board if that is `None`.
fn study(store: &Store, position: &PositionArgs, reading: Option<Reading>, lang: Lang) -> Study {
    let empty = || Record::new(Game::new(Rules::GOMOKU));
    let record = reading.map_or_else(empty, |it| position.with_origin(it.record, true, lang));
    Study::new(store.clone(), record, None)
}

/// Runs a study in plain mode, and then the game that the user may start from it.
fn plain(args: &Args, study: Study, options: SearchOptions) -> anyhow::Result<()> {
    let mut desk = PlainStudy::new(console(&args.look, None), Store::locate(), options);
    let Some((game, level)) = desk.run(study)? else { return Ok(()) };
    let PlainStudy { console, store, .. } = desk;
    let players = facing(game.turn(), level, &PLAIN_PLAYERS);
    let session = Session::new(store, options, None);
    Ok(Plain::new(console, session).run_at_once(&Contest::new(&game, players, None))?)
}
