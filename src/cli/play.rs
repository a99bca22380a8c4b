//! `inarow` with no command, and those for practice: wiring the flags to a front end.

use std::fs::File;
use std::io::{self, BufReader, IsTerminal};

use super::args::{LookArgs, PlayArgs, PositionArgs};
use super::show;
use crate::contest::Contest;
use crate::engine::{Rule, Rules};
use crate::plain::{Keyboard, Plain, Tutor};
use crate::play::{Practice, SearchOptions, Session};
use crate::player::Player;
use crate::record::{Overrides, Reading};
use crate::store::{Look, Settings, Store};
use crate::text::{self, Lang};
use crate::tui::{self, Context, Depth, Events, FirstScreen, Offer};

pub(super) fn run(args: PlayArgs) -> anyhow::Result<()> {
    Store::locate().while_sweeping(|| play(args))
}

fn play(args: PlayArgs) -> anyhow::Result<()> {
    let options =
        SearchOptions { limits: args.search.limits(), time: None, seed: args.search.seed() };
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
    } else if args.position.is_given() || names_the_contest(&args) {
        start_from_flags(&args, &mut context)?;
    } else {
        context.resume_or_start();
    }
    Ok(tui::run(context, &events, FirstScreen::Game)?)
}

/// Opens the puzzles or the course.
pub(super) fn practise(
    look: LookArgs,
    options: SearchOptions,
    first: FirstScreen,
) -> anyhow::Result<()> {
    if !is_plain(&look, false) {
        let events = Events::new();
        let mut context = context(&look, options, &events);
        context.resume_or_start();
        return Ok(tui::run(context, &events, first)?);
    }
    let (store, keyboard) = (Store::locate(), Keyboard::new(BufReader::new(io::stdin())));
    let mut tutor = Tutor {
        keyboard,
        output: io::stdout().lock(),
        lang: look.language(),
        is_quiet: look.quiet,
    };
    let FirstScreen::Puzzles(wish) = first else { return Ok(tutor.course(&store)?) };
    let (practice, trouble) = Practice::new(&store, wish, options.seed);
    tutor.report(trouble)?;
    Ok(tutor.puzzles(practice)?)
}

/// Where standard input holds the record, keys can still come from the controlling terminal.
pub(super) fn is_plain(look: &LookArgs, input_is_record: bool) -> bool {
    let has_keys = io::stdin().is_terminal()
        || (input_is_record && cfg!(unix) && File::open("/dev/tty").is_ok());
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    look.plain || look.quiet || is_dumb || !has_keys || !io::stdout().is_terminal()
}

fn names_the_contest(args: &PlayArgs) -> bool {
    args.first.is_some() || args.second.is_some() || args.clock.is_given()
}

/// The players that the flags name, and for the rest the usual ones.
fn seats(args: &PlayArgs, [x, o]: [Player; 2]) -> [Player; 2] {
    [args.first.clone().unwrap_or(x), args.second.clone().unwrap_or(o)]
}

/// Plain mode reads no settings, so that a script does the same each time.
fn plain(args: &PlayArgs, options: SearchOptions) -> anyhow::Result<()> {
    let lang = args.look.language();
    let (players, clock) = (seats(args, Settings::default().players), args.clock.or(None));
    let start = if let Some((start, rules)) = args.start(lang)? {
        Contest::starting(rules, Some(start), players, clock)
    } else {
        let record = args.position.read(lang)?;
        // No line may be left to start the game with.
        if args.position.is_standard_input() && !args.look.quiet {
            show::position(&record, lang)?;
        }
        Contest::new(&record.game, players, clock)
    };
    let session = Session::new(Store::locate(), options, None);
    let keyboard = Keyboard::new(BufReader::new(io::stdin()));
    Ok(Plain { keyboard, output: io::stdout().lock(), lang, is_quiet: args.look.quiet, session }
        .run(&start)?)
}

pub(super) fn context(look: &LookArgs, options: SearchOptions, events: &Events) -> Context {
    let store = Store::locate();
    let (settings, trouble) = store.load::<Settings>();
    let mut context = Context::new(store, settings, options, events.waker());
    context.locale = Lang::from_locale();
    context.utf8 = text::locale_is_utf8();
    context.depth = Depth::from_environment();
    context.remember(|settings| {
        if let Some(lang) = look.lang {
            settings.language = Some(lang.code().into());
        }
        if look.ascii {
            settings.look = Look::Ascii;
        }
    });
    context.report(trouble);
    context
}

fn start_from_flags(args: &PlayArgs, context: &mut Context) -> anyhow::Result<()> {
    let (position, lang) = (&args.position, context.lang());
    let read = |given| position.read_with(given, lang);
    let players = seats(args, context.settings.players.clone());
    let clock = args.clock.or(context.settings.clock);
    let is_file = position.file.is_some();
    let mut readings = completions(position.overrides(), context.settings.board).map(read);
    let fitting = if is_file { None } else { readings.find_map(Result::ok) };
    let reading = fitting.map_or_else(|| read(position.overrides()), Ok)?;
    let game = &reading.record.game;

    let board = if is_file { context.settings.board } else { game.rules() };
    // The last opening goes with the last board, and with no other that a flag names.
    let start = context.settings.opening.filter(|_| is_file || !position.is_given());
    context.remember_game(board, start, &players, clock);
    if !names_the_contest(args) {
        offer(position, &reading, false, context);
    }
    if !position.is_given() {
        context.start(Contest::starting(board, start, players, clock), None);
    } else if game.to_move().is_some() && (!is_file || names_the_contest(args)) {
        context.start(Contest::new(game, players, clock), None);
    } else {
        context.replay(reading.record);
    }
    context.tell_remarks(&reading.remarks);
    Ok(())
}

/// Lists the games of a file that has several.
pub(super) fn offer(
    position: &PositionArgs,
    reading: &Reading,
    is_for_study: bool,
    context: &mut Context,
) {
    let (lang, path) =
        (context.lang(), position.file.clone().filter(|_| !position.is_standard_input()));
    let file = path.map(|path| (path, position.for_file(position.overrides(), lang)));
    context.to_choose =
        position.others(reading, lang).map(|contents| Offer { contents, file, is_for_study });
}

/// The flags with what they leave open taken from the last board: as much of it as possible first.
/// Its k goes only with its size, since three in a row on 15x15 is not what `--size 15` asks for.
/// Nor does a board go into or out of gravity.
pub(super) fn completions(flags: Overrides, last: Rules) -> impl Iterator<Item = Overrides> {
    let is_alike = flags.rule.is_none_or(|rule| (rule == Rule::Gravity) == last.has_gravity());
    let size = is_alike.then_some((last.width(), last.height()));
    let with_rule = Overrides { rule: flags.rule.or(Some(last.rule())), ..flags };
    let with_size = |given: Overrides| Overrides { size: given.size.or(size), ..given };
    let with_win = |given: Overrides| match is_alike && given.size == size {
        true => Overrides { win: given.win.or(Some(last.win())), ..given },
        false => given,
    };
    [with_win(with_size(with_rule)), with_win(with_size(flags)), with_rule].into_iter()
}
