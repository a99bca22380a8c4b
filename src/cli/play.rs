//! `inarow` with no command: starts or resumes a game according to the flags.

use super::args::PlayArgs;
use super::front::{PLAIN_PLAYERS, console, context, file_games, is_plain};
use super::show;
use crate::app::{SearchOptions, Session};
use crate::referee::Contest;
use crate::referee::player::Player;
use crate::store::Store;
use crate::ui::plain::Plain;
use crate::ui::tui::{self, Context, Events, FirstScreen};

pub(super) fn run(args: PlayArgs) -> anyhow::Result<()> {
    Store::locate().while_sweeping(|| play(args))
}

fn play(args: PlayArgs) -> anyhow::Result<()> {
    let options = args.search.options();
    if is_plain(&args.look, args.position.is_standard_input()) {
        return plain(&args, options);
    }
    let events = Events::new();
    let mut context = context(&args.look, options, &events);
    if let Some((start, rules)) = args.start(context.lang())? {
        let players = seats(&args, context.settings.players.clone());
        let clock = args.clock.or(context.settings.clock);
        context.remember_game(rules, Some(start), &players, clock);
        context.start(Contest::starting(rules, Some(start), players, clock), None);
    } else if args.position.is_given() || sets_players_or_clock(&args) {
        start_from_flags(&args, &mut context)?;
    } else {
        context.resume_or_start();
    }
    Ok(tui::run(context, &events, FirstScreen::Game)?)
}

/// Returns whether a flag sets a player or the clock.
fn sets_players_or_clock(args: &PlayArgs) -> bool {
    args.first.is_some() || args.second.is_some() || args.clock.is_given()
}

/// Returns the players from `--first` and `--second`, with `x` and `o` as the defaults.
fn seats(args: &PlayArgs, [x, o]: [Player; 2]) -> [Player; 2] {
    [args.first.clone().unwrap_or(x), args.second.clone().unwrap_or(o)]
}

/// Plays in plain mode. It reads no settings, so that a script behaves the same each time.
fn plain(args: &PlayArgs, options: SearchOptions) -> anyhow::Result<()> {
    let lang = args.look.language();
    let (players, clock) = (seats(args, PLAIN_PLAYERS), args.clock.or(None));
    let start = if let Some((start, rules)) = args.start(lang)? {
        Contest::starting(rules, Some(start), players, clock)
    } else {
        let record = args.position.read(lang)?;
        // Reading the record may have used up standard input, and then no game can start. So show
        // the position now.
        if args.position.is_standard_input() && !args.look.quiet {
            show::position(&record, lang)?;
        }
        Contest::new(&record.game, players, clock)
    };
    let session = Session::new(Store::locate(), options, None);
    Ok(Plain::new(console(&args.look, None), session).welcome(&start)?)
}

/// Starts the full screen on the position that the flags give. A finished game opens as a replay,
/// and so does a file unless a flag sets a player or the clock.
fn start_from_flags(args: &PlayArgs, context: &mut Context) -> anyhow::Result<()> {
    let (position, lang) = (&args.position, context.lang());
    let read = |given| position.read_with(given, lang);
    let players = seats(args, context.settings.players.clone());
    let clock = args.clock.or(context.settings.clock);
    let is_file = position.file.is_some();
    let mut readings = position.overrides().filled_from(context.settings.board).map(read);
    let fitting = if is_file { None } else { readings.find_map(Result::ok) };
    let reading = fitting.map_or_else(|| read(position.overrides()), Ok)?;
    let game = &reading.record.game;

    let board = if is_file { context.settings.board } else { game.rules() };
    // The last opening is reused only with the last board, not with one that the flags describe.
    let start = context.settings.opening.filter(|_| is_file || !position.is_given());
    context.remember_game(board, start, &players, clock);
    let all_games = (!sets_players_or_clock(args))
        .then(|| file_games(position, &reading, false, lang))
        .flatten();
    if !position.is_given() {
        context.start(Contest::starting(board, start, players, clock), None);
    } else if game.to_move().is_some() && (!is_file || sets_players_or_clock(args)) {
        context.start(Contest::new(game, players, clock), None);
    } else {
        context.replay(position.with_origin(reading.record, false, lang));
    }
    context.tell_remarks(&reading.remarks, all_games.is_some());
    context.list_games(all_games);
    Ok(())
}
