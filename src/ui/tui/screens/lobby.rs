//! The screen on which a host copies the invitation and waits for the friend to connect.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::{Flow, Screen, with_shared};
use crate::app::{NetworkSession, Presence, Reach};
use crate::net::link::Invitation;
use crate::net::shared_game::{HOST, Terms};
use crate::store::StoredNetworkGame;
use crate::ui::actions::{Action, Scope};
use crate::ui::text::{self, say};
use crate::ui::tui::Context;
use crate::ui::tui::canvas::{Canvas, Note, paragraphs, scrolled, split_top};
use crate::ui::tui::footer::{self, KeyHint};
use crate::ui::tui::input::Input;

pub struct Lobby {
    chosen: usize,
    first_row: usize,
    was_friend_here: bool,
    /// From where the host could be reached at the last poll.
    reach: Reach,
    /// The friend's name in another unfinished network game, which the host can resume instead.
    other_game: Option<String>,
}

impl Lobby {
    pub fn new(context: &Context) -> Lobby {
        let other = context.store.network_game_to_host(|it| it.is_open, &mut Vec::new());
        let friend = |stored: StoredNetworkGame| {
            text::friend::as_object(context.lang(), &stored.players()[1])
        };
        Lobby {
            chosen: 0,
            first_row: 0,
            was_friend_here: is_friend_here(context),
            reach: Reach::Local,
            other_game: other.map(|it| friend(it.0)),
        }
    }

    fn copy(&self, context: &mut Context) {
        let lines = context.session.network().map(NetworkSession::invitations).unwrap_or_default();
        if let Some(line) = lines.get(self.chosen) {
            context.copy(line.to_string(), "friend.lobby.copied");
        }
    }

    fn heading(&self, canvas: &Canvas, network: &NetworkSession) -> Vec<Note> {
        let (lang, contest) = (canvas.lang, network.shared_game().contest());
        let mut lines = vec![(text::friend::terms(lang, Terms::of(contest)), Style::new().bold())];
        let name = contest.player(HOST).own_name().map(text::safe);
        let name = name.map_or(say!(lang, "friend.lobby.no_name"), |it| {
            say!(lang, "friend.lobby.name", name = it)
        });
        let game = match &self.other_game {
            _ if network.has_met() => Some(text::friend::resuming(canvas.wording(), network)),
            Some(friend) => Some(say!(lang, "friend.lobby.other_game", name = friend)),
            None => None,
        };
        lines.push((name, Style::new()));
        lines.extend(game.map(|words| (words, canvas.palette.accent())));
        lines.push(Note::default());
        lines
    }

    /// Draws the list of the host's addresses, and returns the area below the list.
    fn draw_addresses(&mut self, canvas: &mut Canvas, area: Rect, lines: &[Invitation]) -> Rect {
        let [list, rest] = split_top(area, (lines.len() as u16).min(area.height / 2));
        self.first_row = scrolled(self.first_row, self.chosen, list.height.into(), lines.len());
        for ((index, line), row) in lines.iter().enumerate().skip(self.first_row).zip(list.rows()) {
            let style = if index == self.chosen { canvas.palette.selected() } else { Style::new() };
            canvas.line(row, 0, Span::styled(line.address.to_string(), style));
            canvas.targets.push((row, Input::Row(index)));
            if index == self.chosen {
                canvas.pointer(row);
            }
        }
        rest
    }
}

fn can_start_anew(network: &NetworkSession) -> bool {
    network.presence() == Presence::Awaited && network.has_met()
}

/// Returns the notes that stand before the invitation while the router is asked, or if it fails.
/// A short screen leaves out the advice, which the footer gives too.
fn router_notes(canvas: &Canvas, reach: Reach, is_tall: bool) -> Vec<Note> {
    let (lang, palette) = (canvas.lang, canvas.palette);
    match reach {
        Reach::Local | Reach::Anywhere(_) => Vec::new(),
        Reach::Asking => {
            vec![(say!(lang, "friend.router.asking"), palette.accent()), Note::default()]
        }
        Reach::Failed(why) if !is_tall => {
            vec![(text::friend::router(lang, Err(why)), palette.bad())]
        }
        Reach::Failed(why) => vec![
            (text::friend::router(lang, Err(why)), palette.bad()),
            (say!(lang, "friend.router.instead"), palette.accent()),
            Note::default(),
        ],
    }
}

fn is_friend_here(context: &Context) -> bool {
    context.session.presence() == Some(Presence::Here)
}

/// Draws the notes at the top of `area`, and returns the area below them.
fn write(canvas: &mut Canvas, area: Rect, notes: &[Note]) -> Rect {
    let lines = paragraphs(notes, area.width);
    let [_, rest] = split_top(area, lines.len() as u16);
    canvas.lines(area, lines);
    rest
}

