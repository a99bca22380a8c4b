//! Choosing between the full screen and plain mode, and setting either up from the flags.

use std::fs::File;
use std::io::{self, BufReader, IsTerminal, StdoutLock};

use super::args::{LookArgs, PositionArgs};
use crate::app::SearchOptions;
use crate::engine::{Rule, Rules};
use crate::record::{Overrides, Reading};
use crate::store::{Look, Settings, Store};
use crate::sys::waker::Waker;
use crate::ui::plain::{Console, Keyboard};
use crate::ui::text::{self, Lang};
use crate::ui::tui::{Context, Depth, Environment, Events, FileGames};

/// Where standard input holds the record, keys can still come from the controlling terminal.
pub fn is_plain(look: &LookArgs, input_is_record: bool) -> bool {
    let has_keys = io::stdin().is_terminal()
        || (input_is_record && cfg!(unix) && File::open("/dev/tty").is_ok());
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    look.plain || look.quiet || is_dumb || !has_keys || !io::stdout().is_terminal()
}

/// `waker` is called for each line that is typed.
pub fn console(look: &LookArgs, waker: Option<Waker>) -> Console<StdoutLock<'static>> {
    let input = BufReader::new(io::stdin());
    let keyboard = match waker {
        Some(waker) => Keyboard::waking(input, waker),
        None => Keyboard::new(input),
    };
    Console { keyboard, output: io::stdout().lock(), lang: look.language(), is_quiet: look.quiet }
}

pub fn context(look: &LookArgs, options: SearchOptions, events: &Events) -> Context {
    let store = Store::locate();
    let (settings, trouble) = store.load::<Settings>();
    let mut context = Context::new(store, settings, options, events.waker());
    context.environment = Environment {
        locale: Lang::from_locale(),
        utf8: text::locale_is_utf8(),
        depth: Depth::from_environment(),
        listen: None,
    };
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

/// The flags with what they leave open taken from the last board: as much of it as possible first.
/// Its k goes only with its size, since three in a row on 15x15 is not what `--size 15` asks for.
/// Nor does a board go into or out of gravity.
pub fn filled_from_last(flags: Overrides, last: Rules) -> impl Iterator<Item = Overrides> {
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
