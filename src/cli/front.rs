//! Chooses between the full screen and plain mode, and sets either up from the flags.

use std::fs::File;
use std::io::{self, BufReader, IsTerminal, StdoutLock};

use super::args::{LookArgs, PositionArgs};
use crate::ai::Level;
use crate::app::{Practice, PuzzleRequest, SearchOptions};
use crate::record::Reading;
use crate::referee::player::Player;
use crate::store::{Charset, Settings, Store};
use crate::sys::waker::Waker;
use crate::ui::plain::{Console, Keyboard};
use crate::ui::text::{self, Lang};
use crate::ui::tui::{
    self, ColourDepth, Context, Environment, Events, FileGames, FirstScreen, is_in_multiplexer,
};

/// Who plays X and O in plain mode unless flags say otherwise. `auto` would depend on stored
/// results, and a script must behave the same each time.
pub const PLAIN_PLAYERS: [Player; 2] = [Player::HUMAN, Player::of(Level::Medium)];

/// Returns whether to use plain mode. If `input_is_record`, standard input holds a game record, and
/// the full screen reads keys from the controlling terminal instead.
pub fn is_plain(look: &LookArgs, input_is_record: bool) -> bool {
    let has_keys = io::stdin().is_terminal()
        || (input_is_record && cfg!(unix) && File::open("/dev/tty").is_ok());
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    look.plain || look.quiet || is_dumb || !has_keys || !io::stdout().is_terminal()
}

/// Creates plain mode's console on standard input and output. `waker` is called for each line that
/// is typed.
pub fn console(look: &LookArgs, waker: Option<Waker>) -> Console<StdoutLock<'static>> {
    let input = BufReader::new(io::stdin());
    let keyboard = match waker {
        Some(waker) => Keyboard::waking(input, waker),
        None => Keyboard::new(input),
    };
    let is_at_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let (output, lang) = (io::stdout().lock(), look.language());
    Console { keyboard, output, lang, is_quiet: look.quiet, is_at_terminal }
}

/// Creates the full screen's context from the stored settings. `--lang` and `--ascii` are saved as
/// settings.
pub fn context(look: &LookArgs, options: SearchOptions, events: &Events) -> Context {
    let store = Store::locate();
    let (settings, error) = store.load::<Settings>();
    let mut context = Context::new(store, settings, options, events.waker());
    context.environment = Environment {
        locale: Lang::from_locale(),
        utf8: text::locale_is_utf8(),
        depth: ColourDepth::from_environment(),
        is_multiplexed: is_in_multiplexer(),
        graphics: look.graphics,
        ..Environment::default()
    };
    context.remember(|settings| {
        if let Some(lang) = look.lang {
            settings.language = Some(lang.code().into());
        }
        if look.ascii {
            settings.look = Charset::Ascii;
        }
    });
    context.report(error);
    context
}

/// Returns all games of the file that `reading` came from, or `None` if it has only that one.
pub fn file_games(
    position: &PositionArgs,
    reading: &Reading,
    is_for_study: bool,
    lang: Lang,
) -> Option<FileGames> {
    let path = position.file.clone().filter(|_| !position.is_standard_input());
    let file = path.map(|path| (path, position.for_file(position.overrides(), lang)));
    position.others(reading, lang).map(|contents| FileGames { contents, file, is_for_study })
}

/// Opens the puzzles or the course.
pub fn practise(look: LookArgs, options: SearchOptions, first: FirstScreen) -> anyhow::Result<()> {
    if !is_plain(&look, false) {
        let events = Events::new();
        let mut context = context(&look, options, &events);
        context.resume_or_start();
        return Ok(tui::run(context, &events, first)?);
    }
    let (store, mut console) = (Store::locate(), console(&look, None));
    let request = match first {
        FirstScreen::Puzzles(request) => request,
        FirstScreen::Course(chapter) => return Ok(console.course(&store, chapter)?),
        FirstScreen::Game => PuzzleRequest::default(),
    };
    let (practice, error) = Practice::new(&store, request, options.seed);
    console.report(error)?;
    Ok(console.puzzles(practice)?)
}