impl Screen for Lobby {
    fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        let Some(network) = context.session.network() else { return Flow::Pass(input) };
        let (is_awaited, last) = (network.is_in_lobby(), network.invitations().len());
        let terms = Terms::of(context.contest());
        // Another game that is chosen on this screen is offered as widely as the current one.
        let is_from_anywhere = network.reach() != Reach::Local;
        match input {
            Input::Do(Action::CopyLine) => self.copy(context),
            Input::Do(Action::OpenRouter) => context.open_router(),
            Input::Do(Action::MessageInstead) if is_awaited => context.start_by_message(terms),
            Input::Esc if is_awaited => context.leave_friend(),
            Input::Do(Action::SetName) => context.ask_for_name(),
            Input::Do(Action::NewGame) if can_start_anew(network) => {
                context.host(terms, is_from_anywhere, |_| false)
            }
            Input::Do(Action::ResumeSaved) if !network.has_met() && self.other_game.is_some() => {
                context.host(terms, is_from_anywhere, |stored| stored.is_open)
            }
            Input::Row(index) => self.chosen = index.min(last.saturating_sub(1)),
            Input::Do(Action::NewGame) => {}
            _ => {
                let Some(rows) = input.rows(10) else { return Flow::Pass(input) };
                self.chosen = self.chosen.saturating_add_signed(rows).min(last.saturating_sub(1));
            }
        }
        Flow::Done
    }

    fn poll(&mut self, context: &mut Context) {
        let reach = context.session.network().map_or(Reach::Local, NetworkSession::reach);
        if std::mem::replace(&mut self.reach, reach) != reach {
            // This screen states the router's answer itself, and the addresses have changed.
            context.messages.clear();
            self.chosen = 0;
        }
        let is_here = is_friend_here(context);
        if !std::mem::replace(&mut self.was_friend_here, is_here) && is_here {
            context.show_game();
        } else if context.session.network().and_then(NetworkSession::applicant).is_some() {
            // The game screen asks whether to admit the applicant.
            context.messages.clear();
            context.show_game();
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let Some(network) = context.session.network() else { return };
        let (lang, palette, lines) = (canvas.lang, canvas.palette, network.invitations());
        let inside = canvas.panel(canvas.area, lang.get("friend.lobby.title"), false);
        let (blank, is_tall) = ((String::new(), Style::new()), inside.height >= 16);
        let mut notes = if is_tall { self.heading(canvas, network) } else { Vec::new() };
        notes.extend(router_notes(canvas, network.reach(), is_tall));
        if let Some(line) = lines.get(self.chosen) {
            let send = text::friend::send_invitation(lang, network.reach()).to_owned();
            let line = (line.to_string(), palette.accent());
            notes.extend([(send, Style::new()), blank.clone(), line, blank.clone()]);
        }
        if !is_tall {
            // The whole invitation must show, so the gaps give way.
            notes.retain(|(words, _)| !words.is_empty());
        }
        let here = || text::friend::about(lang, "friend.met", network.friend());
        notes.push((text::friend::absence(lang, network).unwrap_or_else(here), palette.good()));
        let mut rest = write(canvas, inside, &notes);
        if lines.len() > 1 {
            rest = write(
                canvas,
                rest,
                &[blank.clone(), (say!(lang, "friend.lobby.addresses"), Style::new())],
            );
            rest = self.draw_addresses(canvas, rest, &lines);
        }
        let rule = text::friend::allowance_rule(lang, Terms::of(network.shared_game().contest()));
        let reach = match network.reach() {
            Reach::Local => Some(say!(lang, "friend.lobby.local")),
            Reach::Anywhere(public) => Some(text::friend::router(lang, Ok(public))),
            Reach::Asking | Reach::Failed(_) => None,
        };
        let how = reach.map(|reach| lang.paragraph(&[say!(lang, "friend.lobby.how"), reach]));
        for words in how.into_iter().chain(rule) {
            rest = write(canvas, rest, &[blank.clone(), (words, palette.muted())]);
        }
    }

    fn scopes(&self, _: &Context) -> Vec<Scope> {
        with_shared([Scope::Lobby])
    }

    fn hints(&self, context: &Context) -> Vec<KeyHint> {
        let Some(network) = context.session.network() else {
            return vec![footer::BACK, footer::key(Action::Quit)];
        };
        let is_awaited = network.is_in_lobby();
        let has_failed = matches!(network.reach(), Reach::Failed(_));
        let hints = [
            (network.reach() != Reach::Asking, footer::key(Action::CopyLine)),
            (has_failed && is_awaited, footer::key(Action::MessageInstead)),
            (network.reach().can_ask_router(), footer::key(Action::OpenRouter)),
            (can_start_anew(network), footer::key(Action::NewGame)),
            (!network.has_met() && self.other_game.is_some(), footer::key(Action::ResumeSaved)),
            (true, footer::key(Action::SetName)),
            (network.invitations().len() > 1, footer::ADDRESS),
            (is_awaited, footer::STOP_HOSTING),
            (!is_awaited, footer::BACK),
            (true, footer::key(Action::Quit)),
        ];
        hints.into_iter().filter_map(|(applies, hint)| applies.then_some(hint)).collect()
    }
}
