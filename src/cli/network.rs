//! `inarow host` and `inarow join`: play a friend over the network.

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::mpsc::sync_channel;
use std::time::Duration;

use anyhow::anyhow;

use super::args::{ClockArgs, GameArgs, PersonArgs};
use super::front::{console, context, is_plain};
use super::output;
use crate::app::{HostPlan, JoinState, Joining, NetworkSession, Session};
use crate::net::link::{Address, Invitation, LinkError};
use crate::net::shared_game::Terms;
use crate::record::list;
use crate::store::{Settings, Store};
use crate::sys::waker::Waker;
use crate::ui::plain::Plain;
use crate::ui::text::{self, Lang, say};
use crate::ui::tui::{self, Events, FirstScreen};

/// How often `join` checks whether it has connected.
const POLL_INTERVAL: Duration = Duration::from_millis(2);

#[derive(clap::Args)]
pub struct HostArgs {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    clock: ClockArgs,
    /// The address to listen on; port 0 picks a free port [default: every address, port 15155]
    #[arg(long, value_name = "IP:PORT", value_parser = socket)]
    listen: Option<SocketAddr>,
    /// Also ask your home router to forward the port until you leave, and show the public address
    #[arg(long)]
    anywhere: bool,
    /// Start a new game, even if an unfinished one matches the other flags
    #[arg(long)]
    new: bool,
    #[command(flatten)]
    person: PersonArgs,
}

#[derive(clap::Args)]
pub struct JoinArgs {
    /// The host's IP address or name, with :PORT unless that is 15155
    address: String,
    /// The nine digits that the host was shown, with or without spaces or hyphens
    #[arg(allow_hyphen_values = true)]
    code: String,
    /// The remaining parts of a code that was typed with spaces, which the shell splits.
    #[arg(hide = true, allow_negative_numbers = true)]
    rest_of_code: Vec<String>,
    #[command(flatten)]
    person: PersonArgs,
}

/// What a front end provides for starting a network session.
struct FrontEnd<'a> {
    store: &'a Store,
    /// The stored settings, or the defaults in plain mode, so that a script behaves the same each
    /// time.
    settings: &'a Settings,
    name: Option<String>,
    waker: &'a Waker,
    lang: Lang,
}

pub fn host(args: HostArgs) -> anyhow::Result<()> {
    #[cfg(unix)]
    if args.anywhere && is_plain(&args.person.look, false) {
        close_router_on_signal()?;
    }
    run(&args.person, args.listen, |FrontEnd { store, settings, name, waker, lang }| {
        let mut errors = Vec::new();
        let earlier =
            store.network_game_to_host(|it| it.has_terms(|terms| args.allows(terms)), &mut errors);
        errors.iter().for_each(|it| output::warn(&text::notice::store_error(lang, it)));
        let terms = match &earlier {
            Some((stored, _)) => stored.terms,
            None => {
                Terms { clock: args.clock.or(settings.clock), ..args.game.terms(settings, lang)? }
            }
        };
        let plan = HostPlan { terms, listen: args.listen, name, is_from_anywhere: args.anywhere };
        NetworkSession::host(store, plan, earlier, waker).map_err(|error| link_error(&error, lang))
    })
}

pub fn join(args: JoinArgs) -> anyhow::Result<()> {
    run(&args.person, None, |FrontEnd { store, name, waker, lang, .. }| {
        let code = list::join([&args.code].into_iter().chain(&args.rest_of_code));
        let parts = code.parse().and_then(|code| Ok((args.address.parse()?, code)));
        let (address, code): (Address, _) = parts.map_err(|error| link_error(&error, lang))?;
        let spinner = output::progress(None);
        spinner.set_message(say!(lang, "friend.calling", address = address));
        let mut joining = Joining::start(store, Invitation { address, code }, name, waker);
        let joined = loop {
            let was_announced = joining.awaits_consent();
            match joining.poll() {
                JoinState::Waiting(still) => joining = still,
                JoinState::Failed(error) => break Err(link_error(&error, lang)),
                JoinState::Joined(network) => break Ok(*network),
            }
            if joining.awaits_consent() && !was_announced {
                spinner.suspend(|| output::warn(lang.get("friend.applicant.waiting")));
            }
            std::thread::sleep(POLL_INTERVAL);
        };
        spinner.finish_and_clear();
        joined
    })
}

/// Makes Ctrl-C and its like remove the router's mapping before they end the program. The full
/// screen handles these signals itself.
#[cfg(unix)]
fn close_router_on_signal() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, TERM_SIGNALS};
    let mut signals = signal_hook::iterator::Signals::new(TERM_SIGNALS.iter().chain([&SIGHUP]))?;
    let close = move || {
        for signal in signals.forever() {
            crate::net::router::remove_all_mappings();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(close).map(drop)
}

/// Starts a network session with `set_up`, and plays it. The full screen opens only after `set_up`
/// has succeeded, so that a failure gives an error message and an exit status.
fn run(
    person: &PersonArgs,
    listen: Option<SocketAddr>,
    set_up: impl FnOnce(FrontEnd) -> anyhow::Result<NetworkSession>,
) -> anyhow::Result<()> {
    let (options, lang, name) = (person.options(), person.look.language(), person.name()?);
    if is_plain(&person.look, false) {
        let (wake, woken) = sync_channel(1);
        let waker: Waker = Arc::new(move || wake.try_send(()).unwrap_or_default());
        let (store, settings) = (Store::locate(), &Settings::default());
        let network = set_up(FrontEnd { store: &store, settings, name, waker: &waker, lang })?;
        let session = Session::new(store, options, None);
        let mut plain = Plain::new(console(&person.look, Some(waker)), session);
        return Ok(plain.play_network(network, &woken, io::stdin().is_terminal())?);
    }
    let events = Events::new();
    let mut context = context(&person.look, options, &events);
    let network = set_up(FrontEnd {
        store: &context.store,
        settings: &context.settings,
        name: name.or(context.name_for_friends()),
        waker: &context.waker,
        lang: context.lang(),
    })?;
    context.environment.listen = listen;
    context.start_network(network);
    Ok(tui::run(context, &events, FirstScreen::Game)?)
}

impl HostArgs {
    /// Returns whether the flags allow resuming an unfinished game with these terms.
    fn allows(&self, terms: Terms) -> bool {
        !self.new && self.game.allows(terms) && self.clock.or(terms.clock) == terms.clock
    }
}

fn link_error(error: &LinkError, lang: Lang) -> anyhow::Error {
    anyhow!(text::friend::link_error(lang, error))
}

fn socket(text: &str) -> Result<SocketAddr, &'static str> {
    let address = text.replacen("localhost", "127.0.0.1", 1).parse::<Address>().ok();
    address
        .and_then(|it| it.socket())
        .ok_or("give an IP address and a port, such as 0.0.0.0:15155 or [::1]:0")
}
