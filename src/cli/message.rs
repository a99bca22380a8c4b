//! `inarow message`: starts a game by message, goes on with one, or lists them.

use anyhow::anyhow;

use super::args::{GameArgs, PersonArgs};
use super::front::{console, context, is_plain};
use super::output;
use crate::app::{MessageSession, Notice, Session};
use crate::store::{Settings, Store};
use crate::ui::plain::Plain;
use crate::ui::text::{self, Lang, say};
use crate::ui::tui::{self, Events, FirstScreen};

const GAME_FLAGS: [&str; 4] = ["size", "win", "rule", "opening_rule"];

#[derive(clap::Args)]
pub struct Args {
    /// What your friend sent, even if a chat has wrapped it or put words around it. Without it,
    /// you start a new game
    #[arg(value_name = "TOKEN", conflicts_with_all = GAME_FLAGS)]
    words: Vec<String>,
    #[command(flatten)]
    game: GameArgs,
    /// List your unfinished games by message, each with its latest line
    #[arg(long, conflicts_with_all = GAME_FLAGS, conflicts_with = "words")]
    list: bool,
    #[command(flatten)]
    person: PersonArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (look, options) = (&args.person.look, args.person.options());
    if args.list {
        return list(look.language());
    } else if is_plain(look, false) {
        // Plain mode reads no settings, so that a script behaves the same each time.
        let store = Store::locate();
        let (message, notices) = open(&args, &store, &Settings::default(), look.language())?;
        let mut plain = Plain::new(console(look, None), Session::new(store, options, None));
        return Ok(plain.play_by_message(message, &notices)?);
    }
    let events = Events::new();
    let mut context = context(look, options, &events);
    let (message, notices) = open(&args, &context.store, &context.settings, context.lang())?;
    context.show_message_game(message);
    context.notify(notices);
    Ok(tui::run(context, &events, FirstScreen::Game)?)
}

/// Opens the game in the friend's line, or starts a new game if there is no line.
fn open(
    args: &Args,
    store: &Store,
    settings: &Settings,
    lang: Lang,
) -> anyhow::Result<(MessageSession, Vec<Notice>)> {
    let name = args.person.name()?;
    let (mut message, mut notices) = if args.words.is_empty() {
        let terms = args.game.terms(settings, lang)?;
        (MessageSession::start(store, terms, Default::default()), Vec::new())
    } else {
        let received = MessageSession::receive(store, &args.words.join(" "));
        received.map_err(|refusal| anyhow!(text::notice::notice(lang.plain(), &refusal)))?
    };
    notices.extend(name.into_iter().flat_map(|name| message.rename(&name)));
    Ok((message, notices))
}

fn list(lang: Lang) -> anyhow::Result<()> {
    let games = Store::locate().open_message_games();
    for stored in &games {
        let [name, state] = text::message::summary(lang, &stored.game);
        let heading = say!(lang, "message.list.heading", name = name, state = state);
        output::print(format!("{heading}\n{}\n", stored.game.line()))?;
    }
    output::print(lang.get(if games.is_empty() { "message.list.none" } else { "message.list.how" }))
}
